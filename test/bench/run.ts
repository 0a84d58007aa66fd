// Prints the tables of docs/performance.md. Name parts to run only those: npm run bench -- rivals growth
import { cpus } from 'node:os';
import { growth } from './growth.js';
import { overlays } from './overlays.js';
import { rivals } from './rivals.js';
import { soak } from './soak.js';
import { worker } from './worker.js';

const PARTS = new Map(Object.entries({ rivals, overlays, growth, worker, soak }));

const names = process.argv.length > 2 ? process.argv.slice(2) : [...PARTS.keys()];
if (!names.every((name) => PARTS.has(name))) throw new Error(`The parts are: ${[...PARTS.keys()].join(', ')}.`);

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of names) await PARTS.get(name)();
