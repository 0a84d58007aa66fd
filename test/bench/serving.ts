// Small requests beside heavy ones, and beside the reload of a large context.
import { setTimeout as sleep } from 'node:timers/promises';
import { cachesText, many } from '../support/bulk.js';
import { cacheText } from '../support/texts.js';
import { kastenReview, smallHeavyText, VALIDATE } from './inputs.js';
import { cpuMs, HOOKS, residentMib, startSite } from './site.js';
import { atMost, figure, ms, must, TABLES } from './table.js';
import { forMs, fresh, median, quantile, send, shortened, timesWhile } from './timing.js';

/** Without a pause, the many requests between two stalls would hide the stalls from a percentile. */
const PAUSE_MS = 10;
/** A request that waits longer than this counts as blocked. */
const BLOCKED_MS = 500;
const CONTEXT_FILES = shortened(20_000);
const RELOAD_TIMEOUT_MS = 60_000;

const small = (url) => () => send(url + VALIDATE, fresh(cacheText()));

function addWaiting(what, times) {
  const slowest = Math.max(...times);
  TABLES.serving.add(
    what,
    `median ${ms(median(times))}, slowest ${ms(slowest)}`,
    must(ms(BLOCKED_MS), slowest <= BLOCKED_MS),
  );
}

/** Times each probe while clients send the heavy bodies without a pause. */
async function beside(url, bodies, duration, ...probes) {
  const goesOn = forMs(duration);
  const heavy = bodies.map((text) => timesWhile(goesOn, () => send(url + VALIDATE, fresh(text))));
  const times = await Promise.all([...probes.map((probe) => timesWhile(goesOn, probe, PAUSE_MS)), ...heavy]);
  return times.slice(0, probes.length);
}

export async function serving() {
  const { url, stop } = await startSite(100);
  const review = kastenReview();
  const heavyBodies = [cachesText(10_000), smallHeavyText()];
  try {
    const { response } = await (await fetch(url + HOOKS.mutate, { method: 'POST', body: review() })).json();
    if (!response?.patch) throw new Error('The webhook must patch the CSV, or nothing is measured.');
    for (const [hook, path] of Object.entries(HOOKS)) {
      const admit = () => send(url + path, review());
      await timesWhile(forMs(shortened(2000)), admit);
      await beside(url, heavyBodies, shortened(2000), admit);
      const idle = median(await timesWhile(forMs(shortened(2000)), admit, PAUSE_MS));
      const [times] = await beside(url, heavyBodies, shortened(10_000), admit);
      const first = quantile(times, 0.99);
      const work = `Admission (${hook}) of Kasten's CSV beside two heavy clients, 99th percentile`;
      atMost({ work, against: 'Its idle median', bound: 10, aim: 3 }, { first, second: idle, ratios: [first / idle] });
    }
    const probes = [() => send(`${url}/healthz`), small(url)];
    const [health, requests] = await beside(url, many(8, smallHeavyText), shortened(5000), ...probes);
    addWaiting('`/healthz` beside eight heavy clients', health);
    addWaiting('A small request beside them', requests);
  } finally {
    await stop();
  }
}

/** Waits until the server has finished what it does after a start or a reload. */
async function untilQuiet(pid) {
  for (
    let before = -Infinity, goesOn = forMs(RELOAD_TIMEOUT_MS);
    goesOn() && cpuMs(pid) - before > 20;
    await sleep(1000)
  )
    before = cpuMs(pid);
}

async function measureReload({ url, change, output }, files) {
  const [start, inTime] = [performance.now(), forMs(RELOAD_TIMEOUT_MS)];
  const isReloaded = () => output.stderr.includes('read again');
  change();
  const before = await timesWhile(() => inTime() && !isReloaded(), small(url), PAUSE_MS);
  if (!isReloaded()) throw new Error(`The context was not read again: ${output.stderr}`);
  const duration = performance.now() - start;
  // The other threads follow the first, and take no longer than it did.
  const after = await timesWhile(forMs(duration), small(url), PAUSE_MS);
  TABLES.serving.add(`One of ${files} changes, until it is served`, ms(duration), '');
  addWaiting('A small request during that reload', [...before, ...after]);
}

export async function context() {
  const files = `${CONTEXT_FILES.toLocaleString('en-US')} files`;
  // The limits on a context grow with this setting.
  const site = await startSite(CONTEXT_FILES, { LOTSE_MAX_BODY_BYTES: String(16 * 1024 * 1024) });
  try {
    await untilQuiet(site.pid);
    await measureReload(site, files);
    await untilQuiet(site.pid);
    const [idleMs, before] = [shortened(20_000), cpuMs(site.pid)];
    await sleep(idleMs);
    const percent = (100 * (cpuMs(site.pid) - before)) / idleMs;
    const measured = `${figure(percent)}% of a core, ${figure(residentMib(site.pid))} MiB`;
    TABLES.serving.add(`Idle with a context of ${files}`, measured, must('1%', percent < 1));
  } finally {
    await site.stop();
  }
}
