import { expect, test } from 'vitest';
import { ask, findingsOf } from '../support/api.js';
import { CHECK, entry, profileWith, TEAM } from './support.js';

const unknownIn = async (spec) => findingsOf(await ask(CHECK, profileWith(spec)), 'unknown-field');

test.each([
  [{ clientManifestsSelector: TEAM }, '/spec/clientManifestsSelector', /^It belongs in an entry/],
  [{ platformManifestSelector: TEAM }, '/spec/platformManifestSelector', /"platformManifestsSelector"\? It belongs/],
  [{ customManifest: [entry('client')] }, '/spec/customManifest', /^Did you mean "customManifests"\?$/],
  [{ extras: { customManifests: [] } }, '/spec/extras/customManifests', /directly under spec/],
  [{ system: { timeZon: 'Asia/Omsk' } }, '/spec/system/timeZon', /"timeZone"/],
  [{ ntpServer: ['10.0.0.1'] }, '/spec/ntpServer', /"ntpServers"/],
])('%j is a slip', async (spec, pointer, hint) => {
  expect(await unknownIn(spec)).toMatchObject([{ severity: 'warning', pointer, hint: expect.stringMatching(hint) }]);
});

test('settings in any letter case, and keys that Lotse does not know, pass', async () => {
  const spec = { timezone: 'Asia/Omsk', externalLoggingUrl: 'logs.example.org', kubelet: { timeout: '5s' } };
  expect(await unknownIn(spec)).toEqual([]);
});
