// The fixes that findings propose, as edits of the request's own texts.
import type { Budget } from '../../core/budget.js';
import type { Fix } from '../../core/fix.js';
import type { Field } from '../../core/manifest.js';
import { toPointer } from '../../kube/pointer.js';
import {
  changeInSource,
  type Edit,
  editsFor,
  type Origin,
  originsOf,
  pathInDocument,
  spanOf,
} from '../../manifests/index.js';
import type { FindingRecord } from '../check/finding-log.js';
import type { Revision } from './recheck.js';

const STEPS_PER_FIX = 100;
const CHARACTERS_PER_STEP = 256;
const MASK = /\[redacted\b/i;
/** A shorter credential may be part of an everyday word, so it counts only as a whole value. */
const TELLING_LENGTH = 8;
const LAST_INDEX = /\/(?:\d+|-)$/;

/** A fix that no check has confirmed yet. */
export interface Candidate {
  /** That of its first finding. */
  readonly fix: Fix;
  /** Several findings may propose the same changes. */
  readonly findings: FindingRecord[];
  readonly file: Origin;
  readonly edits: readonly Edit[];
  /** What it changes, as pointers that start at the file. */
  readonly places: readonly string[];
}

/** The same for each reading of a file's embedded YAML. */
function placeOf(field: Field): string {
  const { document, path } = pathInDocument(field);
  const host = originsOf(field).at(-1)?.host;
  return `${host ? placeOf(host) : ''}/${spanOf(document)?.start}${toPointer(path)}`;
}

/** Adding or removing an item moves the others, so it changes the whole list. */
function placesOf({ at, patch }: Edit): string[] {
  return patch.flatMap((step) =>
    [step.path, ...('from' in step ? [step.from] : [])].map(
      (pointer) => placeOf(at) + (step.op === 'replace' ? pointer : pointer.replace(LAST_INDEX, '')),
    ),
  );
}

/** As they would stand in JSON. None where rules get the site context masked, since they cannot copy one then. */
function contextCredentials({ site, redact }: Revision['request']): string[] {
  const credentials = site && !redact ? [...site.masked().credentials.values()].flat() : [];
  return credentials.map((each) =>
    each.length < TELLING_LENGTH ? JSON.stringify(each) : JSON.stringify(each).slice(1, -1),
  );
}

/** None changes the site context, copies one of its credentials, or writes a mask in place of a real value. */
export function candidatesFor(
  findings: readonly FindingRecord[],
  { request }: Revision,
  unsafe: boolean,
  budget: Budget,
): Candidate[] {
  const byFile = new Map<Origin, Map<string, Candidate>>();
  const credentials = contextCredentials(request);
  const sent = new Set(
    request.sources.map((source) => ('field' in source ? originsOf(source.field)[0]?.source : source)),
  );
  const isEditable = ({ source }: Origin): boolean => sent.has(source) && !source?.readOnly;
  for (const finding of findings) {
    const { rule, observation } = finding;
    if (!rule.fix || !observation.fix || !observation.at || observation.at.manifest?.fromContext) continue;
    budget.charge(STEPS_PER_FIX);
    const fix = observation.fix();
    const changes =
      fix && (fix.safe || unsafe) ? fix.changes.map((change) => changeInSource(change, request.budget)) : [];
    const edits = changes.every((change) => change !== undefined) ? editsFor(changes) : [];
    const [file, ...otherFiles] = new Set(edits.map(({ at }) => originsOf(at)[0]));
    if (!fix || !file || otherFiles.length > 0 || !isEditable(file)) continue;

    const places = edits.flatMap(placesOf);
    const identity = JSON.stringify([places, edits.map(({ patch }) => patch)]);
    budget.charge((1 + credentials.length) * Math.ceil(identity.length / CHARACTERS_PER_STEP));
    if (MASK.test(identity) || credentials.some((credential) => identity.includes(credential))) continue;
    const ofFile = byFile.get(file) ?? new Map<string, Candidate>();
    const candidate = ofFile.get(identity) ?? { fix, findings: [], file, edits, places };
    candidate.findings.push(finding);
    byFile.set(file, ofFile.set(identity, candidate));
  }
  return [...byFile.values()].flatMap((ofFile) => [...ofFile.values()]);
}

function placesAbove(place: string): string[] {
  return [...place.matchAll(/\//g)].map(({ index }) => place.slice(0, index));
}

/** Splits off the candidates that touch a value which an earlier one changes, or a value inside or around it. */
export function withoutOverlaps(candidates: readonly Candidate[]): { apart: Candidate[]; overlapping: Candidate[] } {
  const byFile = new Map<Origin, { changed: Set<string>; around: Set<string> }>();
  const [apart, overlapping]: [Candidate[], Candidate[]] = [[], []];
  for (const candidate of candidates) {
    const { file, places } = candidate;
    const { changed, around } = byFile.get(file) ?? { changed: new Set<string>(), around: new Set<string>() };
    byFile.set(file, { changed, around });
    const above = places.flatMap(placesAbove);
    if ([...places, ...above].some((place) => changed.has(place)) || places.some((place) => around.has(place))) {
      overlapping.push(candidate);
      continue;
    }
    apart.push(candidate);
    for (const place of places) changed.add(place);
    for (const place of above) around.add(place);
  }
  return { apart, overlapping };
}
