// Prints the results of docs/performance.md. Name parts to run only those: npm run bench -- floor growth [--quick]
import { availableParallelism, cpus } from 'node:os';
import { floor } from './floor.js';
import { growth } from './growth.js';
import { overlays } from './overlays.js';
import { rivals } from './rivals.js';
import { context, serving } from './serving.js';
import { soak } from './soak.js';
import { TABLES } from './table.js';
import { IS_QUICK } from './timing.js';
import { worker } from './worker.js';

const PARTS = new Map(Object.entries({ floor, rivals, overlays, growth, worker, serving, context, soak }));

const names = process.argv.slice(2).filter((word) => word !== '--quick');
if (!names.every((name) => PARTS.has(name))) throw new Error(`The parts are: ${[...PARTS.keys()].join(', ')}.`);

for (const name of names.length > 0 ? names : PARTS.keys()) {
  console.error(`${name}, from second ${Math.round(process.uptime())}`);
  // A part that breaks must not cost the figures of the others.
  await PARTS.get(name)().catch((error) => {
    console.error(error);
    process.exitCode = 1;
  });
}

const machine = `Node ${process.versions.node} on ${availableParallelism()} cores (${cpus()[0].model})`;
console.log(`Measured with ${machine}${IS_QUICK ? ', in a quick run' : ''}.`);
for (const table of Object.values(TABLES)) table.print();
