// Lotse beside the floor: a server that only parses the same body.
import { cachesText, workloadsText } from '../support/bulk.js';
import { freePort, startNode, startServer } from '../support/servers.js';
import { ALL_KINDS, ALL_KINDS_WORK, corpusDump, kastenCsv, misfitsText, PATCH, VALIDATE } from './inputs.js';
import { atMost } from './table.js';
import { fresh, send, sideBySide } from './timing.js';

const ROWS = [
  { work: "Patch Kasten's CSV", path: PATCH, make: () => kastenCsv, bound: 1.5, aim: 1.2 },
  { work: '10,000 Memcached instances', path: VALIDATE, make: () => cachesText(10_000), bound: 2.5, aim: 1.5 },
  { work: 'The same, each wrong in its own way', path: VALIDATE, make: () => misfitsText(10_000) },
  { work: ALL_KINDS_WORK, path: ALL_KINDS, make: () => workloadsText(3000), bound: 3, aim: 1.5 },
  {
    work: "Inventory of the corpus's CSVs, with Deployments, Pods and metrics",
    path: '/v1/csv/inventory',
    make: corpusDump,
    bound: 3,
  },
];

export async function floor() {
  const port = await freePort();
  const bare = await startServer(['test/bench/floor-server.mjs', String(port)], port);
  // The corpus is larger than a body may be by default.
  const lotse = await startNode({ env: { LOTSE_MAX_BODY_BYTES: String(16 * 1024 * 1024) } });
  try {
    for (const { path, make, ...row } of ROWS) {
      const text = make();
      const sending = (url) => () => send(url, fresh(text));
      atMost({ ...row, against: 'The floor' }, await sideBySide(sending(lotse.url + path), sending(bare.url)));
    }
  } finally {
    await Promise.all([lotse.stop(), bare.stop()]);
  }
}
