import { describe, expect, test } from 'vitest';
import { apiWith, post } from '../support/api.js';
import * as t from '../support/texts.js';

const api = apiWith({
  context: t.filesOf({ 'web.yaml': t.configText('host: main\npassword: hunter2') }),
  env: {
    LOTSE_API_TOKENS: 'api',
    LOTSE_SLACK_SIGNING_SECRET: 'slack',
    LOTSE_MATTERMOST_TOKEN: 'mattermost',
    LOTSE_TELEGRAM_SECRET: 'telegram',
    LOTSE_TELEGRAM_CHATS: '-100, 7',
  },
});

const HOSTILE = '<!channel> @all <b>&lt; ```` *x*';
const hostile = `values web\n${t.patchText('p', 1, `note: '${HOSTILE}'`)}`;
const long = `values web\n${t.patchText('p', 1, Array.from({ length: 900 }, (_, n) => `k${n}: "${'<&'.repeat(40)}"`).join('\n'))}`;

test.each(['slack', 'mattermost', 'telegram'])('%s is a 404 while it has no secret', async (platform) => {
  expect((await post(`/v1/chat/${platform}`, 'ssl_check=1')).status).toBe(404);
});

describe('Slack', () => {
  async function slack(text, { secret = 'slack', age = 0, raw = false } = {}) {
    const escaped = raw ? text : text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    const body = String(new URLSearchParams({ context: 'x', text: escaped }));
    const time = String(Math.floor(Date.now() / 1000) - age);
    const bytes = (each) => new TextEncoder().encode(each);
    const key = await crypto.subtle.importKey('raw', bytes(secret), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
    const mac = new Uint8Array(await crypto.subtle.sign('HMAC', key, bytes(`v0:${time}:${body}`)));
    const signature = `v0=${Array.from(mac, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
    return api.post('/v1/chat/slack', body, { 'x-slack-request-timestamp': time, 'x-slack-signature': signature });
  }

  test.each([
    [{ age: 290 }, 200],
    [{ age: 310 }, 401],
    [{ age: -310 }, 401],
    [{ secret: 'other' }, 401],
  ])('%j gets %i', async (options, status) => {
    expect((await slack('help', options)).status).toBe(status);
  });

  test('only the certificate check may come unsigned', async () => {
    expect(await api.post('/v1/chat/slack', 'token=x&ssl_check=1&text=help')).toMatchObject({ status: 200, text: '' });
    expect((await api.post('/v1/chat/slack', 'text=help')).status).toBe(401);
  });

  test('pasted text is decoded once, escaped again, and cannot leave its fence', async () => {
    const { body } = await slack(hostile);
    expect(JSON.stringify(body.blocks)).toContain('&lt;!channel&gt; @all &lt;b&gt;&amp;lt;');
    for (const { text: section } of body.blocks) {
      expect(section.verbatim).toBe(true);
      expect(section.text.replace(/^```\n[^`]*```$/, '')).not.toMatch(/[`<]|@all/);
    }
  });

  test("Slack's own link markup is taken off", async () => {
    const { text } = await slack(`values web\n${t.patchText('p', 1, 'url: <http://example.com|example.com>')}`, {
      raw: true,
    });
    expect(text).toContain('url: example.com');
  });

  test('a line that outgrows a section is spread over several', async () => {
    const { body, text } = await slack(`values web\n${t.patchText('p', 99, `note: "${'&'.repeat(1500)}"`)}`);
    expect(Math.max(...body.blocks.map((block) => block.text.text.length))).toBeLessThanOrEqual(3000);
    expect(text.match(/&amp;/g)).toHaveLength(1500);
  });

  test('a long reply keeps to the limits of Block Kit', async () => {
    const { blocks } = (await slack(long)).body;
    expect(blocks.length).toBeLessThanOrEqual(50);
    expect(Math.max(...blocks.map(({ text }) => text.text.length))).toBeLessThanOrEqual(3000);
    expect(blocks.at(-1).text.text).toMatch(/\d+ more lines left out/);
  });
});

describe('Mattermost', () => {
  const mattermost = (fields, headers) => api.post('/v1/chat/mattermost', new URLSearchParams(fields), headers);

  test.each([
    [{ token: 'mattermost' }, {}, 200],
    [{}, { authorization: 'Token mattermost' }, 200],
    [{ token: 'other' }, {}, 401],
    [{}, { authorization: 'Bearer api' }, 401],
  ])('%j with %j gets %i', async (fields, headers, status) => {
    expect((await mattermost({ ...fields, text: 'help' }, headers)).status).toBe(status);
  });

  test('decodes no entities, and keeps to its limit', async () => {
    const { body } = await mattermost({ token: 'mattermost', text: hostile });
    expect(body).toMatchObject({ skip_slack_parsing: true, text: expect.stringContaining(HOSTILE) });
    expect((await mattermost({ token: 'mattermost', text: long })).body.text.length).toBeLessThanOrEqual(16_383);
  });
});

describe('Telegram', () => {
  const telegram = (update, secret = 'telegram') =>
    api.post('/v1/chat/telegram', update, { 'x-telegram-bot-api-secret-token': secret });
  const say = (text, more = {}) => telegram({ message: { chat: { id: -100 }, text, ...more } });

  test('a wrong secret is a 401', async () => {
    expect((await telegram({}, 'other')).status).toBe(401);
  });

  test.each([
    { message: { chat: { id: 8 }, text: '/lotse help' } },
    { message: { chat: { id: 7 }, text: '/lotsenfisch' } },
    { channel_post: { chat: { id: 7 }, text: '/lotse help' } },
    'not: [json',
  ])('%j gets an empty 200', async (update) => {
    expect(await telegram(update)).toMatchObject({ status: 200, text: '' });
  });

  test('answers in a topic only when the message was in one', async () => {
    expect((await say('/lotse@bot', { message_thread_id: 3 })).body).not.toHaveProperty('message_thread_id');
    expect((await say('/lotse', { message_thread_id: 3, is_topic_message: true })).body.message_thread_id).toBe(3);
  });

  test.each([hostile, long])('the markup stays whole and ours', async (text) => {
    const { body } = await say(`/lotse ${text}`);
    expect(body.text).toMatch(/<pre>[^<]*&lt;/);
    expect(body.text.length).toBeLessThanOrEqual(4096);
    expect(body.text.replace(/<(b|pre)>(?:[^<>&]|&(?:lt|gt|amp);)*<\/\1>/g, '')).not.toMatch(/[<>&@]/);
  });
});
