// Chat with a name in place of a paste, on a site with two clusters.
import { expect, test } from 'vitest';
import { apiWith } from '../support/api.js';
import * as t from '../support/texts.js';

const context = t.filesOf({
  'base/site.yaml': t.stream(t.classText('site', 2), t.configText('replicas: 1')),
  'clusters/prod/all.yaml': t.stream(
    t.patchText('prod-size', 70, 'replicas: 6'),
    t.cacheText({ className: 'site', cores: 3, name: 'sessions' }),
    t.profileText(),
  ),
  'clusters/stage/all.yaml': t.stream(
    t.patchText('stage-size', 70, 'replicas: 2'),
    t.cacheText({ className: 'site', cores: 1, name: 'sessions' }),
  ),
});
const env = {
  LOTSE_PUBLIC: 'true',
  LOTSE_CONTEXT_SCOPES: 'clusters/*',
  LOTSE_MATTERMOST_TOKEN: 'one, two',
  LOTSE_TELEGRAM_SECRET: 'telegram',
  LOTSE_TELEGRAM_CHATS: '7',
  LOTSE_TELEGRAM_BOT: '@Pilot_bot',
};
const api = apiWith({ env, context });
const say = async (text) => (await api.post('/v1/chat', { text })).body;
const mattermost = (text, token = 'two') =>
  api.post('/v1/chat/mattermost', String(new URLSearchParams({ token, text })));

async function telegram(message, key = 'message') {
  const update = { [key]: { chat: { id: 7 }, ...message } };
  const { text } = await api.post('/v1/chat/telegram', update, { 'x-telegram-bot-api-secret-token': 'telegram' });
  return text && JSON.parse(text).text;
}

test.each([
  [
    'status sessions',
    false,
    /^\*\*1 invalid, 1 valid[\s\S]*in clusters\/prod[\s\S]*size policy[\s\S]*in clusters\/stage/,
  ],
  ['status memcached/sessions scope=stage', true, /^\*\*1 valid/],
  ['status elsewhere/sessions', false, /Did you mean Memcached\/\w+\/sessions/],
  ['status sesions', false, /Did you mean "sessions"/],
  ['status', false, /Name a manifest/],
  ['profile edge', true, /^\*\*In one scope[\s\S]*scope=clusters\/prod/],
  ['values web', true, /^\*\*Depends on the scope[\s\S]*clusters\/prod and clusters\/stage/],
  ['values web scope=stage', true, /replicas: 2/],
  ['set web replicas=8 image.tag=v2 scope=prod', true, /ShturvalServicePatch[\s\S]*tag: v2/],
  ['rule ssc-edited-directly', true, /"ssp extract"/],
])('%s', async (text, ok, reply) => {
  expect(await say(text)).toMatchObject({ ok, text: expect.stringMatching(reply) });
});

test('share posts a reply to the channel, but not a slip of the hand', async () => {
  const typeOf = async (text) => (await mattermost(text)).body.response_type;
  expect(await typeOf('share status sessions')).toBe('in_channel');
  expect(await typeOf('status sessions')).toBe('ephemeral');
  expect(await typeOf('share stauts sessions')).toBe('ephemeral');
});

test("each team's token counts, and no other", async () => {
  const statuses = await Promise.all(
    ['one', 'two', 'one, two'].map(async (each) => (await mattermost('help', each)).status),
  );
  expect(statuses).toEqual([200, 200, 401]);
});

test("a platform's check judges all kinds, and a bot's only when it asks", async () => {
  const check = 'check\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {port: 80}\n';
  expect((await mattermost(check)).body.text).toMatch(/^\*\*Not ok/);
  expect((await say(check)).ok).toBe(true);
});

test.each([
  [{ text: '/start' }, /status &lt;name&gt;/],
  [{ text: '/help@pilot_bot' }, /status &lt;name&gt;/],
  [{ text: '/help@other_bot' }, /^$/],
  [{ caption: '/lotse check', document: {} }, /cannot open files/],
  [{ text: `/lotse check\n${t.cacheText()}#`.padEnd(4000, '.') }, /^<b>The message was probably cut/],
  [{ text: `/lotse check\n${t.cacheText()}#`.padEnd(2500, '.') }, /covers only the first/],
])('Telegram, case %#', async (message, reply) => {
  expect(await telegram(message)).toMatch(reply);
});

test('Telegram answers an edited command', async () => {
  expect(await telegram({ text: '/lotse status sessions' }, 'edited_message')).toMatch(/1 invalid/);
});
