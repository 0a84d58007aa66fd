// Everything that can be said of a profile without its Secrets.

import { z } from 'zod';
import { quietly, watchingErrors } from '../core/findings.js';
import { unsafeFix } from '../core/fix.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { Input, RequestState } from '../core/operation.js';
import { listOf } from '../core/words.js';
import { isObject, type JsonObject, mapAt } from '../kube/json.js';
import { manifestSchema, readManifest } from '../manifests/index.js';
import { effectiveSpecOf } from './effective-spec.js';
import { type Entry, readEntries } from './entries.js';
import { DEFAULT_PROFILE, PROFILE, SYSTEM_NAMESPACE } from './platform-names.js';
import { profileRules } from './rules.js';
import { isInSystemNamespace } from './selection.js';
import { checkSettings, SETTINGS, type Setting, setsNothing } from './settings.js';

/** What the default profile hands down. */
export interface Defaults {
  readonly spec: JsonObject;
  readonly settings: ReadonlySet<Setting>;
}

interface SpecReading {
  readonly entries: readonly Entry[];
  readonly effectiveSpec: JsonObject;
  readonly hasErrors: boolean;
}

const profileSchema = manifestSchema({ spec: z.object({}).nullish() });

export function isDefaultProfile(profile: Manifest): boolean {
  return profile.name === DEFAULT_PROFILE && isInSystemNamespace(profile);
}

export function readDefaults(input: Input): Defaults | undefined {
  const profile = input.known.latest(PROFILE).find(isDefaultProfile);
  if (!profile) return undefined;
  const spec = profile.root.at('spec');
  const { customManifests: _notInherited, ...inherited } = mapAt(spec.value);
  return { spec: inherited, settings: checkSettings(spec, quietly(input)) };
}

function noteFallbacks(
  spec: Field,
  own: Set<Setting>,
  defaults: Defaults | undefined,
  { findings }: RequestState,
): void {
  const unset = SETTINGS.filter((setting) => !own.has(setting) && !defaults?.settings.has(setting));
  const fallbacks = unset.flatMap(({ fallback }) => fallback ?? []);
  if (fallbacks.length === 0) return;
  const reason = defaults ? 'With nothing else set' : 'Unless the default profile says otherwise';
  findings.add(profileRules['profile-fallback'], { message: `${reason}, ${listOf(fallbacks)}.`, at: spec });
}

function checkHeader(profile: Manifest, state: RequestState): void {
  readManifest(profile, profileSchema, state);
  if (!isInSystemNamespace(profile)) {
    const message = `The profile is not in ${SYSTEM_NAMESPACE}, where the platform looks for profiles.`;
    const at = profile.root.at('metadata', 'namespace');
    state.findings.add(profileRules['profile-wrong-namespace'], {
      message,
      at,
      fix: () => unsafeFix(`Put it in ${SYSTEM_NAMESPACE}`, { set: at, to: SYSTEM_NAMESPACE }),
    });
  }
  const spec = profile.root.at('spec');
  if (isObject(spec.value ?? {}) && setsNothing(spec.value) && !isDefaultProfile(profile)) {
    const message = 'The spec has no parameter, and needs at least one.';
    state.findings.add(profileRules['profile-empty'], { message, at: spec });
  }
}

export function readSpec(
  profile: Manifest,
  defaults: Defaults | undefined,
  { budget, findings }: RequestState,
): SpecReading {
  let hasErrors = false;
  const watched = watchingErrors(findings, () => {
    hasErrors = true;
  });
  const state = { budget, findings: watched };
  const spec = profile.root.at('spec');
  checkHeader(profile, state);
  const entries = readEntries(profile.root, state);
  const settings = checkSettings(spec, state);
  let effectiveSpec = mapAt(spec.value);
  if (!isDefaultProfile(profile)) {
    noteFallbacks(spec, settings, defaults, state);
    effectiveSpec = effectiveSpecOf(spec, defaults?.spec, state);
  }
  return { entries, effectiveSpec, hasErrors };
}
