import { once } from 'node:events';
import { Agent, request } from 'node:http';

const agent = new Agent({ keepAlive: true });
let serial = 0;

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

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];
export const median = (values) => quantile(values, 0.5);

/** The mean time of one call, in milliseconds. */
export async function timeOf(work, calls = 1) {
  const start = performance.now();
  for (let call = 0; call < calls; call += 1) await work();
  return (performance.now() - start) / calls;
}

const TURN_MS = 250;
const WARM_UP_MS = 5000;
const ROUNDS = 15;

async function callsPerTurn(work) {
  const deadline = performance.now() + WARM_UP_MS;
  let calls = 0;
  for (; calls < 3 || performance.now() < deadline; calls += 1) await work();
  return Math.ceil((calls * TURN_MS) / WARM_UP_MS);
}

/** Warms both up, and then lets them take turns. `ratios` has first by second, for each round. */
export async function sideBySide(first, second, roundCount = ROUNDS) {
  const calls = [await callsPerTurn(first), await callsPerTurn(second)];
  const rounds = [];
  for (let round = 0; round < roundCount; round += 1) {
    rounds.push([await timeOf(first, calls[0]), await timeOf(second, calls[1])]);
  }
  return {
    first: median(rounds.map(([time]) => time)),
    second: median(rounds.map(([, time]) => time)),
    ratios: rounds.map(([one, other]) => one / other),
  };
}
