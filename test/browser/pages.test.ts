// Every suite runs against both runtimes. Starting one is slow, so the suites share it.
import { afterAll, beforeAll, describe } from 'vitest';
import { scratchFolder, startNode, startWorker } from '../support/servers.js';
import { testAnswers } from './suites/answers.js';
import { testBadInput } from './suites/bad-input.js';
import { testContext } from './suites/context.js';
import { testEditing } from './suites/editing.js';
import { testJobs } from './suites/jobs.js';
import { testOptions } from './suites/options.js';
import { testOwnWork } from './suites/own-work.js';
import { testReference } from './suites/reference.js';
import { BULK, testSite } from './suites/site.js';
import { TOKEN, testToken } from './suites/token.js';
import { testViews } from './suites/views.js';
import { launchChromium } from './support/chromium.js';
import { SITE_SETTINGS, writeSite } from './support/site.js';
import { openWindow } from './support/visit.js';

let browser;
let window;
beforeAll(async () => {
  browser = await launchChromium();
  window = await openWindow(browser);
});
afterAll(() => browser?.close());

const context = scratchFolder();
writeSite(context.folder, { bulk: BULK });
afterAll(context.remove);

function siteOn(start, env) {
  const site = {};
  beforeAll(async () => {
    const { url, stop } = await start({ env });
    Object.assign(site, { window, url });
    return stop;
  });
  return site;
}

describe.each([
  ['Node', startNode],
  ['the Worker', startWorker],
])('on %s', (_, start) => {
  describe('open to all', () => {
    const site = siteOn(start);
    describe('the four jobs', () => testJobs(site));
    describe('editing', () => testEditing(site));
    describe('options', () => testOptions(site));
    describe('own work', () => testOwnWork(site));
    describe('answers', () => testAnswers(site));
    describe('bad input', () => testBadInput(site));
    describe('every view', () => testViews(site));
    describe('the reference', () => testReference(site));
  });

  describe('with a token', () => {
    const site = siteOn(start, { LOTSE_API_TOKENS: TOKEN, LOTSE_CONTEXT: context.folder, ...SITE_SETTINGS });
    testToken(site);
    describe('and a site context', () => testContext(site));
    describe('the site view', () => testSite(site));
  });
});
