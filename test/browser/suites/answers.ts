// An answer says what Lotse knows, and no more.
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { container, csv, deployment, many } from '../../support/bulk.js';
import { example, rowsOf } from '../support/texts.js';
import { answered, download, drop, editorText, openPlayground, paste, setOption } from '../support/visit.js';

const expects = /status of (400|422)/;
const linesOf = (page, look) => page.locator(`.diff .${look}`).allTextContents();

export function testAnswers(site) {
  test('after a policy that is not evaluated, the totals are unknown', async () => {
    const page = await openPlayground(site, 'csv/simulate');
    const calling = '      context: [{name: pods, apiCall: {urlPath: /api/v1/pods}}]\n      mutate:';
    const policy = example('olm/kyverno-policy.yaml')
      .replace('      mutate:', calling)
      .replace('value: 400m', 'value: "{{ pods.cpu }}"');
    await drop(page, { 'policy.yaml': policy, 'csv.yaml': example('olm/operator-next.yaml') });
    expect(await setOption(page, 'namespace', 'ledger')).toBe('Not fully evaluated');
    expect(await rowsOf(page.locator('.bars tbody'))).toContainEqual(['after', 'unknown', 'unknown']);
  });

  test('an order is advised only to a patch that loses', async () => {
    const page = await openPlayground(site, 'ssp/merge');
    const adviceAt = async (path) => setOption(page, 'path', path).then(() => page.locator('.advice').textContent());
    expect(await adviceAt('controller.nothing')).toBe('No layer sets a value at this path.');
    expect(await adviceAt('controller.config.proxy-body-size')).toBe(
      'Your patch shop-traffic already wins at this path.',
    );
    expect(await adviceAt('controller.replicaCount')).toMatch(/^For shop-traffic to win .* patchOrder: 10001\.$/);
  });

  test("an empty editor gets the server's explanation", async () => {
    const page = await openPlayground(site, 'csv/inspect', { expects });
    await page.getByRole('button', { name: 'Start empty' }).click();
    expect(await answered(page)).toBe('No manifests yet');
    expect(await page.locator('#answer').textContent()).toContain('the option csv can name');
  });

  test('containers are picked from a list, and those of one name are told apart', async () => {
    const page = await openPlayground(site, 'csv/patch', { expects });
    const bundle = csv(
      'six',
      many(6, (index) => deployment(`part-${index}`, [container('manager')])),
    );
    await drop(page, {
      'six.json': JSON.stringify({ ...bundle, metadata: { name: 'six.v1.0.0', namespace: 'placeholder' } }),
    });
    await page.getByLabel('container', { exact: true }).selectOption('manager');
    await page.getByLabel('requests', { exact: true }).fill('cpu=50m');
    await page.getByLabel('namespace', { exact: true }).fill('tools');
    await answered(page);
    expect(await page.locator('#option-container option').allTextContents()).toEqual(['not set', 'manager', '*']);
    expect(await page.locator('.result h3').textContent()).toBe('ClusterServiceVersion tools/six.v1.0.0');
    const rows = await rowsOf(page.getByRole('group', { name: 'Changes' }).locator('tbody'));
    expect(rows.map(([name]) => name)).toEqual(many(6, (index) => `manager in part-${index}`));
  });

  test("extract's previous is in sight, and a site's options are not offered without one", async () => {
    const page = await openPlayground(site, 'ssp/extract');
    expect(await page.getByRole('button', { name: 'Add a file as previous' }).isVisible()).toBe(true);
    expect(await page.locator('#option-scope').count()).toBe(0);
  });

  test('a built profile that lacks a permission comes with the role', async () => {
    const page = await openPlayground(site, 'cluster-profiles/build', { expects });
    await paste(page, 'apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: backup}\n');
    await setOption(page, 'name', 'team');
    await page.getByLabel('side', { exact: true }).selectOption('platform');
    expect(await answered(page)).toBe('Not OK');
    expect(parse(await download(page, 'missing-role.yaml')).rules[0].resources).toEqual(['serviceaccounts']);
  });

  test('check judges all kinds, says who judged, and does not call nothing OK', async () => {
    const page = await openPlayground(site, 'check');
    await drop(page, { 'mine.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: Not_A_Name}\n' });
    expect(await answered(page)).toBe('Not OK');
    expect(await page.locator('.grounds').textContent()).toBe("Checked by the API server's rules.");
    await paste(page, 'apiVersion: example.com/v1\nkind: Gadget\nmetadata: {name: one}\n');
    expect(await answered(page)).toBe('Nothing was checked');
    expect(await page.locator('#verdict').textContent()).toContain('1 manifest not checked');
    expect(await page.locator('.grounds').textContent()).toMatch(/CRD|CustomResourceDefinition|schema/);
  });

  test('check with previous shows the values that change', async () => {
    const page = await openPlayground(site, 'check');
    await drop(page, { 'old.yaml': example('ssp/ingress.yaml') });
    await page.getByLabel('Send as').selectOption('previous');
    await drop(page, { 'new.yaml': example('ssp/ingress.yaml').replace('replicaCount: 1', 'replicaCount: 5') });
    await answered(page);
    expect([await linesOf(page, 'removed'), await linesOf(page, 'added')]).toEqual([
      ['- controller.replicaCount: 1'],
      ['+ controller.replicaCount: 5'],
    ]);
  });

  test('a fix is a diff, which can be downloaded and applied', async () => {
    const page = await openPlayground(site, 'fix');
    expect(await answered(page)).toBe('OK after the fixes');
    expect((await linesOf(page, 'removed')).join()).toContain('size: 3Gi');
    const fixed = await download(page, 'instance.yaml');
    expect(fixed).toContain('size: 2Gi');
    await page.getByRole('button', { name: 'Apply to the editor' }).click();
    expect(await answered(page)).toBe('OK');
    expect(await editorText(page)).toBe(fixed);
  });

  test('the inventory ranks operators, with bars to one scale', async () => {
    const page = await openPlayground(site, 'csv/inventory');
    const [ledger, queue] = await page.locator('.operators li').all();
    expect(await ledger.textContent()).toMatch(/^ledger-operator.*CPU \d+m of 810m−\d+m/);
    const widthOf = async (row) => (await row.locator('.reserved').first().boundingBox()).width;
    expect((await widthOf(queue)) / (await widthOf(ledger))).toBeCloseTo(500 / 810, 1);
  });

  test('the order form offers what is left, and ends in an instance that is valid', async () => {
    const page = await openPlayground(site, 'memcached/options');
    const offered = (label) =>
      page
        .getByLabel(label, { exact: true })
        .locator('option')
        .allTextContents()
        .then((all) => all.slice(1));
    async function pick(label, value) {
      await page.getByLabel(label, { exact: true }).focus();
      await page.getByLabel(label, { exact: true }).selectOption(value);
      expect(await answered(page)).toBe('OK');
    }
    expect(await offered('Guaranteed share of each core')).toEqual(['10%', '25%', '50%']);
    await pick('CPU cores', '4');
    expect(await page.locator(':focus').getAttribute('id')).toBe('order-standard-cores');
    expect(await offered('Guaranteed share of each core')).toEqual(['50%', '100%']);
    await pick('Memory', '8Gi');
    expect(await offered('CPU cores')).toEqual(['3', '4', '5', '6', '7', '8']);
    await pick('Type', 'Group');
    await pick('Topology', 'TransZonal');
    expect(await offered('Pods in the group')).toEqual(['1', '2', '3']);
    await pick('Pods in the group', '3');
    await page.getByLabel('Instance name', { exact: true }).fill('Not a name');
    expect(await page.locator('.order-manifest').textContent()).toMatch(/^The name /);
    await page.getByLabel('Instance name', { exact: true }).fill('carts');

    const ordered = await download(page, 'carts.yaml');
    expect(parse(ordered).spec).toMatchObject({
      group: { size: 3 },
      instance: { cpu: { cores: 4 }, memory: { size: '8Gi' } },
    });
    const body = `${example('memcached/class.yaml')}---\n${ordered}`;
    const report = await (await fetch(`${site.url}/v1/memcached/validate`, { method: 'POST', body })).json();
    expect(report.results).toMatchObject([{ deployable: true }]);
  });
}
