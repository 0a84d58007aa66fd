// Asks the API server and the Kyverno CLI what policies in CEL do with a CSV.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import yaml from 'js-yaml';
import { CSV_RULE, changesOf, csvOf, kyvernoPolicyOf, nativeManifestsOf } from '../olm/simulate/cel-cases.js';
import { yamlOf } from '../support/manifests.js';
import { runTool } from './support/tools.js';

function create(cluster, manifest, query = '') {
  const { apiVersion, kind, metadata } = manifest;
  const plural = `${kind.toLowerCase().replace(/y$/, 'ie')}s`;
  const namespace = metadata.namespace ? `/namespaces/${metadata.namespace}` : '';
  return cluster.request(
    'POST',
    `/${apiVersion === 'v1' ? 'api' : 'apis'}/${apiVersion}${namespace}/${plural}${query}`,
    manifest,
  );
}

/** By title: the changes to the CSV, "refused" for a policy that is not valid, or "denied" for a CSV that is not let in. */
export async function askApiServer(cluster, cases) {
  const answers = {};
  for (const each of cases) {
    for (const manifest of nativeManifestsOf(each)) {
      if ((await create(cluster, manifest)).status !== 201) answers[each.title] = 'refused';
    }
  }
  async function ask(each) {
    const csv = csvOf(each);
    // A panic in the server drops the request.
    const reply = await create(cluster, csv, '?dryRun=All').catch(() => undefined);
    return reply?.status === 201 ? changesOf(csv, reply.body) : 'denied';
  }
  // Policies load a moment after they are stored, and parameters a moment after their first use.
  for (const title of [cases.at(-1).title, 'parameters by name']) {
    const probe = cases.find((each) => each.title === title);
    await cluster.waitFor(title, async () => (await ask(probe))[0]?.op !== undefined);
  }
  for (const each of cases) answers[each.title] ??= await ask(each);
  return answers;
}

/** The CLI runs these policies on built-in kinds only, so the CSV and the policy's match both become a ConfigMap. */
function relabelled(each) {
  const policy = kyvernoPolicyOf(each);
  const resourceRules = [{ ...CSV_RULE, apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'] }];
  const ownOnly = { name: 'own', expression: `object.metadata.namespace == "${each.name}"` };
  const matchConditions = [ownOnly, ...(policy.spec.matchConditions ?? [])];
  return {
    policy: { ...policy, spec: { ...policy.spec, matchConstraints: { resourceRules }, matchConditions } },
    csv: { ...csvOf(each), apiVersion: 'v1', kind: 'ConfigMap' },
  };
}

/** As `askApiServer`. A policy that is refused, or that crashes the CLI, spoils the answers of all the others. */
export async function askKyverno(cases) {
  const cwd = mkdtempSync(join(tmpdir(), 'lotse-kyverno-'));
  try {
    writeFileSync(join(cwd, 'policies.yaml'), yamlOf(...cases.map((each) => relabelled(each).policy)));
    writeFileSync(join(cwd, 'csvs.yaml'), yamlOf(...cases.map((each) => relabelled(each).csv)));
    const { stdout, stderr } = await runTool('kyverno', ['apply', 'policies.yaml', '--resource=csvs.yaml'], { cwd });
    function answerOf(each) {
      const { name } = each;
      if (stderr.includes('failed to compile policy')) return 'refused';
      if (stderr.startsWith('panic') || stdout.includes(`error while applying mutate policy ${name} ->`))
        return 'denied';
      if (stdout.includes(`skipped mutate policy ${name} -> resource ${name}/`)) return [];
      const [, printed] = new RegExp(`policy ${name} applied to ${name}/\\S+:\\n([^]*?)\\n---\\n`).exec(stdout);
      return changesOf(csvOf(each), yaml.load(printed));
    }
    return Object.fromEntries(cases.map((each) => [each.title, answerOf(each)]));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
