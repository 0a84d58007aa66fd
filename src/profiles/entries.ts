// Reads `spec.customManifests`.

import { z } from 'zod';
import type { Field } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { MAX_NAME_LENGTH } from '../kube/names.js';
import { fields, nameFix, readFields, reportInvalid, typeNameOf } from '../manifests/index.js';
import { KNOWN_PHASE, SIDES, type Side } from './platform-names.js';
import { profileRules } from './rules.js';
import { readLabelSelector, type SelectorField } from './selection.js';

export interface SideSelector extends SelectorField {
  readonly side: Side;
}

export interface Entry {
  readonly deployPhase: string;
  /** Client first. A side with no selector is left out. */
  readonly selectors: readonly SideSelector[];
}

const STEPS_PER_ENTRY = 50;

const entrySchema = fields({
  deployPhase: z.string().min(1).max(MAX_NAME_LENGTH),
  clientManifestsSelector: z.unknown().optional(),
  platformManifestsSelector: z.unknown().optional(),
});

function noteUnknownPhase(phase: string, at: Field, { findings, budget }: RequestState): void {
  findings.add(profileRules['profile-unknown-phase'], {
    message: `The deploy phase ${quote(phase)} is not known. Its manifests were checked all the same.`,
    hint: didYouMean(phase, [KNOWN_PHASE], budget),
    at,
    fix: () => nameFix(at, [KNOWN_PHASE]),
  });
}

function readEntry(field: Field, state: RequestState): Entry {
  state.budget.charge(STEPS_PER_ENTRY);
  const { data } = readFields(field, entrySchema, state);
  if (data && data.deployPhase !== KNOWN_PHASE) noteUnknownPhase(data.deployPhase, field.at('deployPhase'), state);
  const selectors = SIDES.flatMap((side) => {
    const selector = field.at(`${side}ManifestsSelector`);
    const isAbsent = selector.value === undefined || selector.value === null;
    return isAbsent ? [] : [{ side, ...readLabelSelector(selector, state) }];
  });
  if (selectors.length === 0 && isObject(field.value)) {
    state.findings.add(profileRules['profile-no-secrets'], {
      message: 'An entry of customManifests has no selector, so it picks no Secret.',
      hint: 'Add clientManifestsSelector or platformManifestsSelector.',
      at: field,
    });
  }
  return { deployPhase: data?.deployPhase ?? '', selectors };
}

/** A wrong entry does not cost the others their results. */
export function readEntries(profile: Field, state: RequestState): Entry[] {
  const list = profile.at('spec', 'customManifests');
  if (!Array.isArray(list.value ?? [])) reportInvalid(list, `must be a list, not ${typeNameOf(list.value)}`, state);
  return list.items().map((item) => readEntry(item, state));
}
