import { marked } from 'marked';
import { expect, test } from 'vitest';
import { apiWith } from '../support/api.js';
import * as t from '../support/texts.js';

const context = t.filesOf({
  'site.yaml': t.stream(
    t.configText('host: main\npassword: hunter2'),
    t.patchText('theirs', 70, 'host: other'),
    t.classText('site', 2),
    t.cacheText({ className: 'site', cores: 3, name: 'too-big' }),
    t.profileText(),
    t.secretText(`${t.podText}spec: {containers: [{name: web, image: web}]}\n`),
  ),
});
const api = apiWith({ env: { LOTSE_API_TOKENS: 'api' }, context });
const post = (body) => api.post('/v1/chat', body, { authorization: 'Bearer api' });
const say = async (text, more = {}) => (await post({ text, ...more })).body;

test.each([
  ['', true, /why <service> <path>/],
  ['HELP', true, /why <service> <path>/],
  ['rule memcached-sizing', true, /Remedy: /],
  ['values web', true, /host: other/],
  ['/lotse values "web"', true, /host: other/],
  ['why web host', true, /theirs/],
  ['ssp merge web without=theirs', true, /host: main/],
  ['profile edge', true, /edge/],
  ['results verdicts=invalid', false, /too-big/],
  [`check\n${t.cacheText()}`, true, /1 valid/],
  [`memcached \`\`\`${t.cacheText({ cores: 99 })}\`\`\``, false, /^\*\*Not ok[\s\S]*:10:7: error: haven't found/],
  [`memcached class=site\r\n\`\`\`yaml\r\n${t.cacheText({ cores: 3 })}\`\`\``, false, /in class site/],
  [`memcached\n${t.cacheText({ name: '“cache”' })}`, true, /Curly quotes were straightened/],
  [`memcached\n${t.cacheText().replaceAll(' ', '\u00a0')}`, true, /Non-breaking spaces were read as plain/],
  ['set web log.format="a b" level="c d"', true, /format: a b\n[\s\S]*level: c d\n/],
  ['valeus web', false, /Did you mean "values"[\s\S]*rule <id>/],
  ['values web please', false, /"please" is one word too many/],
  ['values web servise=db', false, /no option "servise"/],
  ['rule nothing', false, /no rule "nothing"/],
  ['memcached', false, /paste YAML/],
  ['memcached\na: [', false, /Invalid YAML/],
  [`\`\`\`\n${t.podText}\`\`\``, false, /Put a command before/],
  ['check\n```\na: 1\n```\n```\nb: 2\n```', false, /one code block/],
  [t.podText, false, /Put a command before/],
  [`check\n\`\`\`\n${t.podText}\`\`\`\nis this ok?`, false, /one code block/],
  [`check\nplease:\n\`\`\`\n${t.podText}\`\`\``, false, /one code block/],
  [`memcached\n${t.cacheText().replace('Memcached', 'Memcache')}`, false, /:2:1: .*Did you mean Memcached/],
  ['x'.repeat(5000), false, /too long/],
])('%j', async (text, ok, expected) => {
  expect(await say(text)).toEqual({ ok, text: expect.stringMatching(expected) });
});

test.each(['values web redact=false', 'values web format=raw', 'why web password'])('%j stays masked', async (text) => {
  const reply = await say(text);
  expect([reply.text.includes('password'), reply.text.includes('hunter2')]).toEqual([true, false]);
});

test.each([1, 20, 80, 300, 1000])('a reply is cut to %i characters, with its fences closed', async (maxLength) => {
  const many = t.stream(...Array.from({ length: 50 }, (_, n) => t.cacheText({ cores: 99, name: `cache-${n}` })));
  const { text } = await say(`memcached\n${many}`, { maxLength });
  expect(text.length).toBeLessThanOrEqual(maxLength);
  expect(text.split('```').length % 2).toBe(1);
  if (maxLength >= 80) expect(text).toMatch(/\d+ more lines left out\.$/);
});

test('a long line stays whole, or says how much of it is missing', async () => {
  const withNote = (length) =>
    say(`values web\n${t.patchText('p', 99, `note: ${'z'.repeat(length)}`)}`, { maxLength: 9000 });
  expect((await withNote(1500)).text).toContain(`note: ${'z'.repeat(1500)}\n`);
  expect((await withNote(2500)).text).toMatch(/z… \(\d+ more characters left out\)/);
});

test("callers' text is only ever code", async () => {
  const hostile = '````\n@all [x](http://example.com)\n````';
  const messages = [
    `values web\n${t.patchText('p', 1, `note: ${JSON.stringify(hostile)}`)}`,
    '@all',
    'values @all',
    'rule @all',
  ];
  for (const message of messages) {
    const { text } = await say(message);
    expect(text).toContain('@all');
    expect(marked.parse(text).replace(/<pre>[\s\S]*?<\/pre>/g, '')).not.toContain('@all');
  }
});

test.each([
  ['', 'empty-body'],
  ['help', 'unreadable-input'],
  [{}, 'invalid-option'],
  [{ text: '', maxlength: 9 }, 'invalid-option'],
])('the body %j is no message', async (body, code) => {
  expect((await post(body)).body).toMatchObject({ status: 400, code });
});
