import { expect, test } from 'vitest';
import { example } from '../support/texts.js';
import { answered, drop, editorText, openPlayground, paste, seriousAxeFindings } from '../support/visit.js';

const SMALL = example('memcached/small-instance.yaml');
const MARKUP = '<img src=x class=injected>';
const failureOf = (page) => page.locator('.failure').innerText();

export function testBadInput(site) {
  test('a syntax error is marked on its line, and the text stays', async () => {
    const page = await openPlayground(site, 'cluster-profiles/check', { expects: /status of 400/ });
    const text = 'kind: ClusterProfile\nspec:\n\tcustomManifests: []\n';
    await paste(page, text);
    expect(await answered(page)).toBe('No verdict');
    expect(await failureOf(page)).toMatch(/tab/i);
    expect(await page.locator('.cm-lint-marker-error').count()).toBe(1);
    expect(await page.locator('.result').count()).toBe(0);
    expect(await seriousAxeFindings(page)).toEqual([]);
    await page.getByRole('button', { name: 'edge.yaml:3' }).click();
    expect(await page.locator('.cm-activeLine').textContent()).toContain('customManifests');
    expect(await editorText(page)).toBe(text);
  });

  test('a refused option and one that does not parse each say why', async () => {
    const page = await openPlayground(site, 'csv/patch', { expects: /status of 400/ });
    const overrides = page.getByLabel('overrides', { exact: true });
    await overrides.fill('- {container: manager, requests: {cpu: lots}}');
    await answered(page);
    expect(await failureOf(page)).toMatch(/An option is wrong.*requests\.cpu/s);
    await overrides.fill('- {container: manager');
    await answered(page);
    expect(await failureOf(page)).toContain('The option overrides is not YAML or JSON');
  });

  test.each([
    ['is gone', (route) => route.abort('connectionrefused'), 'The server cannot be reached'],
    ['is a proxy', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }), 'status 502'],
  ])('a server that %s is named, and can be tried again', async (_, handler, message) => {
    const page = await openPlayground(site, 'memcached/validate', { expects: /ERR_CONNECTION_REFUSED|status of 502/ });
    await page.route('**/v1/**', handler);
    await drop(page, { 'mine.yaml': SMALL });
    expect(await answered(page)).toBe('No verdict');
    expect(await failureOf(page)).toContain(message);
    expect(await editorText(page)).toBe(SMALL);
    await page.unroute('**/v1/**');
    await page.getByRole('button', { name: 'Try again' }).click();
    expect(await answered(page)).toBe('OK');
  });

  test.each(['validate', 'options'])('a slow reply of %s never replaces a newer answer', async (route) => {
    const page = await openPlayground(site, 'memcached/validate');
    // Holds back one reply that has arrived already, so that aborting its request cannot stop it.
    await page.evaluate((path) => {
      const { fetch } = window;
      window.fetch = async (url, init) => {
        if (!url.endsWith(path)) return fetch(url, init);
        window.fetch = fetch;
        const reply = await fetch(url, init);
        const body = await reply.json();
        await new Promise((resolve) => Object.assign(window, { release: resolve }));
        return Object.assign(reply, { json: async () => body });
      };
    }, route);
    await drop(page, { 'mine.yaml': SMALL.replace('thumbnails', 'older') });
    await expect.poll(() => page.evaluate(() => 'release' in window), { timeout: 60_000 }).toBe(true);
    await paste(page, SMALL.replace('thumbnails', 'newer'));
    await answered(page);
    await page.evaluate(async () => {
      window.release();
      await new Promise(requestAnimationFrame);
    });
    expect(await page.locator('.result h3').allTextContents()).toEqual(['Memcached shop/newer']);
  });

  test('a patch for older text is not applied', async () => {
    const page = await openPlayground(site, 'memcached/validate');
    await page.route('**/v1/**', () => {});
    const edited = example('memcached/instance.yaml').replace('3Gi', '1Gi');
    await paste(page, edited);
    await page.getByRole('button', { name: 'Apply to the editor' }).click();
    await page.getByText('Wait for the new answer').waitFor();
    expect(await editorText(page)).toBe(edited);
  });

  test('names and values that look like HTML stay text', async () => {
    const page = await openPlayground(site, 'ssp/merge');
    const patches = example('ssp/patches.yaml').replace('shop-traffic', MARKUP).replaceAll('replicaCount', MARKUP);
    const config = `${example('ssp/ingress.yaml')}    __proto__: {constructor: ${MARKUP}}\n`;
    await drop(page, { [`${MARKUP}.yaml`]: `${config}---\n${patches}` });
    await answered(page);
    await page.locator('.finding').getByRole('button').first().click();
    expect(await page.locator('.leaf', { hasText: 'constructor' }).locator('.value').textContent()).toBe(MARKUP);
    expect(await page.locator('.leaf .key').allTextContents()).toContain(MARKUP);
    expect(await page.locator('.findings').first().textContent()).toContain(MARKUP);
    expect(await page.locator('.injected').count()).toBe(0);
  });

  test('a file that is no text is refused by name', async () => {
    const page = await openPlayground(site, 'cluster-profiles/check');
    const [chooser] = await Promise.all([
      page.waitForEvent('filechooser'),
      page.getByRole('button', { name: 'Open files' }).click(),
    ]);
    await chooser.setFiles({ name: 'photo.png', mimeType: 'image/png', buffer: Buffer.from([0x89, 0x50, 0xff]) });
    await page.getByText('photo.png is not text').waitFor();
    expect(await editorText(page)).toBe(example('profiles/edge.yaml'));
  });
}
