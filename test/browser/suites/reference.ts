import { expect, test } from 'vitest';
import { OPERATIONS } from '../../../src/pipeline/index.js';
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

  test('follows the theme, and fits a phone', async () => {
    const page = await visit(site, '/docs', { colorScheme: 'dark', viewport: PHONE });
    await execute(page, await openMergeRoute(page));
    await page.locator('.live-responses-table').waitFor();
    expect(await page.locator('html.dark-mode').count()).toBe(1);
    expect(await overflowsSideways(page)).toBe(false);
  });
}
