import { expect, test } from 'vitest';
import { example } from '../support/texts.js';
import { answered, drop, openPlayground, optionOf, paste, setOption, turnTo } from '../support/visit.js';

const OPERATOR = example('olm/operator.yaml');
const expects = /status of (400|422)/;

async function closeBothFiles(page) {
  const close = page.getByRole('button', { name: 'Close this file' });
  await close.click();
  expect(await optionOf(page, 'namespace')).toBe('ledger');
  await close.click();
}

export function testOptions(site) {
  test.each([
    ['dropped files', (page) => drop(page, { 'mine.yaml': OPERATOR })],
    ['text pasted over it', (page) => paste(page, OPERATOR)],
    ['an empty start', (page) => page.getByRole('button', { name: 'Start empty' }).click()],
    ['closing its files', closeBothFiles],
  ])("an example's options do not outlast %s", async (_, replaceExample) => {
    const page = await openPlayground(site, 'csv/simulate', { expects });
    expect(await optionOf(page, 'namespace')).toBe('ledger');
    await replaceExample(page);
    await answered(page);
    expect(await optionOf(page, 'namespace')).toBe('');
    expect(await page.locator('#curl pre').textContent()).not.toMatch(/^namespace:/m);
  });

  test("an edit keeps the example's options, and other files keep what was typed", async () => {
    const page = await openPlayground(site, 'csv/policy', { expects });
    await page.getByRole('textbox', { name: 'Manifests' }).focus();
    await page.keyboard.insertText('# edited\n');
    await setOption(page, 'requests', 'cpu=123m');
    expect(await optionOf(page, 'container')).toBe('manager');
    await drop(page, { 'mine.yaml': OPERATOR });
    expect([await optionOf(page, 'container'), await optionOf(page, 'requests')]).toEqual(['', 'cpu=123m']);
  });

  test('a CSV without overrides is not blamed, and its containers are one click away', async () => {
    const page = await openPlayground(site, 'csv/patch', { expects });
    await drop(page, { 'mine.yaml': OPERATOR.replaceAll('name: manager', 'name: controller') });
    expect(await answered(page)).toBe('No verdict');
    expect(await page.locator('.failure h3').textContent()).toBe('An option is missing');
    await page.locator('.failure').getByRole('button').click();
    expect(await page.locator('.bars').textContent()).toContain('controller');
  });

  test('the operations of a group share the options as they were last typed', async () => {
    const page = await openPlayground(site, 'csv/patch', { expects });
    await drop(page, { 'mine.yaml': OPERATOR });
    for (const cpu of ['123m', '456m']) {
      await setOption(page, 'overrides', `- {container: manager, requests: {cpu: ${cpu}}}`);
      await turnTo(page, 'policy');
      await setOption(page, 'namespace', `for-${cpu}`);
      expect(await page.locator('.product', { hasText: 'kind: MutatingAdmissionPolicy' }).textContent()).toContain(cpu);
      await turnTo(page, 'patch');
    }
  });

  test('files that move to another operation keep what they are sent as', async () => {
    const page = await openPlayground(site, 'ssp/merge', { expects });
    await drop(page, { 'old.yaml': example('memcached/small-instance.yaml') });
    await page.getByLabel('Send as').selectOption('previous');
    await drop(page, { 'new.yaml': example('memcached/small-instance.yaml') });
    await answered(page);
    await page.locator('.failure').getByRole('button').click();
    await page.locator('.result').first().waitFor();
    expect(await page.locator('.file-tab .tag').allTextContents()).toEqual(['previous']);
  });
}
