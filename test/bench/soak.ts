// A mixed load for a minute, on both runtimes at once.
import { readFileSync } from 'node:fs';
import yaml from 'js-yaml';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/index.js';
import { cachesText, many, workloadsText } from '../support/bulk.js';
import { ALL_KINDS, kastenReview, REAL_INPUTS, VALIDATE } from './inputs.js';
import { HOOKS, residentMib, startSite } from './site.js';
import { figure, must, TABLES } from './table.js';
import { fresh, nextSerial, send, shortened } from './timing.js';
import { deployedScript, startWorkerd } from './workerd.js';

const SECONDS = shortened(60);
const CLIENTS = 8;
const QUARTERS = 4;
const CONTEXT_FILES = 1000;
const CHANGE_EVERY_MS = 4000;
/** The last quarter's peak may lie this far above that of the two before it. The first is for warming up. */
const LEVEL = 1.1;

const asRequest = ([path, text]) => [path, () => fresh(text)];

const SMALL = [
  ...REAL_INPUTS.map(asRequest),
  ...OPERATIONS.map((operation) => {
    const envelope = exampleEnvelope(operation);
    return [operation.path, () => JSON.stringify({ ...envelope, filename: `${nextSerial()}.yaml` })];
  }),
];

function podLimitMib() {
  const { spec } = yaml.loadAll(readFileSync('deploy/lotse.yaml', 'utf8')).find(({ kind }) => kind === 'Deployment');
  const [, amount, unit] = /^(\d+)(Mi|Gi)$/.exec(spec.template.spec.containers[0].resources.limits.memory);
  return Number(amount) * (unit === 'Gi' ? 1024 : 1);
}

/** Each client sends its list of requests round and round. */
async function hold({ url, pid }, clients) {
  const start = performance.now();
  const progress = () => (performance.now() - start) / (SECONDS * 1000);
  const peaks = many(QUARTERS, () => 0);
  const sampler = setInterval(() => {
    const quarter = Math.min(Math.floor(progress() * QUARTERS), QUARTERS - 1);
    peaks[quarter] = Math.max(peaks[quarter], residentMib(pid));
  }, 100);

  let [sent, failed] = [0, 0];
  async function client(requests, first) {
    for (let turn = first; progress() < 1; turn += 1, sent += 1) {
      const [path, body] = requests[turn % requests.length];
      await send(url + path, body()).catch((error) => failed++ === 0 && console.error(error.message));
    }
  }
  await Promise.all(clients.map(client));
  clearInterval(sampler);
  return { sent, failed, peaks };
}

function addRows(what, { sent, failed, peaks }, limitMib = Infinity) {
  TABLES.serving.add(
    what,
    `${sent.toLocaleString('en-US')} requests, ${failed} failed`,
    must('No failure', failed === 0),
  );
  const holds = peaks[3] <= LEVEL * Math.max(peaks[1], peaks[2]) && Math.max(...peaks) <= limitMib;
  const bound = limitMib === Infinity ? 'Level' : `Level, within the pod's ${limitMib} MiB`;
  TABLES.serving.add('Its peak memory in each quarter', `${peaks.map(figure).join(', ')} MiB`, must(bound, holds));
}

export async function soak() {
  const worker = await startWorkerd(deployedScript());
  const site = await startSite(CONTEXT_FILES);
  const withContext = [...SMALL, ...Object.values(HOOKS).map((path) => [path, kastenReview()])];
  const heavy = [
    asRequest([VALIDATE, cachesText(10_000)]),
    asRequest([ALL_KINDS, workloadsText(3000)]),
    ['/v1/results', () => undefined],
  ];
  const changing = setInterval(site.change, CHANGE_EVERY_MS);
  try {
    const [onNode, onWorkerd] = await Promise.all([
      hold(site, [...many(CLIENTS - 1, () => withContext), heavy]),
      hold(
        worker,
        many(CLIENTS, () => SMALL),
      ),
    ]);
    const reloads = site.output.stderr.split('read again').length - 1;
    if (reloads === 0) throw new Error(`The context was never read again: ${site.output.stderr}`);
    addRows(`${SECONDS} s of mixed load on Node, with ${reloads} reloads`, onNode, podLimitMib());
    addRows(`${SECONDS} s of small requests on workerd`, onWorkerd);
  } finally {
    clearInterval(changing);
    await Promise.all([site.stop(), worker.stop()]);
  }
}
