// Opens a page, and fails the test on a CSP violation, a console error or a request to another host.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import axe from 'axe-core';
import { expect, onTestFinished } from 'vitest';

const PATIENCE_MS = 60_000;

export const PHONE = { width: 390, height: 740 };
const DESKTOP = { width: 1280, height: 900 };

/** Each test takes a tab of it, since a window of its own would cost more than most tests do. */
export async function openWindow(browser) {
  const window = await browser.newContext({ viewport: DESKTOP, permissions: ['clipboard-read', 'clipboard-write'] });
  // Without a tab that stays, the window would close with each test's.
  await window.newPage();
  return window;
}

/** Chromium logs each refused request as an error, so a test names those that it `expects`, such as /status of 400/. */
export async function watchedPage({ window, url }, { expects, viewport, colorScheme } = {}) {
  const page = await window.newPage();
  if (viewport) await page.setViewportSize(viewport);
  if (colorScheme) await page.emulateMedia({ colorScheme });
  const faults = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => faults.push(`exception: ${error.message}`));
  page.on('console', (message) => {
    // A 404 is how the page learns that there is no site context.
    if (message.location().url.endsWith('/v1/context') && message.text().includes('status of 404')) return;
    if (message.type() === 'error' && !expects?.test(message.text())) faults.push(`console: ${message.text()}`);
  });
  await page.route(
    (target) => target.origin !== url,
    (route) => {
      faults.push(`another host: ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.addInitScript(() => {
    addEventListener('securitypolicyviolation', (event) =>
      console.error(`CSP violation of ${event.violatedDirective}`),
    );
  });
  return { page, faults };
}

export async function visit(site, path, settings) {
  const { page, faults } = await watchedPage(site, settings);
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(site.url + path);
  return page;
}

/** Waits until what is shown answers what is in the editor, and gives the verdict. */
export async function answered(page) {
  return page.locator('#verdict[aria-busy="false"] .verdict strong').innerText();
}

export async function openPlayground(site, operation, settings) {
  const page = await visit(site, `/#${operation}`, settings);
  await answered(page);
  return page;
}

/** Replaces the text of the file in view. */
export async function paste(page, text) {
  await page.getByRole('textbox', { name: 'Manifests' }).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(text);
}

/** Fills a field of the form, and gives the verdict that follows. */
export async function setOption(page, name, text) {
  await page.locator('#options details').evaluate((details) => details.toggleAttribute('open', true));
  await page.getByLabel(name, { exact: true }).fill(text);
  return answered(page);
}

export const tabsOf = (page) => page.locator('.file-tab').allTextContents();

export const optionOf = (page, name) => page.getByLabel(name, { exact: true }).inputValue();

export async function turnTo(page, action) {
  await page.getByRole('link', { name: action, exact: true }).click();
  await page.locator('.actions [aria-current]', { hasText: action }).waitFor();
  return answered(page);
}

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** By way of the clipboard, since the editor only draws the lines in view. */
export async function editorText(page) {
  await page.getByRole('textbox', { name: 'Manifests' }).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  return clipboard(page);
}

/** Drops files, given as `{ name: text }`, on the editor. */
export async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer });
  await page.locator('.file-tab', { hasText: Object.keys(files)[0] }).waitFor();
}

export async function dropFolder(page, path) {
  const { x, y } = await page.locator('.editor').boundingBox();
  const data = { items: [], files: [resolve(path)], dragOperationsMask: 1 };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, data, x: x + 99, y: y + 20 });
}

export async function download(page, fileName, verb = 'Download') {
  const button = page.getByRole('button', { name: `${verb} ${fileName}` });
  const [saved] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return readFileSync(await saved.path(), 'utf8');
}

export async function seriousAxeFindings(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false, resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}: ${failureSummary}`));
}

export const overflowsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

export async function expectFitAndAccessible(page) {
  await page.locator('details').evaluateAll((all) => all.map((each) => each.toggleAttribute('open', true)));
  for (const [colorScheme, viewport] of [
    ['light', DESKTOP],
    ['dark', PHONE],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    expect(await seriousAxeFindings(page), colorScheme).toEqual([]);
    expect(await overflowsSideways(page), colorScheme).toBe(false);
  }
}
