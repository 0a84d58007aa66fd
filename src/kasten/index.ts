import type { CheckedManifest, Domain, Input } from '../core/operation.js';
import { ACTION_POD_SPEC, BINDING, checkWorkerManifests, reportUnusedSpecs } from './action-pod-specs.js';
import { K10, readK10 } from './k10.js';
import { kastenResources } from './operation.js';
import { kastenRules } from './rules.js';

const KINDS = [K10, ACTION_POD_SPEC, BINDING];

function* checkKasten(input: Input): Generator<CheckedManifest> {
  for (const manifest of input.manifests.ofKind(K10)) readK10(manifest, input);
  checkWorkerManifests(input);
  for (const manifest of input.known.latest(K10)) reportUnusedSpecs(manifest, input);
  for (const manifest of input.manifests.ofKinds(KINDS)) yield { manifest };
}

export const kasten = {
  kinds: KINDS,
  rules: kastenRules,
  operations: [kastenResources],
  check: checkKasten,
} as const satisfies Domain;
