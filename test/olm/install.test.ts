// The rules behind the tables of real-olm.test.ts, on inputs that the tables lack.
import { describe, expect, test } from 'vitest';
import { apiWith, ask, findingsOf, lineOf, rulesOf } from '../support/api.js';
import { manifest, yamlOf } from '../support/manifests.js';
import {
  BUNDLE,
  container,
  csv,
  deployment,
  INSPECT,
  managerCsv,
  operatorGroup,
  PATCH,
  sidecarCsv,
  subscription,
  withSpec,
} from './builders.js';

const POD = '/spec/install/spec/deployments/0/spec/template/spec';
const errorsOf = async (input, api = { ask }) =>
  (await api.ask('/v1/check', input)).findings
    .filter(({ severity }) => severity === 'error')
    .map(({ rule, pointer }) => [rule, pointer]);
const siteWith = (...manifests) =>
  apiWith({ env: { LOTSE_PUBLIC: 'true' }, context: [{ name: 'site.yaml', content: yamlOf(...manifests) }] });
const mount = (name, mountPath = `/${name}`) => ({ name, mountPath });
const volume = (name) => ({ name, emptyDir: {} });
const mounting = (mounts, volumes) =>
  csv([deployment('ledger', [container('manager', undefined, { volumeMounts: mounts })], { volumes })]);
const modes = (...types) => ({ installModes: types.map((type) => ({ type, supported: true })) });
const hook = (rest = {}) => ({
  type: 'ValidatingAdmissionWebhook',
  generateName: 'check.ledger.example.com',
  deploymentName: 'ledger',
  sideEffects: 'None',
  admissionReviewVersions: ['v1'],
  ...rest,
});

describe('Deployments', () => {
  test("a config's fault is told once, at its line, and is a warning beside a patch or a policy", async () => {
    const text = yamlOf(sidecarCsv(), subscription({ volumeMounts: [mount('missing')] }));
    const at = { pointer: '/spec/config/volumeMounts/0/name', location: { line: lineOf(text, 'name: missing') } };
    expect((await ask('/v1/check', text)).findings).toMatchObject([{ rule: 'invalid-field', ...at }]);
    for (const path of [PATCH, INSPECT, '/v1/csv/policy?engine=native&container=manager&requests=cpu=1']) {
      const report = await ask(path, text);
      expect([report.ok, findingsOf(report, 'subscription-config-refused')]).toMatchObject([true, [at]]);
    }
  });

  test('a clash in a field of the CSV is laid to the config that causes it', async () => {
    const found = mounting([mount('a'), mount('b')], [volume('a'), volume('b')]);
    const moved = subscription({ volumeMounts: [mount('a', '/b')] });
    const expected = [['invalid-field', '/spec/config/volumeMounts']];
    expect(await errorsOf([found, moved])).toEqual(expected);
    expect(await errorsOf(moved, siteWith(found))).toEqual(expected);
  });

  test("a CSV's mount may rely on the config's volume, or on OLM's certificate", async () => {
    const found = mounting([mount('webhook-cert')]);
    expect(await errorsOf(found)).toEqual([['invalid-field', `${POD}/containers/0/volumeMounts/0/name`]]);
    expect(await errorsOf([found, subscription({ volumes: [volume('webhook-cert')] })])).toEqual([]);
    expect(await errorsOf(withSpec(found, { webhookdefinitions: [hook()] }))).toEqual([]);
  });

  test('without its CSV, a config is held to what no CSV could mend', async () => {
    const open = {
      volumeMounts: [mount('a')],
      volumes: [volume('b'), volume('b')],
      env: [{ name: 'A' }, { name: 'A' }],
    };
    expect(await errorsOf(subscription(open))).toEqual([]);
    expect(await errorsOf(subscription({ tolerations: [{ key: 'a', effect: 'Never' }] }))).toEqual([
      ['invalid-field', '/spec/config/tolerations/0/effect'],
    ]);
  });

  test("no finding quotes a variable of the site's Subscription", async () => {
    const env = [{ name: 'A', value: 'hunter2', valueFrom: { secretKeyRef: { name: 'a', key: 'b' } } }];
    const report = await siteWith(subscription({ env })).ask('/v1/check', sidecarCsv());
    expect([report.ok, JSON.stringify(report).includes('hunter2')]).toEqual([false, false]);
  });
});

describe('CSVs', () => {
  const HOOK = '/spec/webhookdefinitions/0';
  const conversion = (conversionCRDs) => ({
    webhookdefinitions: [hook({ type: 'ConversionWebhook', conversionCRDs })],
  });

  test.each([
    [{ version: 'v01.2' }, []],
    [{ version: '1.2.3-rc.1+build.5' }, []],
    [{ version: '1.2-rc1' }, ['/spec/version']],
    [{ version: '1.2.3.4' }, ['/spec/version']],
    [{ version: '1.2.3-01' }, ['/spec/version']],
    [{ minKubeVersion: '1.25.0-0' }, []],
    [{ installModes: [{ type: 'OwnNamespace', supported: false }] }, ['/spec/installModes']],
    [{ webhookdefinitions: [hook({ sideEffects: 'Some' })] }, [`${HOOK}/sideEffects`]],
    [{ webhookdefinitions: [hook({ timeoutSeconds: 31 })] }, [`${HOOK}/timeoutSeconds`]],
    [{ webhookdefinitions: [hook({ webhookPath: 'check' })] }, [`${HOOK}/webhookPath`]],
    [{ webhookdefinitions: [hook({ generateName: `${'a'.repeat(60)}.example.com` })] }, [`${HOOK}/generateName`]],
    [{ webhookdefinitions: [hook({ targetPort: 443 }), hook({ generateName: 'b.example.com' })] }, []],
    [
      { webhookdefinitions: [hook({ targetPort: 9443 }), hook({ generateName: 'b.example.com' })] },
      ['/spec/webhookdefinitions/1/targetPort'],
    ],
    [conversion([]), [`${HOOK}/conversionCRDs`]],
    [conversion(['books.example.com']), [`${HOOK}/conversionCRDs/0`]],
  ])('%j', async (spec, pointers) => {
    expect(await errorsOf(withSpec(managerCsv(), spec))).toEqual(
      pointers.map((pointer) => ['csv-install-fails', pointer]),
    );
  });

  test("a bundle is not held to the site's CRD, which it will replace", async () => {
    const name = 'books.example.com';
    const site = siteWith(
      manifest(
        'apiextensions.k8s.io/v1',
        'CustomResourceDefinition',
        { name },
        { spec: { versions: [{ name: 'v1', served: true }] } },
      ),
    );
    const owning = (metadata) =>
      withSpec(sidecarCsv(metadata), { customresourcedefinitions: { owned: [{ name, kind: 'Book', version: 'v2' }] } });
    expect(await errorsOf(owning(BUNDLE), site)).toEqual([]);
    expect(await errorsOf(owning({}), site)).toEqual([
      ['csv-install-fails', '/spec/customresourcedefinitions/owned/0/version'],
    ]);
  });
});

describe('OperatorGroups', () => {
  const selector = { matchLabels: { team: 'a' } };

  test.each([
    [{}, ['AllNamespaces'], true],
    [{ selector: {} }, ['OwnNamespace'], false],
    [{ targetNamespaces: ['ops'] }, ['OwnNamespace'], true],
    [{ targetNamespaces: ['shop'] }, ['OwnNamespace', 'MultiNamespace'], false],
    [{ targetNamespaces: ['shop', 'team'] }, ['MultiNamespace'], true],
    [{ selector }, ['SingleNamespace'], true],
    [{ selector }, ['AllNamespaces'], false],
  ])('%j with %j', async (spec, supported, fits) => {
    const input = [operatorGroup(spec), subscription(), withSpec(sidecarCsv(BUNDLE), modes(...supported))];
    expect(await errorsOf(input)).toEqual(fits ? [] : [['csv-install-mode-unsupported', '/spec/installModes']]);
  });

  test("a new group is held against the site's group and operators", async () => {
    const site = siteWith(operatorGroup({ targetNamespaces: ['ops'] }), withSpec(sidecarCsv(), modes('OwnNamespace')));
    expect(await errorsOf(operatorGroup({}), site)).toEqual([
      ['csv-install-mode-unsupported', '/spec/targetNamespaces'],
    ]);
    expect(await errorsOf(operatorGroup({}, 'second'), site)).toEqual([['operator-group-conflict', '/metadata/name']]);
  });
});

test.each([
  [{ sourceType: 'grpc', image: 'example.com/index:1' }, 'valid', []],
  [{ sourceType: 'grpc' }, 'invalid', ['invalid-field']],
  [{ sourceType: 'image', image: 'example.com/index:1' }, 'invalid', ['invalid-field']],
])('the CatalogSource %j is %s', async (spec, verdict, rules) => {
  const report = await ask(
    '/v1/check',
    manifest('operators.coreos.com/v1alpha1', 'CatalogSource', { name: 'index', namespace: 'olm' }, { spec }),
  );
  expect([report.results[0].verdict, rulesOf(report)]).toEqual([verdict, rules]);
});
