import { expect, test } from 'vitest';
import { behindPrefix } from '../support/proxy.js';
import { answered, expectFitAndAccessible, optionOf, turnTo, visit } from '../support/visit.js';
import { TOKEN } from './token.js';

export const BULK = 10_000;

async function listed(page) {
  await page.locator('#site[aria-busy="false"] .manifests').waitFor({ state: 'attached' });
  return page
    .locator('.manifest-head')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((each) => each.textContent).join(' ')));
}

async function openSite(site, path = '/') {
  const page = await visit(site, path, { expects: /status of (400|401|422)/ });
  await page.getByLabel('API token').fill(TOKEN);
  await page.keyboard.press('Enter');
  await listed(page);
  return page;
}

/** The address changes first, and the view follows it. */
async function filtered(page, action) {
  await Promise.all([page.waitForRequest('**/v1/results?*'), action()]);
  return listed(page);
}

const choose = (page, label, value) =>
  filtered(page, () => page.getByLabel(label, { exact: true }).selectOption(value));

export function testSite(site) {
  test('the playground opens on it: clusters, age, and the invalid manifests first', async () => {
    const page = await openSite(site);
    const rows = await listed(page);
    expect(rows.slice(0, 2)).toEqual([
      'invalid ConfigMap bulk/Last_One clusters/bulk',
      'invalid Memcached shop/sessions clusters/edge',
    ]);
    expect(await page.locator('.cluster', { hasText: 'clusters/bulk' }).locator('.counts').textContent()).toBe(
      '1 invalid10,000 valid',
    );
    const finding = page.locator('.manifest', { hasText: 'clusters/edge' }).locator('.finding').first();
    expect(await finding.locator('.hint').count()).toBe(1);
    expect(await finding.locator('.place').textContent()).toMatch(/^clusters\/edge\/cache\.yaml:\d+$/);
    expect(await page.locator('.age').textContent()).toContain('snapshot taken 3 hours ago');
    expect(await page.locator('#site .verdict').textContent()).toMatch(/^Stale.*lotse-snapshot\.yaml/);
    await page.locator('.operators').waitFor();
    await expectFitAndAccessible(page);
  });

  test('with 10,000 manifests, it asks for and draws only a page at a time', async () => {
    const page = await openSite(site);
    const first = await listed(page);
    const replies = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.includes('/v1/results'))
        .map((each) => each.decodedBodySize),
    );
    expect(replies.length).toBeLessThan(7);
    expect(Math.max(...replies)).toBeLessThan(50_000);
    expect(first.length).toBeLessThan(50);
    await page.getByRole('region', { name: 'Manifests' }).getByRole('button', { name: 'Show more' }).click();
    await page.locator('.list-foot[aria-busy="false"]').waitFor();
    const both = await listed(page);
    expect(both.length).toBeGreaterThan(first.length);
    expect(new Set(both.filter((row) => row.includes('bulk/'))).size).toBe(
      both.filter((row) => row.includes('bulk/')).length,
    );
  });

  test('the filters narrow the list, and the address brings the same view back', async () => {
    const page = await openSite(site);
    expect(await choose(page, 'Rule', 'memcached-sizing')).toEqual(['invalid Memcached shop/sessions clusters/edge']);
    await choose(page, 'Rule', '');
    await choose(page, 'Kind', 'Memcached');
    const rows = await filtered(page, () => page.locator('.cluster', { hasText: 'clusters/prod' }).click());
    expect(rows).toEqual(['valid Memcached shop/sessions clusters/prod']);
    const { hash } = new URL(page.url());
    expect(hash).toBe('#site?scope=clusters/prod&kinds=Memcached');
    expect(await listed(await openSite(site, `/${hash}`))).toEqual(rows);
    expect(await filtered(page, () => page.goBack())).toContain('invalid Memcached shop/sessions clusters/edge');
  });

  test('one click leads from a manifest of each kind to the operation that explains it', async () => {
    const page = await openSite(site, '/#site?scope=clusters/prod');
    const links = await page
      .locator('a.manifest-name')
      .evaluateAll((all) => all.map((each) => [each.previousElementSibling.textContent, each.hash]));
    expect(new Map(links).size).toBe(7);
    for (const [kind, hash] of new Map(links)) {
      await page.locator(`a.manifest-name[href="${hash}"]`).first().click();
      await page.locator('#workbench').waitFor();
      expect(await answered(page), kind).toMatch(/^OK/);
      expect(await page.locator('.result').count(), kind).toBe(1);
      expect(await page.locator('.source b').textContent()).toBe('Your site');
      await filtered(page, () => page.goBack());
    }
  });

  test('an invalid instance is explained in its own cluster', async () => {
    const page = await openSite(site);
    await page.locator('.manifest', { hasText: 'clusters/edge' }).getByRole('link').click();
    expect(await answered(page)).toBe('Not OK');
    expect(await page.locator('.result').textContent()).toContain('Suggested patch');
    expect(await optionOf(page, 'scope')).toBe('clusters/edge');
  });

  test('operators are ranked, and lead to their suggestion and on to a patch', async () => {
    const page = await openSite(site);
    await page.locator('.operators').waitFor();
    const names = await page.locator('.operators a').allTextContents();
    expect(names.map((name) => name.split('-')[0])).toEqual(['ledger', 'queue', 'search']);
    await page.locator('.operators a').first().click();
    await answered(page);
    expect(await page.locator('.result .product').textContent()).toContain('kind: OperatorResources');
    await turnTo(page, 'patch');
    await page.getByLabel('container', { exact: true }).selectOption('manager');
    await page.getByLabel('requests', { exact: true }).fill('cpu=80m');
    await answered(page);
    expect(await page.locator('.result h3').textContent()).toContain('ledger/ledger-operator.v1.4.0');
  });

  test('an example is called one, and the site has no part in its answer', async () => {
    const page = await openSite(site);
    await page.getByRole('link', { name: 'Service values' }).click();
    await answered(page);
    expect(await page.locator('.source').textContent()).toBe('ExampleIt is not from your site.');
    expect(await page.locator('#verdict').textContent()).toMatch(/for the example$/);
    expect(await page.locator('#answer').textContent()).not.toContain('ingress-size');
  });

  test('it works behind a path prefix', async () => {
    const { proxied, outside } = await behindPrefix(site, '/tools/lotse');
    const page = await openSite(proxied, '/tools/lotse/');
    await page.locator('.manifest', { hasText: 'clusters/edge' }).getByRole('link').click();
    expect(await answered(page)).toBe('Not OK');
    expect(await page.locator('#curl pre').textContent()).toContain(`${proxied.url}/tools/lotse/v1/memcached/validate`);
    expect(outside).toEqual([]);
  });
}
