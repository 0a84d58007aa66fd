import { type Block, qualifiedName, table } from '../core/view.js';
import type { JsonObject } from '../kube/json.js';
import { toYaml, toYamlStream } from '../manifests/index.js';
import { maskCredentials } from '../masking/index.js';
import { SIDES } from './platform-names.js';
import type { BuildResult, CheckResult } from './schemas.js';

function yamlBlock(title: string, text: string): Block {
  return { type: 'code', title, language: 'yaml', text };
}

function secretRows({ status }: CheckResult): string[][] {
  return status.extraManifestsStatus.manifestsStatus.flatMap((entry) =>
    SIDES.flatMap((side) =>
      (entry[`${side}ManifestsStatus`] ?? []).map((each) => [
        each.secretRef.name,
        each.status,
        side,
        entry.deployPhase,
      ]),
    ),
  );
}

/** It may end up in a chat or a build log, so credentials are masked. */
function viewProfile(result: CheckResult): Block[] {
  const { resource, ready, effectiveSpec, objects, missingRole } = result;
  const { customManifests: _shownAsTables, ...settings } = maskCredentials(effectiveSpec as JsonObject);
  const objectRows = objects.map((each) => [each.side, each.kind, qualifiedName(each), `${each.secret}/${each.key}`]);
  const manifests = objects.flatMap(({ manifest }) => (manifest ? maskCredentials(manifest as JsonObject) : []));
  return [
    { type: 'heading', title: ready ? 'Ready' : 'Not ready', subject: resource.name },
    ...table(['Secret', 'Status', 'Side', 'Phase'], secretRows(result)),
    ...table(['Side', 'Kind', 'Name', 'From'], objectRows),
    ...(missingRole ? [yamlBlock('Missing role', toYaml(missingRole))] : []),
    ...(Object.keys(settings).length > 0 ? [yamlBlock('Effective settings', toYaml(settings))] : []),
    ...(manifests.length > 0 ? [yamlBlock('Manifests', toYamlStream(manifests))] : []),
  ];
}

export function viewProfiles(results: CheckResult[]): Block[] {
  return results.flatMap(viewProfile);
}

export function viewBuild(results: BuildResult[]): Block[] {
  return results.flatMap(({ ready, manifests, missingRole }): Block[] => [
    { type: 'sentence', text: ready ? 'The profile would be ready.' : 'The profile would not be ready.' },
    yamlBlock('Manifests', toYamlStream(manifests)),
    ...(missingRole ? [yamlBlock('Missing role', toYaml(missingRole))] : []),
  ]);
}
