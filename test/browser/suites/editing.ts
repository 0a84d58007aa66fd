import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { example, runCurl } from '../support/texts.js';
import {
  answered,
  clipboard,
  download,
  drop,
  dropFolder,
  editorText,
  openPlayground,
  paste,
  tabsOf,
} from '../support/visit.js';

const SMALL = example('memcached/small-instance.yaml');

async function tabTo(page, locator) {
  for (let presses = 0; presses < 60; presses += 1) {
    if (await locator.evaluate((element) => element.matches(':focus'))) return;
    await page.keyboard.press('Tab');
  }
  throw new Error('The Tab key does not get there.');
}

export function testEditing(site) {
  test('a dropped file takes the place of the example, and is kept in no address or storage', async () => {
    const page = await openPlayground(site, 'memcached/validate');
    const addresses = [];
    page.on('request', (request) => addresses.push(request.url()));
    await drop(page, { 'mine.yaml': SMALL });
    await answered(page);
    expect(await tabsOf(page)).toEqual(['mine.yaml']);
    expect(await page.locator('.result h3').allTextContents()).toEqual(['Memcached shop/thumbnails']);
    expect(page.url()).toBe(`${site.url}/#memcached/validate`);
    expect(addresses).toEqual([`${site.url}/v1/memcached/validate`, `${site.url}/v1/memcached/options`]);
    expect(await page.context().storageState({ indexedDB: true })).toEqual({ cookies: [], origins: [] });
    expect(await page.evaluate(() => [sessionStorage.length, history.state])).toEqual([0, null]);
  });

  test('a dropped folder keeps the paths of its files, and one without manifests says so', async () => {
    const page = await openPlayground(site, 'check', { expects: /status of 400/ });
    await page.getByRole('button', { name: 'Start empty' }).click();
    await answered(page);
    await dropFolder(page, 'test/browser');
    await page.getByText('browser holds no .yaml').waitFor();
    await dropFolder(page, 'examples/gitops');
    await page.locator('.result').getByRole('button', { name: 'clusters/prod/cache.yaml:1' }).click();
    expect(await editorText(page)).toBe(example('gitops/clusters/prod/cache.yaml'));
  });

  test('a finding is a mark on its line with the hint, and its link jumps there', async () => {
    const page = await openPlayground(site, 'memcached/validate');
    await page.getByRole('button', { name: 'class.yaml' }).click();
    await page.locator('.finding', { hasText: 'memcached-override' }).getByRole('button').click();
    expect(await page.locator('.cm-activeLine').textContent()).toBe('    lockMemory: true');
    await page.locator('.cm-activeLine .cm-lintRange-error').first().hover();
    expect(await page.locator('.cm-tooltip-lint').textContent()).toContain('overridableConfiguration');
  });

  test('manifests under the wrong operation are taken to the right one', async () => {
    const page = await openPlayground(site, 'csv/patch', { expects: /status of (400|422)/ });
    await page.getByRole('button', { name: 'Start empty' }).click();
    expect(await answered(page)).toBe('No manifests yet');
    await page.keyboard.insertText(SMALL);
    expect(await answered(page)).toBe('No verdict');
    await page
      .locator('.failure')
      .getByRole('button', { name: /Memcached/ })
      .click();
    await page.getByRole('heading', { name: 'shop/thumbnails' }).waitFor();
    expect(await editorText(page)).toBe(SMALL);
  });

  test('own text outlasts other operations and the example', async () => {
    const page = await openPlayground(site, 'cluster-profiles/check');
    const own = `# mine\n${example('profiles/edge.yaml')}`;
    await paste(page, own);
    for (const name of ['Memcached', 'Cluster profiles']) {
      await page.getByRole('link', { name }).click();
      await page.locator('.groups [aria-current]', { hasText: name }).waitFor();
    }
    expect(await editorText(page)).toBe(own);
    await page.getByRole('button', { name: 'Example' }).click();
    await paste(page, `# other\n${own}`);
    await page.getByRole('button', { name: 'Back to my files' }).click();
    expect(await editorText(page)).toBe(own);
  });

  test('options come from the schema, and a policy can be copied and downloaded', async () => {
    const page = await openPlayground(site, 'csv/policy');
    await page.getByLabel('engine', { exact: true }).selectOption('cronjob');
    await answered(page);
    const [, fileName] = /apply -f (\S+)/.exec(await page.locator('.steps').innerText());
    const text = await download(page, fileName);
    expect(parseAllDocuments(text).map((each) => each.get('kind'))).toContain('CronJob');
    await page.getByRole('button', { name: `Copy ${fileName}` }).click();
    await page.getByText('Copied.').waitFor();
    expect(await clipboard(page)).toBe(text);
  });

  test('an option that holds files gets a tab', async () => {
    const page = await openPlayground(site, 'ssp/merge');
    await page.getByText('More options').click();
    await page.getByRole('button', { name: 'Add a file as chartDefaults' }).click();
    await paste(page, 'fromTheChart: 7\n');
    await page.getByLabel('Name', { exact: true }).fill('ingress');
    await page.keyboard.press('Enter');
    await answered(page);
    expect(await download(page, 'ingress-helm-values.yaml')).toContain('fromTheChart: 7');
  });

  test('the curl command gets the same report, whatever the text holds', async () => {
    const page = await openPlayground(site, 'ssp/merge');
    const value = `it's $HOME "quoted" \\ \`x\` !! ü\tend`;
    await drop(page, { 'a b.yaml': `${example('ssp/ingress.yaml')}    odd: ${JSON.stringify(value)}\n---\nEOF\n` });
    await answered(page);
    const [reply] = await Promise.all([
      page.waitForResponse('**/merge'),
      page.getByRole('button', { name: 'Run' }).click(),
    ]);
    const report = JSON.parse(await runCurl(page));
    expect(report).toEqual(await reply.json());
    expect(report.results[0].values.odd).toBe(value);
    await page.getByLabel('format', { exact: true }).selectOption('raw');
    expect(await runCurl(page)).toMatch(/^controller:/);
  });

  test('the keyboard alone gets from the start to a fixed Memcached', async () => {
    const page = await openPlayground(site, '');
    await tabTo(page, page.getByRole('link', { name: 'Memcached' }));
    await page.keyboard.press('Enter');
    await tabTo(page, page.locator('.result', { hasText: 'shop/sessions' }).getByRole('button', { name: 'Apply' }));
    await page.keyboard.press('Enter');
    expect(await answered(page)).toBe('OK');
  });
}
