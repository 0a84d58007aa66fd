import { expect, test } from 'vitest';
import { ask, post } from '../support/api.js';
import { BUNDLE, INSPECT, PATCH, sidecarCsv } from './builders.js';
import { adding, policyWith, SIMULATE } from './simulate/support.js';

const body = [sidecarCsv(BUNDLE), policyWith([{ mutate: adding('/spec/a', 1) }])];

test.each([`${PATCH}&`, `${INSPECT}?`, `${SIMULATE}?`])('%s names the namespace that it answers for', async (path) => {
  const { results } = await ask(`${path}namespace=shop`, body);
  expect(results).toMatchObject([{ namespace: 'shop', resource: { namespace: 'placeholder' } }]);
  const { text } = await post(`${path}namespace=shop&format=text`, body);
  expect(text).toContain(' shop/ledger.v1.0.0');
  expect(text).not.toContain('placeholder');
});
