import { expect, test } from 'vitest';
import { OPERATIONS } from '../../../src/pipeline/index.js';
import { answered, expectFitAndAccessible, openPlayground, seriousAxeFindings, watchedPage } from '../support/visit.js';

export function testViews(site) {
  test.each(OPERATIONS.map(({ path }) => path.replace('/v1/', '')))(
    '%s draws its example, in both themes and at both widths',
    async (operation) => {
      const page = await openPlayground(site, operation);
      expect(await answered(page)).not.toBe('No verdict');
      expect(await page.locator('.result').count()).toBeGreaterThan(0);
      expect(await page.locator('#answer').textContent()).not.toMatch(/undefined|\[object |NaN/);
      await expectFitAndAccessible(page);
    },
  );

  test('the tabs are the groups of operations, and no other routes', async () => {
    const page = await openPlayground(site, '');
    const groups = new Set(OPERATIONS.map(({ path }) => /^\/v1\/(.*)\//.exec(path)?.[1]));
    expect(await page.locator('.groups a').count()).toBe(groups.size);
  });

  test('the watch notices what it is there for', async () => {
    const { page, faults } = await watchedPage(site);
    await page.goto(site.url);
    await answered(page);
    await page.evaluate(() => {
      document.body.setAttribute('style', 'color: red');
      document.body.append(document.createElement('button'));
    });
    expect(await seriousAxeFindings(page)).toEqual([expect.stringContaining('button-name')]);
    // The same server by another name. The watch stops the request.
    await page.goto(site.url.replace('127.0.0.1', 'localhost')).catch(() => {});
    await page.close();
    expect(faults.join('\n')).toMatch(/CSP violation of style-src.*another host/s);
  });
}
