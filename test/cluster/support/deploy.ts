// What deploy/ installs, and a cluster that has every kind of Lotse's own.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import yaml from 'js-yaml';
import { OWN_KINDS } from '../../../src/pipeline/index.js';
import { SECRET } from '../../support/admission.js';
import { outputOf, runTool } from './tools.js';

/** Builds a kustomization like the one in the manual. */
export async function buildDeploy(...components: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'lotse-deploy-'));
  const within = (path) => relative(folder, resolve('deploy', path));
  const kustomization = {
    resources: [within('.'), 'secret.yaml'],
    components: components.map((name) => within(`components/${name}`)),
  };
  const metadata = { name: 'lotse-admission', namespace: 'lotse' };
  writeFileSync(join(folder, 'kustomization.yaml'), yaml.dump(kustomization));
  writeFileSync(
    join(folder, 'secret.yaml'),
    yaml.dump({ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { secret: SECRET } }),
  );
  try {
    return yaml.loadAll(outputOf(await runTool('kubectl', ['kustomize', folder])));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const listOf = (items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

function openCrd({ group, kind, versions: [name], namespaced }) {
  const plural = kind.toLowerCase().replace(/(s|ch)?$/, (end) => (end ? `${end}es` : 's'));
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      scope: namespaced ? 'Namespaced' : 'Cluster',
      versions: [{ name, served: true, storage: true, schema }],
    },
  };
}

/** The CSV's CRD is OLM's own. Those of the closed-source products are not published, so the rest take any field. */
export async function createOwnKinds(cluster) {
  await cluster.createCrds('operators.coreos.com_clusterserviceversions.yaml');
  const kinds = OWN_KINDS.filter(({ kind, group }) => kind !== 'ClusterServiceVersion' && group !== 'lotse');
  const crds = kinds.map(openCrd);
  outputOf(await cluster.kubectl(['create', '-f', '-'], { input: listOf(crds) }));
  await cluster.waitFor('the CRDs to be established', async () => {
    return (await cluster.kubectl(['wait', '--for=condition=Established', 'crd', '--all'])).status === 0;
  });
  return crds.map(({ metadata }) => metadata.name);
}
