// Red Hat ACM's policies hold parts of objects: a cluster is asked to have these fields, whatever else it has.
import type { Budget } from '../../core/budget.js';
import type { Field, Manifest } from '../../core/manifest.js';
import { manifestsInside } from '../../manifests/index.js';
import { normalPath, segmentsOf } from './globs.js';
import type { RepositoryFile } from './repository.js';

const ACM_GROUP = 'policy.open-cluster-management.io';

function definitionsIn(policy: Field): Field[] {
  const spec = policy.at('spec');
  if (!String(policy.at('apiVersion').value).startsWith(`${ACM_GROUP}/`)) return [];
  const kind = policy.at('kind').value;
  if (kind === 'Policy')
    return spec
      .at('policy-templates')
      .items()
      .flatMap((each) => definitionsIn(each.at('objectDefinition')));
  if (kind !== 'ConfigurationPolicy') return [];
  // An object that must not exist may well be one that the cluster would refuse.
  const isWanted = (template: Field): boolean =>
    String(template.at('complianceType').value).toLowerCase() !== 'mustnothave';
  return spec
    .at('object-templates')
    .items()
    .filter(isWanted)
    .map((template) => template.at('objectDefinition'));
}

/** The `objectDefinition`s of a ConfigurationPolicy, or of those in a Policy. */
export function policyObjects(policy: Manifest, budget: Budget): Manifest[] {
  return policy.group === ACM_GROUP ? manifestsInside(definitionsIn(policy.root), budget) : [];
}

function inputPaths({ source, manifests }: RepositoryFile): string[] {
  return manifests
    .filter(({ group, kind }) => group === ACM_GROUP && kind === 'PolicyGenerator')
    .flatMap(({ root }) => root.at('policies').items())
    .flatMap((policy) => policy.at('manifests').items())
    .flatMap((entry) => entry.at('path').value ?? [])
    .map((path) => normalPath(`${source?.name}/../${path}`));
}

/** Marks the files and folders that a PolicyGenerator turns into policies. */
export function withPolicyInputs(files: readonly RepositoryFile[], budget: Budget): readonly RepositoryFile[] {
  const inputs = new Set(files.flatMap(inputPaths));
  if (inputs.size === 0) return files;
  return files.map((file) => {
    const segments = segmentsOf(file.source?.name ?? '');
    budget.charge(segments.length ** 2);
    const isInput = segments.some((_, index) => inputs.has(segments.slice(0, index + 1).join('/')));
    return isInput ? { ...file, role: 'partial' } : file;
  });
}
