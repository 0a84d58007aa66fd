// Whatever a rule proposes, a fix neither writes a mask nor copies a credential out of the site context.
import { expect, test } from 'vitest';
import { Budget } from '../../src/core/budget.js';
import { unsafeFix } from '../../src/core/fix.js';
import { check } from '../../src/pipeline/check/index.js';
import { candidatesFor } from '../../src/pipeline/fix/candidates.js';
import { fixOperation } from '../../src/pipeline/fix/operation.js';
import { loadSite } from '../../src/pipeline/index.js';
import { load } from '../../src/pipeline/load/index.js';
import { readRequest } from '../../src/pipeline/load/request.js';
import { cacheText, configText, filesOf } from '../support/texts.js';

const site = loadSite(filesOf({ 'web.yaml': configText('password: hunter2-secret\ntoken: abc') }), []);

test.each([
  ['an ordinary text', 'abcd', 1],
  ['a mask', ['[redacted-1]'], 0],
  ['a credential inside a text', 'https://a:hunter2-secret@db', 0],
  ['a short credential', { a: 'abc' }, 0],
])('a fix that writes %s', (_, to, count) => {
  const request = readRequest(fixOperation, { body: { content: cacheText({ cores: 'many' }) } }, { site });
  const checked = check(load(request), request);
  const { observation } = checked.findings.find(({ rule }) => rule.id === 'invalid-field');
  observation.fix = () => unsafeFix('Write it', { set: observation.at, to });
  expect(candidatesFor(checked.findings, { request, checked }, true, new Budget())).toHaveLength(count);
});
