import { unsafeFix } from '../core/fix.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { Input, RequestState } from '../core/operation.js';
import { qualifiedName } from '../core/view.js';
import { quote } from '../core/words.js';
import { childOf, compareText, type Json, valueAt } from '../kube/json.js';
import { matchesSelector, readSelector, type Selector } from '../kube/selector.js';
import { reportInvalid, reportUnknown } from '../manifests/index.js';
import type { SideSelector } from './entries.js';
import { MANIFEST_LABEL, SECRET, SYSTEM_NAMESPACE } from './platform-names.js';
import { profileRules } from './rules.js';

export function labelsOf(manifest: Manifest): Json | undefined {
  return valueAt(manifest.value, ['metadata', 'labels']);
}

export function isInSystemNamespace({ namespace = SYSTEM_NAMESPACE }: Manifest): boolean {
  return namespace === SYSTEM_NAMESPACE;
}

/** The platform looks at no other Secret, whatever the selector says. */
function holdsManifests(secret: Manifest): boolean {
  return isInSystemNamespace(secret) && childOf(labelsOf(secret), MANIFEST_LABEL) !== undefined;
}

function isBroad(selector: Selector): boolean {
  return selector.every(({ key, operator }) => key === MANIFEST_LABEL && operator !== 'DoesNotExist');
}

/** Applies selectors to the known Secrets, and warns of those that they pick in vain. */
export class SecretPicker {
  private readonly byName: readonly { secret: Manifest; labels: Json | undefined }[];
  private readonly ignored = new Set<Manifest>();

  constructor(private readonly input: Input) {
    this.byName = input.known
      .latest(SECRET)
      .map((secret) => ({ secret, labels: labelsOf(secret) }))
      .sort((left, right) => compareText(left.secret.name, right.secret.name));
  }

  /** In order of name. */
  pick({ side, selector, field }: SideSelector): Manifest[] {
    if (!selector) return [];
    const { budget, findings } = this.input;
    const picked: Manifest[] = [];
    for (const { secret, labels } of this.byName) {
      if (!matchesSelector(selector, labels, budget)) continue;
      if (holdsManifests(secret)) picked.push(secret);
      // An empty selector matches every unrelated Secret of the site, and the request touches none of those.
      else if (selector.length > 0 || !secret.fromContext) this.warnIgnored(secret);
    }
    if (isBroad(selector)) {
      const message = `The ${side} selector asks for no label but ${MANIFEST_LABEL}, so it picks other profiles' Secrets too.`;
      findings.add(profileRules['profile-broad-selector'], { message, at: field });
    }
    if (picked.length === 0) {
      findings.add(profileRules['profile-no-secrets'], { message: `The ${side} selector picks no Secret.`, at: field });
    }
    return picked;
  }

  private warnIgnored(secret: Manifest): void {
    if (this.ignored.has(secret)) return;
    this.ignored.add(secret);
    const [reason, hint, key] = isInSystemNamespace(secret)
      ? [`it lacks the label ${MANIFEST_LABEL}`, `Add the label ${MANIFEST_LABEL}, with any value.`, 'labels']
      : [`it is not in ${SYSTEM_NAMESPACE}`, undefined, 'namespace'];
    const field = secret.root.at('metadata', key);
    this.input.findings.add(profileRules['profile-secret-ignored'], {
      message: `Secret ${quote(qualifiedName(secret))} matches a profile's selector, but is not used: ${reason}.`,
      hint,
      at: field,
      fix: () =>
        key === 'labels'
          ? unsafeFix(`Add the label ${MANIFEST_LABEL}`, { set: field.at(MANIFEST_LABEL), to: 'profile' })
          : unsafeFix(`Put it in ${SYSTEM_NAMESPACE}`, { set: field, to: SYSTEM_NAMESPACE }),
    });
  }
}

export interface SelectorField {
  readonly field: Field;
  /** Undefined when it is invalid. */
  readonly selector: Selector | undefined;
}

/** Reads a label selector, and reports its wrong and unknown fields. */
export function readLabelSelector(field: Field, state: RequestState): SelectorField {
  const { selector, faults, unknownFields } = readSelector(field.value ?? {});
  state.budget.charge(1 + (selector?.length ?? 0) + 10 * faults.length);
  for (const { path, message } of faults) reportInvalid(field.at(...path), message, state);
  for (const { path, known } of unknownFields) reportUnknown(field.at(...path), known, state);
  return { field, selector };
}
