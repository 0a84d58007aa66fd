// What a new isolate of the Worker costs.
import { gzipSync } from 'node:zlib';
import { REAL_INPUTS } from './inputs.js';
import { atMost, figure, ms, must, TABLES } from './table.js';
import { forMs, fresh, inTurns, median, send, shortened, timeOf, timesWhile } from './timing.js';
import { deployedScript, NEIGHBOUR, startWorkerd } from './workerd.js';

const EMPTY_WORKER = 'export default { fetch: () => new Response() };';
const STARTS = shortened(5);
const MAX_START_UP_MS = 500;
const MAX_GZIPPED_KIB = 1536;

async function whenNew(script, measure) {
  const server = await startWorkerd(script);
  return Promise.resolve(measure(server)).finally(server.stop);
}

/** On Cloudflare, a new isolate starts in a process that has served other Workers. */
async function firstRequest(started, asking) {
  await timeOf(asking({ url: started.neighbourUrl }), 50);
  return timeOf(asking(started));
}

async function firstAndWarm(script, path, text) {
  const server = await startWorkerd(script);
  const asking =
    ({ url }) =>
    () =>
      send(url + path, fresh(text));
  try {
    await timesWhile(forMs(shortened(1500)), asking(server));
    return await inTurns(
      () => whenNew(script, (started) => firstRequest(started, asking)),
      async () => median(await timesWhile(forMs(100), asking(server))),
      STARTS,
    );
  } finally {
    await server.stop();
  }
}

export async function worker() {
  const script = deployedScript();
  for (const [path, text] of REAL_INPUTS) {
    const work = `A Worker's first \`${path.split('?')[0]}\``;
    atMost({ work, against: 'A warm one', bound: 4, aim: 2 }, await firstAndWarm(script, path, text));
  }
  const [[path, text]] = REAL_INPUTS;
  atMost(
    { work: 'The first request of a Worker that only echoes the CSV', against: 'A warm one' },
    await firstAndWarm(NEIGHBOUR, path, text),
  );
  const starting = (each) => () => whenNew(each, ({ startMs }) => startMs);
  const { first, second } = await inTurns(starting(script), starting(EMPTY_WORKER), STARTS);
  const [startUp, size] = [first - second, gzipSync(script).length / 1024];
  TABLES.serving.add(
    "The Worker's start-up, beyond an empty one's",
    ms(startUp),
    must(ms(MAX_START_UP_MS), startUp < MAX_START_UP_MS),
  );
  TABLES.serving.add("The Worker's size, gzipped", `${figure(size)} KiB`, must('1.5 MiB', size < MAX_GZIPPED_KIB));
}
