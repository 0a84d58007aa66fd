// A mixed load for a minute on each runtime.
import { readFileSync } from 'node:fs';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/index.js';
import { many } from '../support/bulk.js';
import { startNode } from '../support/servers.js';
import { REAL_INPUTS } from './inputs.js';
import { figure, printHead, printRow, verdict } from './table.js';
import { fresh, nextSerial, send } from './timing.js';
import { deployedScript, startWorkerd } from './workerd.js';

const SECONDS = 60;
const CLIENTS = 8;
const QUARTERS = 4;
/** The last quarter's peak may lie this far above that of the two before it. The first is for warming up. */
const LEVEL = 1.1;

const REQUESTS = [
  ...REAL_INPUTS.map(([path, text]) => [path, () => fresh(text)]),
  ...OPERATIONS.map((operation) => {
    const envelope = exampleEnvelope(operation);
    return [operation.path, () => JSON.stringify({ ...envelope, filename: `${nextSerial()}.yaml` })];
  }),
];

const residentMib = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;

async function hold(runtime, { url, pid, stop }) {
  const start = performance.now();
  const progress = () => (performance.now() - start) / (SECONDS * 1000);
  const peaks = many(QUARTERS, () => 0);
  const sampler = setInterval(() => {
    const quarter = Math.min(Math.floor(progress() * QUARTERS), QUARTERS - 1);
    peaks[quarter] = Math.max(peaks[quarter], residentMib(pid));
  }, 250);

  let [sent, failed] = [0, 0];
  async function client() {
    while (progress() < 1) {
      const [path, body] = REQUESTS[sent++ % REQUESTS.length];
      await send(url + path, body()).catch(() => failed++);
    }
  }
  await Promise.all(many(CLIENTS, client));
  clearInterval(sampler);
  await stop();

  const isLevel = peaks[3] <= LEVEL * Math.max(peaks[1], peaks[2]);
  printRow(
    runtime,
    sent.toLocaleString('en-US'),
    failed,
    peaks.map(figure).join(', '),
    verdict(failed === 0 && isLevel),
  );
}

export async function soak() {
  printHead(
    `${SECONDS} s of mixed load`,
    'Runtime',
    'Requests',
    'Failed',
    'Peak resident MiB in each quarter',
    'No failure, level',
  );
  await hold('Node', await startNode());
  await hold('workerd', await startWorkerd(deployedScript()));
}
