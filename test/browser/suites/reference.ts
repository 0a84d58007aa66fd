import { expect, test } from 'vitest';
import { OPERATIONS } from '../../../src/pipeline/index.js';
import { behindPrefix } from '../support/proxy.js';
import { overflowsSideways, PHONE, visit } from '../support/visit.js';

export async function openMergeRoute(page) {
  const block = page.locator('.opblock', { hasText: '/v1/ssp/merge' }).last();
  await block.locator('.opblock-summary-control').click();
  return block;
}

export async function execute(page, block) {
  const [reply] = await Promise.all([
    page.waitForResponse('**/v1/**'),
    block.getByRole('button', { name: 'Execute' }).click(),
  ]);
  return reply;
}

export function testReference(site) {
  test('lists every operation, and sends an example', async () => {
    const page = await visit(site, '/docs');
    const block = await openMergeRoute(page);
    const listed = await page
      .locator('.opblock-summary-path')
      .evaluateAll((all) => all.map((each) => each.dataset.path));
    expect(listed).toEqual(expect.arrayContaining(OPERATIONS.map(({ path }) => path)));
    expect((await execute(page, block)).status()).toBe(200);
    expect(await block.locator('.live-responses-table').innerText()).toContain('"replicaCount": 2');
  });

  test('sends only the files that were chosen in a form, and offers both versions of Helm', async () => {
    const page = await visit(site, '/docs');
    const block = await openMergeRoute(page);
    expect(await block.locator('[data-param-name="helm"] option').allTextContents()).toEqual(['--', '3', '4']);
    await block.getByLabel('Request content type').selectOption('multipart/form-data');
    const files = block.locator('[data-property-name="files"]');
    await files.getByRole('button', { name: /^Add/ }).click();
    await files.locator('input[type="file"]').setInputFiles('examples/ssp/ingress.yaml');
    const { results } = await (await execute(page, block)).json();
    expect(results).toMatchObject([{ service: 'ingress' }]);
    expect(results[0].changes).toBeUndefined();
  });

  test('works behind a path prefix', async () => {
    const { proxied, outside } = await behindPrefix(site, '/tools/lotse');
    const page = await visit(proxied, '/tools/lotse/docs');
    const reply = await execute(page, await openMergeRoute(page));
    expect([reply.url(), reply.status()]).toEqual([`${proxied.url}/tools/lotse/v1/ssp/merge`, 200]);
    expect(outside).toEqual([]);
  });

  test('follows the theme, and fits a phone', async () => {
    const page = await visit(site, '/docs', { colorScheme: 'dark', viewport: PHONE });
    await execute(page, await openMergeRoute(page));
    await page.locator('.live-responses-table').waitFor();
    expect(await page.locator('html.dark-mode').count()).toBe(1);
    expect(await overflowsSideways(page)).toBe(false);
  });
}
