import type { CheckedManifest, Domain, Input } from '../core/operation.js';
import { judgeWorkerManifests, reportUnusedSpecs } from './action-pod-specs.js';
import { readK10 } from './k10.js';
import { ACTION_POD_SPEC, BINDING, K10 } from './kinds.js';

import { kastenResources } from './resources.js';
import { kastenRules } from './rules.js';

const KINDS = [K10, ACTION_POD_SPEC, BINDING];

function* checkKasten(input: Input): Generator<CheckedManifest> {
  for (const manifest of input.manifests.ofKind(K10)) readK10(manifest, input);
  judgeWorkerManifests(input);
  for (const manifest of input.known.latest(K10)) reportUnusedSpecs(manifest, input);
  for (const manifest of input.manifests.ofKinds(KINDS)) yield { manifest };
}

export const kasten = {
  kinds: KINDS,
  rules: kastenRules,
  operations: [kastenResources],
  check: checkKasten,
} as const satisfies Domain;
