import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { example, rowsOf } from '../support/texts.js';
import { answered, download, drop, editorText, openPlayground, paste, setOption } from '../support/visit.js';

const barsOf = (page, title) => rowsOf(page.locator('.bars tbody', { hasText: title })).then((rows) => rows.slice(1));

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function liesInAPolicy(page, point) {
  const { x, y } = await centreOf(page.locator(`.point.${point} circle`));
  const boxes = await Promise.all((await page.locator('.policy rect').all()).map((each) => each.boundingBox()));
  return boxes.some((box) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height);
}

export function testJobs(site) {
  test('a CSV has bars for now, patched and through the Subscription', async () => {
    const page = await openPlayground(site, 'csv/patch');
    expect(await barsOf(page, 'manager')).toEqual([
      ['now', '800m / no limit', '256Mi / 512Mi'],
      ['patched', '400m / no limit', '256Mi / 512Mi'],
      ['through the Subscription', '400m / no limit', 'none / no limit'],
    ]);
    const cpuOf = async (title) => (await barsOf(page, title)).map(([, cpu]) => cpu.split(' ')[0]);
    expect(await cpuOf('kube-rbac-proxy')).toEqual(['10m', '10m', '400m']);
    expect(await cpuOf('All pods')).toEqual(['810m', '410m', '800m']);

    const manager = page.locator('.bars tbody', { hasText: 'manager' });
    const widthOf = async (row) => (await manager.locator(`${row} .request`).first().boundingBox()).width;
    expect((await widthOf('.after')) / (await widthOf('.before'))).toBeCloseTo(0.5, 1);
    expect(JSON.parse(await download(page, 'csv-patch.json')).at(-1)).toMatchObject({ op: 'replace', value: '400m' });
  });

  test('the short form of an override draws the same bars', async () => {
    const page = await openPlayground(site, 'csv/patch');
    const expected = await rowsOf(page.locator('.bars'));
    await page.getByLabel('container', { exact: true }).selectOption('manager');
    await page.getByLabel('requests', { exact: true }).fill('cpu=400m');
    expect(await answered(page)).toBe('OK');
    expect(await rowsOf(page.locator('.bars'))).toEqual(expected);
  });

  test('one click patches a CSV and its Subscription', async () => {
    const page = await openPlayground(site, 'csv/patch', { expects: /status of 400/ });
    await drop(page, { 'csv.yaml': example('olm/operator.yaml'), 'sub.yaml': example('olm/subscription.yaml') });
    await setOption(page, 'overrides', '- {container: manager, requests: {cpu: 400m}}');
    const promised = (await barsOf(page, 'All pods'))[1].slice(1);
    await page.getByRole('button', { name: 'Apply to the editor' }).click();
    await page.getByText('already as wanted').waitFor();
    expect((await barsOf(page, 'All pods'))[0].slice(1)).toEqual(promised);
    await page.getByRole('button', { name: 'sub.yaml' }).click();
    expect(parse(await editorText(page)).spec.config.resources).toBeUndefined();
  });

  test('one click patches a K10', async () => {
    const page = await openPlayground(site, 'kasten/resources');
    await page.getByText('More options').click();
    await page.getByLabel('overrides', { exact: true }).fill('- {container: auth-svc, requests: {cpu: 123m}}');
    await answered(page);
    await page.getByRole('button', { name: 'Apply to the editor' }).click();
    expect(await page.locator('.bars tbody', { hasText: 'auth-svc' }).innerText()).toContain('123m');
  });

  test('a merged value names its layer and what it overrode', async () => {
    const page = await openPlayground(site, 'ssp/merge');
    const leaf = page.locator('.leaf', { hasText: 'replicaCount' });
    expect(await leaf.locator('.value').textContent()).toBe('2');
    expect(await leaf.locator('.origin').textContent()).toBe('3 ingress-system');
    expect(await leaf.locator('.overrode').allTextContents()).toEqual([
      'overrides 4 from 2 shop-traffic',
      'overrides 1 from 1 ingress',
    ]);
    const colours = await page
      .locator('.leaf .value')
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).color));
    expect(new Set(colours).size).toBe(3);
    expect(parse(await download(page, 'ingress-values.yaml')).controller).toMatchObject({
      replicaCount: 2,
      config: { 'use-gzip': 'true' },
    });
  });

  test('one click fixes an invalid Memcached, and undo takes it back', async () => {
    const page = await openPlayground(site, 'memcached/validate');
    expect(await answered(page)).toBe('Not OK');
    expect(await page.locator('.policy rect').count()).toBe(2);
    expect([await liesInAPolicy(page, 'instance'), await liesInAPolicy(page, 'suggestion')]).toEqual([false, true]);

    await page.getByRole('button', { name: 'Apply to the editor' }).click();
    expect(await answered(page)).toBe('OK');
    expect(await liesInAPolicy(page, 'instance')).toBe(true);
    const original = example('memcached/instance.yaml');
    expect(await editorText(page)).toBe(
      original.replace('3Gi', '2Gi').replace('512k', '512Ki').replace('    lockMemory: true\n', ''),
    );

    await page.keyboard.press('ControlOrMeta+z');
    expect(await answered(page)).toBe('Not OK');
    expect(await editorText(page)).toBe(original);
  });

  test('a class without an instance is drawn, and no other', async () => {
    const page = await openPlayground(site, 'memcached/validate');
    await drop(page, { 'mine.yaml': example('memcached/class.yaml') });
    expect(await answered(page)).toBe('OK');
    expect(await page.locator('.result h3').allTextContents()).toEqual(['MemcachedClass standard']);
    expect(await page.locator('.policy rect').count()).toBe(2);
  });

  test('a profile is a tree in which the denied object is marked, until its role is added', async () => {
    const page = await openPlayground(site, 'cluster-profiles/check');
    const platform = page.locator('.tree > ul > li', { hasText: 'profile=platform-edge' });
    expect(await platform.locator('li .node').allTextContents()).toEqual([
      'Secret edge-backupincorrect',
      'ConfigMap kazan/kazan-backup',
      'ServiceAccount kazan/kazan-backupdenied: no permission',
    ]);
    expect(parse(await download(page, 'missing-role.yaml')).rules[0].resources).toEqual(['serviceaccounts']);
    await page.getByRole('button', { name: 'Add to the editor' }).click();
    expect(await answered(page)).toBe('OK');
    expect(await page.locator('.node.denied').count()).toBe(0);
  });

  test('an object of a group that is not allowed is marked too', async () => {
    const page = await openPlayground(site, 'cluster-profiles/check');
    await paste(page, example('profiles/edge.yaml').replace('v1\n    kind: ServiceAccount', 'batch/v1\n    kind: Job'));
    await answered(page);
    expect(await page.locator('.node.denied').allTextContents()).toEqual([
      'Job cluster-name/cluster-name-backupdenied: API group',
    ]);
  });
}
