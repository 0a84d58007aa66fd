// Cost must grow with the input, and no faster.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { createApp } from '../../src/index.js';
import { startNode } from '../support/servers.js';
import { SCALABLE_INPUTS } from './inputs.js';
import { atMost, figure, must, TABLES } from './table.js';
import { fresh, inTurns, median, send, shortened, sideBySide } from './timing.js';

const MOST = 13;
const ROUNDS = shortened(7);
const MIB = 1024 * 1024;
const app = createApp();

/** All that a request allocates on the heap: what is still there after it, and what was collected meanwhile. */
async function allocatedBy(path, text) {
  const body = new TextEncoder().encode(fresh(text));
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  await (await app.request(path, { method: 'POST', body })).arrayBuffer();
  const growth = getHeapStatistics().used_heap_size - before;
  const freed = profiler.stop().statistics.map(({ beforeGC, afterGC }) => {
    return beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  });
  return freed.reduce((sum, bytes) => sum + bytes, growth);
}

async function memoryGrowth(path, whole, tenth) {
  // Code that is not yet optimised allocates more.
  await allocatedBy(path, whole);
  const { ratios } = await inTurns(
    () => allocatedBy(path, whole),
    () => allocatedBy(path, tenth),
    shortened(3),
  );
  return median(ratios);
}

export async function growth() {
  const lotse = await startNode();
  const memory = [];
  try {
    for (const [path, make] of SCALABLE_INPUTS) {
      const [whole, tenth] = [make(10), make(1)];
      const work = `\`${path.split('?')[0]}\` on ${figure(whole.length / MIB)} MiB`;
      const sending = (text) => () => send(lotse.url + path, fresh(text));
      atMost(
        { work, against: 'A tenth of it', bound: MOST, aim: 10 },
        await sideBySide(sending(whole), sending(tenth), ROUNDS),
      );
      memory.push(await memoryGrowth(path, whole, tenth));
    }
  } finally {
    await lotse.stop();
  }
  const [least, most] = [Math.min(...memory), Math.max(...memory)];
  TABLES.serving.add(
    'Memory allocated for ten times the input',
    `${figure(least)}x to ${figure(most)}x`,
    must(`${MOST}x`, most <= MOST),
  );
}
