// npm run fuzz -- [--seed 1] [--seconds 60]. A case that fails is written to found/, where `npm test` runs it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { ENFORCING } from '../support/admission.js';
import { startNode } from '../support/servers.js';
import { caseMaker } from './cases.js';
import { judge } from './oracle.js';

const MAX_FAILURES = 5;

const { values } = parseArgs({
  options: { seed: { type: 'string', default: '1' }, seconds: { type: 'string', default: '60' } },
});
const [seed, seconds] = [Number(values.seed), Number(values.seconds)];
if (!Number.isInteger(seed) || !(seconds > 0))
  throw new Error('--seed takes an integer, and --seconds a positive number.');

const nextCase = caseMaker(seed);

function keep(fuzzCase, number, error) {
  const path = `test/fuzz/found/seed-${seed}-case-${number}.json`;
  mkdirSync('test/fuzz/found', { recursive: true });
  writeFileSync(path, `${JSON.stringify(fuzzCase, null, 2)}\n`);
  console.error(`${path} (${fuzzCase.path ?? fuzzCase.target}): ${error.message.slice(0, 600)}`);
}

const server = await startNode({ env: { ...ENFORCING, NODE_OPTIONS: '--max-old-space-size=128' } });
const endings = new Map();
let [cases, failures] = [0, 0];
try {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline && failures < MAX_FAILURES; cases += 1) {
    const fuzzCase = nextCase();
    const ending = await judge(fuzzCase, (path, init) => fetch(server.url + path, init)).catch((error) => {
      failures += 1;
      keep(fuzzCase, cases, error);
      return 'failed';
    });
    const label = `${fuzzCase.target} ${ending}`;
    endings.set(label, (endings.get(label) ?? 0) + 1);
  }
} finally {
  await server.stop();
}

console.log(
  [...endings]
    .sort()
    .map(([label, count]) => `${label}: ${count}`)
    .join('\n'),
);
console.log(`Seed ${seed}: ${cases - failures} passed, ${failures} failed.`);
process.exitCode = failures > 0 ? 1 : 0;
