import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const agent = new Agent({ keepAlive: true });
let serial = 0;

export const IS_QUICK = process.argv.includes('--quick');

/** A time or a count. `--quick` takes a fifth of it, which shows that a part works and gives rough figures. */
export const shortened = (amount) => (IS_QUICK ? Math.ceil(amount / 5) : amount);

export const nextSerial = () => ++serial;

/** The same YAML with another comment at its end, so that no cache can answer. */
export const fresh = (yaml) => `${yaml}# ${nextSerial()}\n`;

/** Sends over a kept-alive connection, reads the reply to its end, and demands status 200. */
export async function send(url, body) {
  const sending = request(url, { method: body === undefined ? 'GET' : 'POST', agent });
  const [reply] = await once(sending.end(body), 'response');
  await once(reply.resume(), 'end');
  if (reply.statusCode !== 200) throw new Error(`${url} gave status ${reply.statusCode}.`);
}

/** Does some work again and again while `goesOn`, and gives the time of each call. */
export async function timesWhile(goesOn, work, pauseMs = 0) {
  const times = [];
  do {
    times.push(await timeOf(work));
    if (pauseMs > 0) await sleep(pauseMs);
  } while (goesOn());
  return times;
}

/** Gives a test that holds until that much time has passed. */
export function forMs(duration) {
  const deadline = performance.now() + duration;
  return () => performance.now() < deadline;
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
export const median = (values) => quantile(values, 0.5);

/** The mean time of one call, in milliseconds. */
export async function timeOf(work, calls = 1) {
  const start = performance.now();
  for (let call = 0; call < calls; call += 1) await work();
  return (performance.now() - start) / calls;
}

const TURN_MS = 200;
const WARM_UP_MS = shortened(2000);
const ROUNDS = shortened(11);

async function callsPerTurn(work) {
  return Math.ceil(TURN_MS / median(await timesWhile(forMs(WARM_UP_MS), work)));
}

/** Lets two measurements take turns. `ratios` has first by second, for each round. */
export async function inTurns(first, second, roundCount) {
  const rounds = [];
  for (let round = 0; round < roundCount; round += 1) rounds.push([await first(), await second()]);
  return {
    first: median(rounds.map(([time]) => time)),
    second: median(rounds.map(([, time]) => time)),
    ratios: rounds.map(([one, other]) => one / other),
  };
}

/** Warms both up, and then times them in turns. */
export async function sideBySide(first, second, roundCount = ROUNDS) {
  const calls = [await callsPerTurn(first), await callsPerTurn(second)];
  return inTurns(
    () => timeOf(first, calls[0]),
    () => timeOf(second, calls[1]),
    roundCount,
  );
}
