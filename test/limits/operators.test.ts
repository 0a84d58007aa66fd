// OLM copies a Subscription's config into every container, so a small request can ask for much work.
import { expect, test } from 'vitest';
import { container, csv, deployment, limitRange, subscription } from '../olm/builders.js';
import { many } from '../support/bulk.js';
import { useSmallServer } from './support.js';

const post = useSmallServer();

const LONG = 'x'.repeat(1_000_000);
const containers = (count) =>
  csv([
    deployment(
      'ledger',
      many(count, (n) => container(`c${n}`)),
    ),
  ]);
const deployments = (count, metadata) =>
  csv(
    many(count, (n) => deployment(`d${n}`, [container('manager')])),
    metadata,
  );
const ranges = (count) =>
  many(count, (n) => ({
    ...limitRange({ max: { [`example.com/r${n}`]: '1' } }),
    metadata: { name: `r${n}`, namespace: 'ops' },
  }));

test.each([
  ['containers by variables', () => [containers(1500), subscription({ env: many(5000, (n) => ({ name: `V${n}` })) })]],
  ['containers by a long name', () => [containers(5000), subscription({ envFrom: [{ secretRef: { name: LONG } }] })]],
  ['deployments by annotations', () => deployments(3000, { annotations: { a: LONG } })],
  ['containers by LimitRanges', () => [containers(1000), ...ranges(1000)]],
])('%s end at the limit of work', async (_, make) => {
  expect((await post('/v1/check', make())).body.detail).toContain('steps of work');
});
