// A profile's spec over that of the default profile.

import type { Field } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { childOf, isObject, type Json, type JsonObject, mapAt, setKey } from '../kube/json.js';
import { dottedPath, keyFix } from '../manifests/index.js';
import { DEFAULT_PROFILE } from './platform-names.js';
import { profileRules } from './rules.js';
import { isUnset, settingOf } from './settings.js';

const OVERRIDE_SECTION = /kubelet|kubeadm|cluster[-_]?api/i;
const STEPS_PER_KEY = 8;

interface Merge extends RequestState {
  readonly hasDefaultProfile: boolean;
  /** Under a key that names Kubelet, Kubeadm or Cluster API. */
  readonly isOverride: boolean;
}

function warnIgnored(key: string, field: Field, defaults: JsonObject, { findings, budget }: RequestState): void {
  const path = field.path();
  budget.charge(path.length);
  findings.add(profileRules['profile-override-ignored'], {
    message: `${dottedPath(path)} is ignored, since ${DEFAULT_PROFILE} has no such parameter.`,
    hint: budget.optional(() => didYouMean(key, Object.keys(defaults), budget)),
    at: field,
    fix: () => keyFix(field, Object.keys(defaults), budget),
  });
}

function noteUnchecked(field: Field, reason: string, { findings }: RequestState, hint?: string): void {
  const message = `Which parameters of ${dottedPath(field.path())} take effect was not checked, since ${reason}.`;
  findings.add(profileRules['profile-overrides-unchecked'], { message, hint, at: field });
}

function mergeSection(section: Field, inherited: Json | undefined, merge: Merge): Json | undefined {
  const { value } = section;
  if (!isObject(value)) {
    const isYamlText = typeof value === 'string' && /:\s/.test(value);
    const hint = `Compare them with those of ${DEFAULT_PROFILE}.`;
    if (isYamlText) noteUnchecked(section, 'they are written as text', merge, hint);
    return value;
  }
  if (!merge.hasDefaultProfile) {
    if (!isUnset(value)) noteUnchecked(section, `${DEFAULT_PROFILE} was not sent`, merge);
    return value;
  }
  const merged = mergeMap(section, mapAt(inherited), { ...merge, isOverride: true });
  return isObject(inherited) ? merged : inherited;
}

function mergeValue(key: string, field: Field, inherited: Json | undefined, merge: Merge): Json | undefined {
  const { value } = field;
  const isLeftOpen = value === null || (settingOf(key) !== undefined && isUnset(value));
  if (isLeftOpen && inherited !== undefined) return inherited;
  if (!merge.isOverride && OVERRIDE_SECTION.test(key)) return mergeSection(field, inherited, merge);
  if (!isObject(value)) return value;
  if (isObject(inherited)) return mergeMap(field, inherited, merge);
  return merge.isOverride ? value : mergeMap(field, {}, merge);
}

function mergeMap(map: Field, defaults: JsonObject, merge: Merge): JsonObject {
  const entries = map.entries();
  merge.budget.charge(STEPS_PER_KEY * (Object.keys(defaults).length + entries.length));
  const merged = { ...defaults };
  for (const [key, field] of entries) {
    const inherited = childOf(defaults, key);
    if (merge.isOverride && inherited === undefined) {
      warnIgnored(key, field, defaults, merge);
      continue;
    }
    const value = mergeValue(key, field, inherited, merge);
    if (value !== undefined) setKey(merged, key, value);
  }
  return merged;
}

/** Maps are merged, and lists replaced. `defaults` is undefined when the default profile is not known. */
export function effectiveSpecOf(spec: Field, defaults: JsonObject | undefined, state: RequestState): JsonObject {
  const { budget, findings } = state;
  const merge = { budget, findings, hasDefaultProfile: defaults !== undefined, isOverride: false };
  return mergeMap(spec, defaults ?? {}, merge);
}
