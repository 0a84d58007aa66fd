// What must hold for any input. Each check throws when it does not.
import assert from 'node:assert/strict';
import { runInNewContext } from 'node:vm';
import { answeredReviewSchema } from '../../src/admission/index.js';
import { chatReplySchema } from '../../src/chat/index.js';
import { Budget } from '../../src/core/budget.js';
import { Problem } from '../../src/core/problem.js';
import { compareQuantities, formatQuantity, parseQuantity } from '../../src/kube/quantity.js';
import { quantityFault } from '../../src/kube/quantity-fault.js';
import { parseSource } from '../../src/manifests/index.js';
import { assertInSchema } from '../support/schemas.js';

const HANG_MS = 15_000;

/** Only a script's timeout can interrupt a loop that never yields. */
const watched = (work) => runInNewContext('work()', { work }, { timeout: HANG_MS });

function isInside({ line, column, endLine, endColumn }, text) {
  const lines = text.split(/\r\n?|\n/);
  const exists = (row, at) => row >= 1 && at >= 1 && at <= (lines[row - 1]?.length ?? -1) + 1;
  return exists(line, column) && exists(endLine, endColumn) && (endLine - line || endColumn - column) >= 0;
}

function assertInside(location, texts) {
  assert(
    texts.some((text) => isInside(location, text)),
    `${JSON.stringify(location)} is outside the text`,
  );
}

function locationsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  return 'endColumn' in value ? [value] : Object.values(value).flatMap(locationsIn);
}

function stringsIn(value) {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

async function post(send, path, body) {
  const reply = await send(path, { method: 'POST', body: JSON.stringify(body), signal: AbortSignal.timeout(HANG_MS) });
  const text = await reply.text();
  assert(reply.status < 500, `status ${reply.status}: ${text}`);
  return { status: reply.status, text, contentType: reply.headers.get('content-type') };
}

const fixedFiles = ({ results }) => results.map(({ file, content }) => ({ name: file, content }));

async function assertIdempotent(body, reply, send) {
  const fixed = new Map(reply.results.map(({ file, content }) => [file, content]));
  const hasTwins = new Set(body.files.map(({ name }) => name)).size < body.files.length;
  if (fixed.size === 0 || hasTwins || reply.findings.some(({ rule }) => rule === 'fixes-incomplete')) return;
  const files = body.files.map(({ name, content }) => ({ name, content: fixed.get(name) ?? content }));
  assert.deepEqual(JSON.parse((await post(send, '/v1/fix', { ...body, files })).text).results, []);
}

async function route({ path, body }, send) {
  const { status, text, contentType } = await post(send, path, body);
  if (status === 200 && (body.format ?? 'json') !== 'json') return status;
  const reply = JSON.parse(text);
  assertInSchema(path, contentType, reply);
  // The findings that remain after a fix point into the fixed files.
  const files = Object.values({ ...body, fixed: status === 200 && path === '/v1/fix' ? fixedFiles(reply) : [] })
    .flat()
    .filter((each) => typeof each?.content === 'string');
  for (const location of locationsIn(reply)) {
    const named = files.filter(({ name }) => name === location.file).map(({ content }) => content);
    assertInside(location, named.length > 0 ? named : [JSON.stringify(body), ...stringsIn(body)]);
  }
  if (status === 200 && path === '/v1/fix') await assertIdempotent(body, reply, send);
  return status;
}

async function chat({ text, maxLength }, send) {
  const reply = await post(send, '/v1/chat', { text, maxLength });
  assert.equal(reply.status, 200, reply.text);
  assert(chatReplySchema.parse(JSON.parse(reply.text)).text.length <= maxLength, 'the reply is too long');
  return reply.status;
}

async function admission({ path, body }, send) {
  const { status, text } = await post(send, path, body);
  if (status !== 200) return status;
  const { response } = answeredReviewSchema.parse(JSON.parse(text));
  assert(!text.includes('a fault in Lotse'), text);
  return response.allowed ? 'allowed' : 'denied';
}

const fieldsIn = (field) => [
  field,
  ...[...field.items(), ...field.entries().map(([, each]) => each)].flatMap(fieldsIn),
];

function reader({ text }) {
  try {
    const { documents, faults } = watched(() => parseSource({ content: text }, new Budget()));
    for (const field of documents.flatMap(fieldsIn)) assertInside(field.location(), [text]);
    for (const { location } of faults) assertInside(location, [text]);
    return faults.length > 0 ? 'refused' : 'read';
  } catch (error) {
    if (error instanceof Problem) return 'refused';
    throw error;
  }
}

function quantity({ text }) {
  const parsed = watched(() => parseQuantity(text));
  assert.equal(quantityFault(text) === undefined, parsed !== undefined, 'a refusal must have a cause');
  if (!parsed) return 'refused';
  const readBack = parseQuantity(formatQuantity(parsed));
  // Written out, a quantity with a large exponent can pass the limit on length.
  if (readBack) assert.equal(compareQuantities(parsed, readBack), 0, 'the canonical form has another value');
  return 'read';
}

const CHECKS = { route, chat, admission, reader, quantity };

/** `send` is `fetch` on a path. Gives a word for how the case ended. */
export const judge = async (fuzzCase, send) => CHECKS[fuzzCase.target](fuzzCase, send);
