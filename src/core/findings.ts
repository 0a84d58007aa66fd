import { toPointer } from '../kube/pointer.js';
import type { LazyFix } from './fix.js';
import { MAX_FINDINGS } from './limits.js';
import type { Field, Manifest } from './manifest.js';
import type { Rule } from './rule.js';
import type { Finding, FindingFix, Location, Severity, Summary } from './wire.js';
import { clip } from './words.js';

export const IGNORE_ANNOTATION = 'lotse/ignore';
const MAX_MESSAGE_LENGTH = 4096;
const MAX_POINTER_LENGTH = 2048;

export interface Observation {
  message: string;
  /** The rule's remedy stands in when there is none. */
  hint?: string;
  /** Gives the finding its resource, pointer and location. */
  at?: Field;
  /** For text that gave no field, such as a syntax error. It beats the location of `at`. */
  location?: Location;
  scope?: string;
  /** A warning that is to be expected here. Text folds it, as it does notes. */
  routine?: boolean;
  /** Its rule must declare `fix`. */
  fix?: LazyFix;
}

export interface FindingSink {
  add(rule: Rule, observation: Observation): void;
  /** Told of each manifest that is checked, so that one with no finding can be told from one that nobody read. */
  markChecked?(manifest: Manifest, pending?: boolean): void;
}

/** Passes everything on, and shows `onError` each error first. */
export function watchingErrors(sink: FindingSink, onError: (message: string) => void): FindingSink {
  return {
    add(rule, observation) {
      if (rule.severity === 'error') onError(observation.message);
      sink.add(rule, observation);
    },
    markChecked: (manifest, pending) => sink.markChecked?.(manifest, pending),
  };
}

export const discardFindings: FindingSink = { add: () => {} };

/** For reading a manifest whose faults are not this request's concern. */
export function quietly<State extends { readonly findings: FindingSink }>(state: State): State {
  return { ...state, findings: discardFindings };
}

/** Counts every finding of a request, and keeps only as many as can be returned. */
export class Findings implements FindingSink {
  readonly summary: Summary = { error: 0, warning: 0, note: 0 };
  /** Filled where the request asks for fixes. */
  readonly confirmedFixes = new Map<LazyFix | undefined, FindingFix>();

  private readonly kept: Record<Severity, [Rule, Observation][]> = { error: [], warning: [], note: [] };
  private readonly ignoredByAnnotation = new Map<Manifest, Set<string>>();
  private wanted = 0;

  constructor(
    private readonly ignoredRules: ReadonlySet<string> = new Set(),
    private readonly annotationsKeepErrors = false,
  ) {}

  add(rule: Rule, observation: Observation): void {
    if (!this.count(rule, observation)) return;
    this.wanted += 1;
    const kept = this.kept[rule.severity];
    if (kept.length < MAX_FINDINGS) kept.push([rule, observation]);
  }

  /** Counts a finding without showing it, and tells whether it counted. */
  count(rule: Rule, observation: Observation): boolean {
    if (this.ignores(rule, observation.at?.manifest)) return false;
    this.summary[rule.severity] += 1;
    return true;
  }

  ignores(rule: Rule, subject: Manifest | undefined): boolean {
    if (this.ignoredRules.has(rule.id)) return true;
    if (this.annotationsKeepErrors && rule.severity === 'error') return false;
    for (let manifest = subject; manifest; manifest = manifest.host) {
      if (this.annotatedRules(manifest).has(rule.id)) return true;
    }
    return false;
  }

  /** An empty list that ignores the same findings. */
  fresh(): Findings {
    return new Findings(this.ignoredRules, this.annotationsKeepErrors);
  }

  get truncated(): boolean {
    return this.wanted > MAX_FINDINGS;
  }

  list(): Finding[] {
    const { error, warning, note } = this.kept;
    const listed = [...error, ...warning, ...note].slice(0, MAX_FINDINGS);
    return listed.map(([rule, seen]) => toFinding(rule, seen, this.confirmedFixes.get(seen.fix)));
  }

  private annotatedRules(manifest: Manifest): Set<string> {
    let ids = this.ignoredByAnnotation.get(manifest);
    if (!ids) {
      const { value } = manifest.root.at('metadata', 'annotations', IGNORE_ANNOTATION);
      ids = typeof value === 'string' ? new Set(value.split(',').map((id) => id.trim())) : NO_RULES;
      this.ignoredByAnnotation.set(manifest, ids);
    }
    return ids;
  }
}

const NO_RULES = new Set<string>();

/** One huge key would be repeated in every finding below it, so the pointer ends above it. */
export function pointerTo(field: Field): string {
  const path = field.path();
  let length = 0;
  const firstTooFar = path.findIndex((key) => {
    length += 1 + String(key).length;
    return length > MAX_POINTER_LENGTH;
  });
  return toPointer(firstTooFar === -1 ? path : path.slice(0, firstTooFar));
}

function toFinding(rule: Rule, observation: Observation, fix: FindingFix | undefined): Finding {
  const { message, hint = rule.remedy, at, scope } = observation;
  const location = observation.location ?? at?.location();
  return {
    rule: rule.id,
    severity: rule.severity,
    message: clip(message, MAX_MESSAGE_LENGTH),
    hint: clip(hint, MAX_MESSAGE_LENGTH),
    ...(at?.manifest && { resource: at.manifest.resource, pointer: pointerTo(at) }),
    ...(location && { location }),
    ...(scope !== undefined && { scope }),
    ...(fix && { fix }),
    ...(observation.routine && { routine: true }),
  };
}
