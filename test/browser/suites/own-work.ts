// What a person brought or typed is sent as it is, is not mixed with an example, and is not lost.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/servers.js';
import { writeFiles } from '../support/site.js';
import { example, runCurl } from '../support/texts.js';
import {
  answered,
  clipboard,
  download,
  drop,
  dropFolder,
  editorText,
  openPlayground,
  optionOf,
  paste,
  setOption,
  tabsOf,
  turnTo,
} from '../support/visit.js';

const OPERATOR = example('olm/operator.yaml');
const SMALL = example('memcached/small-instance.yaml');
const expects = /status of (400|422)/;

function folderWith(files) {
  const { folder, remove } = scratchFolder();
  onTestFinished(remove);
  return writeFiles(folder, files);
}

/** Gives the type of the dialog that the action brings up, and answers it with no. */
async function declined(page, action) {
  const seen = page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await action();
  return seen;
}

async function pasteIntoNewFile(page, text) {
  await page.getByRole('button', { name: 'New file' }).click();
  await page.keyboard.insertText(text);
}

export function testOwnWork(site) {
  test.each([
    ['over the example', paste],
    ['into a new file', pasteIntoNewFile],
  ])("a CSV pasted %s is sent without the example's Subscription", async (_, bring) => {
    const page = await openPlayground(site, 'csv/policy', { expects });
    await bring(page, OPERATOR);
    await answered(page);
    expect(await tabsOf(page)).toHaveLength(1);
    expect(await page.locator('.source').textContent()).toBe('Your files');
    expect(await page.locator('#curl pre').textContent()).not.toMatch(/kind: Subscription|cpu=400m/);
  });

  test('an option with a slip in it outlasts a change of the operation', async () => {
    const page = await openPlayground(site, 'csv/patch');
    const typed = '- container: manager\n  requests: {cpu: 1';
    await setOption(page, 'overrides', typed);
    expect(await turnTo(page, 'policy')).toBe('No verdict');
    expect(await optionOf(page, 'overrides')).toBe(typed);
    expect(await page.locator('.failure').textContent()).toContain('overrides is not YAML or JSON');
  });

  test('an edited file is not closed, replaced or left without a question, until it is saved', async () => {
    const page = await openPlayground(site, 'memcached/validate');
    await drop(page, { 'mine.yaml': SMALL });
    const edited = `# mine\n${SMALL}`;
    await paste(page, edited);
    const close = () => page.getByRole('button', { name: 'Close this file' }).click();
    expect(await declined(page, close)).toBe('confirm');
    expect(await declined(page, () => drop(page, { 'mine.yaml': SMALL }))).toBe('confirm');
    expect(await declined(page, () => page.close({ runBeforeUnload: true }))).toBe('beforeunload');
    const [reference] = await Promise.all([
      page.context().waitForEvent('page'),
      page.getByRole('link', { name: 'API reference' }).click(),
    ]);
    await reference.close();
    expect(await editorText(page)).toBe(edited);
    expect(await download(page, 'this file', 'Save')).toBe(edited);
    await page.route('**/v1/**', () => {});
    await close();
    expect(await tabsOf(page)).toEqual(['manifests.yaml']);
  });

  test('nothing is copied from an answer that is out of date', async () => {
    const page = await openPlayground(site, 'csv/policy');
    await page.evaluate(() => navigator.clipboard.writeText('untouched'));
    await page.route('**/v1/**', () => {});
    await page.getByLabel('requests', { exact: true }).fill('cpu=1');
    await page.getByRole('button', { name: 'Copy the command of step' }).first().click();
    await page.getByText('Wait for the new answer').waitFor();
    expect(await clipboard(page)).toBe('untouched');
  });

  test("a folder's scopes come from its .lotse.yaml or are proposed, and a second drop replaces the first", async () => {
    const page = await openPlayground(site, 'check');
    const folder = folderWith({});
    cpSync('examples/gitops', folder, { recursive: true });
    await dropFolder(page, folder);
    await page.getByText('Your files').waitFor();
    await answered(page);
    const tabs = await page.locator('.tab-name').allTextContents();
    expect(await page.locator('.option-note:visible').allTextContents()).toEqual(['From .lotse.yaml.']);
    expect(await page.locator('.result').textContent()).toContain('in clusters/stage');

    rmSync(join(folder, '.lotse.yaml'));
    await dropFolder(page, folder);
    await page.getByText('Proposed from the names').waitFor();
    await answered(page);
    expect(await page.locator('.tab-name').allTextContents()).toEqual(tabs.slice(1));
    expect(await optionOf(page, 'scopes')).toBe('clusters/*');
    expect(await page.locator('.result').textContent()).toContain('in clusters/stage');
  });

  test('a file of a folder that is not UTF-8 is a finding', async () => {
    const page = await openPlayground(site, 'check');
    await dropFolder(
      page,
      folderWith({ 'good.yaml': SMALL, 'old/latin.yaml': Buffer.from(`${SMALL}# Größe\n`, 'latin1') }),
    );
    await page.getByText('Your files').waitFor();
    expect(await answered(page)).toBe('Not OK');
    expect(await page.locator('.finding.error').textContent()).toMatch(/not valid UTF-8.*old\/latin\.yaml:/);
    expect(await page.locator('.result').textContent()).toContain('1 valid');
  });

  test('three files with long names all have their tab in sight', async () => {
    const page = await openPlayground(site, 'csv/inspect');
    const names = ['a', 'b', 'c'].map(
      (each) => `${each}-operator-of-the-platform-team.v1.20.3.clusterserviceversion.yaml`,
    );
    await drop(page, Object.fromEntries(names.map((name) => [name, OPERATOR])));
    await answered(page);
    const hidden = await page
      .locator('.file-tabs')
      .evaluate((strip) => [strip.scrollWidth - strip.clientWidth, strip.scrollHeight - strip.clientHeight]);
    expect([(await tabsOf(page)).length, ...hidden]).toEqual([3, 0, 0]);
  });

  test('a file with CRLF keeps it when it is patched, saved or sent', async () => {
    const page = await openPlayground(site, 'csv/patch', { expects });
    const original = OPERATOR.replaceAll('\n', '\r\n');
    await drop(page, { 'windows.yaml': original });
    await setOption(page, 'overrides', '- {container: manager, requests: {cpu: 400m}}');
    await page.getByLabel('patchedYaml').check();
    await answered(page);
    const patched = original.replace('800m', '400m');
    expect(await download(page, 'patched.yaml')).toBe(patched);
    expect(JSON.parse(await runCurl(page)).results[0].patchedYaml).toBe(patched);
    await page.getByRole('button', { name: 'Apply to the editor' }).click();
    expect(await download(page, 'this file', 'Save')).toBe(patched);
  });
}
