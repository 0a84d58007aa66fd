import { expect, test } from 'vitest';
import { example, runCurl } from '../support/texts.js';
import { answered, drop, openPlayground, setOption } from '../support/visit.js';
import { enter, TOKEN } from './token.js';

async function signIn(site, operation) {
  const page = await openPlayground(site, operation, { expects: /status of (400|401|422)/ });
  await enter(page, TOKEN);
  return page;
}

export function testContext(site) {
  test('an instance is drawn in a class of the site, and fixed', async () => {
    const page = await signIn(site, 'memcached/validate');
    await drop(page, { 'mine.yaml': example('gitops/clusters/prod/cache.yaml').replace('4Gi', '40Gi') });
    expect(await answered(page)).toBe('Not OK');
    expect(await page.locator('#verdict').textContent()).toContain('with the site context');
    expect(await page.locator('.sizing li').allTextContents()).toEqual([expect.stringContaining('256Mi to 8Gi')]);
    await page.getByRole('button', { name: 'Apply to the editor' }).click();
    expect(await answered(page)).toBe('OK');
  });

  test('a service of one cluster needs no manifests, in the page and with curl', async () => {
    const page = await signIn(site, 'ssp/merge');
    await page.getByRole('button', { name: 'Start empty' }).click();
    expect(await answered(page)).toBe('No manifests yet');
    expect(await setOption(page, 'service', 'ingress')).toBe('Choose a scope');
    await page.getByLabel('scope', { exact: true }).selectOption('clusters/prod');
    expect(await answered(page)).toMatch(/^OK/);
    expect(new URL(page.url()).hash).toBe('#ssp/merge?service=ingress&scope=clusters/prod');
    expect(await page.locator('.leaf .origin').allTextContents()).toEqual(['2 ingress-size']);
    const { results } = JSON.parse(await runCurl(page, { LOTSE_TOKEN: TOKEN }));
    expect(results[0].values).toEqual({ controller: { replicaCount: 3 } });
  });

  test('a patch lies over the values of the site, and only its own link to the editor', async () => {
    const page = await signIn(site, 'ssp/merge');
    const patch = example('gitops/clusters/prod/ingress-patch.yaml').replace('replicaCount', 'mine');
    await drop(page, { 'mine.yaml': patch });
    await answered(page);
    expect(await page.locator('.leaf').count()).toBe(2);
    expect(await page.locator('.leaf button').allTextContents()).toEqual(['2 ingress-size']);
  });
}
