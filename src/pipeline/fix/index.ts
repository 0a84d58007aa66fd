// Between checking and answering: offers the findings' fixes, or applies them and checks again.
import { Budget } from '../../core/budget.js';
import { MAX_FINDINGS } from '../../core/limits.js';
import type { Source } from '../../core/manifest.js';
import type { FixedFile } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { severitySchema } from '../../core/wire.js';
import { indentationOf, patchFor, splicesOfEdits, toYaml, withByteOrderMark } from '../../manifests/index.js';
import type { Checked } from '../check/index.js';
import { shownFindings } from '../filters.js';
import type { ParsedRequest } from '../load/request.js';
import { repositoryRules } from '../rules.js';
import { type Candidate, candidatesFor, withoutOverlaps } from './candidates.js';
import { Confirmation } from './confirm.js';
import type { Revision } from './recheck.js';

/** A fix can bring up the next finding, as a renamed key does whose value is wrong. */
const MAX_ROUNDS = 10;
/** Few enough for the allowance, so that each request gets somewhere. */
const FINDINGS_PER_ROUND = 5000;
const ALLOWANCE_IN_REQUESTS = 2;

interface Fixed {
  /** Of the repaired files, where fixes were applied. */
  readonly checked: Checked;
  readonly fixedFiles?: readonly FixedFile[];
}

/** Fixes have an allowance of their own, so that they never cost a verdict. What is confirmed by then stays. */
function withinAllowance(request: ParsedRequest, work: (allowance: Budget) => boolean): void {
  const { limits } = request.budget;
  try {
    if (work(new Budget({ ...limits, steps: ALLOWANCE_IN_REQUESTS * limits.steps }))) return;
  } catch (error) {
    if (!(error instanceof Problem && error.code === 'limit-exceeded')) throw error;
  }
  const message = 'Some fixes were left out, to stay within the limit on work.';
  request.findings.add(repositoryRules['fixes-incomplete'], { message });
}

function offerFixes(base: Revision): void {
  const { confirmedFixes } = base.request.findings;

  function offer({ fix: { title, safe }, findings, file, edits }: Candidate, allowance: Budget): void {
    const indentation = allowance.once(file.positions, () => indentationOf(file.text));
    const splices = splicesOfEdits(edits, indentation, allowance);
    const replacements = splices.flatMap(({ start, end, text }) => {
      const location = file.locate(start, end);
      return location ? [{ location, text }] : [];
    });
    for (const { observation } of findings) {
      // One line of a base may stand at another place in each manifest that is built from it.
      const [manifest, changes = []] = [observation.at?.manifest, observation.fix?.()?.changes];
      const patch = manifest && changes.length > 0 && patchFor(manifest, changes, allowance);
      if (patch) confirmedFixes.set(observation.fix, { title, safe, patch, replacements });
    }
  }

  // No report shows more.
  const shown = shownFindings(base.checked, base.request);
  const errorsFirst = severitySchema.options.flatMap((each) => shown.filter(({ rule }) => rule.severity === each));
  withinAllowance(base.request, (allowance) => {
    let waiting = candidatesFor(errorsFirst.slice(0, MAX_FINDINGS), base, true, allowance);
    while (waiting.length > 0) {
      const { apart, overlapping } = withoutOverlaps(waiting);
      const confirmation = new Confirmation(base, allowance);
      confirmation.add(apart);
      for (const candidate of confirmation.accepted) offer(candidate, allowance);
      waiting = overlapping;
    }
    return true;
  });
}

/** Stops once some fixes hold. The others are proposed anew in the next round. */
function confirmSome(confirmation: Confirmation, base: Revision, unsafe: boolean, allowance: Budget): void {
  const findings = shownFindings(base.checked, base.request).filter(({ observation }) => observation.fix);
  for (let start = 0; start < findings.length; start += FINDINGS_PER_ROUND) {
    let waiting = candidatesFor(findings.slice(start, start + FINDINGS_PER_ROUND), base, unsafe, allowance);
    waiting.sort((left, right) => Number(right.fix.safe) - Number(left.fix.safe));
    while (waiting.length > 0) {
      const { apart, overlapping } = withoutOverlaps(waiting);
      confirmation.add(apart);
      if (confirmation.accepted.length > 0) return;
      waiting = overlapping;
    }
  }
}

function applyFixes(original: Revision): Fixed {
  const { sources, options } = original.request;
  const fixedBySource = sources.map((): FixedFile['fixed'] => []);
  let current = original;

  /** Tells whether it changed anything. */
  function round(allowance: Budget): boolean {
    const indexes = new Map<Source | undefined, number>(
      current.request.sources.map((source, index) => [source, index]),
    );
    const confirmation = new Confirmation(current, allowance);
    try {
      confirmSome(confirmation, current, options.unsafe === true, allowance);
    } finally {
      current = confirmation.result;
      for (const { file, findings, fix } of confirmation.accepted) {
        const fixed = fixedBySource[indexes.get(file.source) ?? -1];
        for (const rule of new Set(findings.map((each) => each.rule.id))) fixed?.push({ rule, title: fix.title });
      }
    }
    return confirmation.accepted.length > 0;
  }

  withinAllowance(original.request, (allowance) => {
    for (let count = 0; count < MAX_ROUNDS; count += 1) if (!round(allowance)) return true;
    return false;
  });
  const fixedFiles = sources.flatMap((source, index): FixedFile[] => {
    const [now, fixed = []] = [current.request.sources[index], fixedBySource[index]];
    if (!now || now === source || 'field' in source || 'field' in now) return [];
    return [{ source, ...withByteOrderMark(source, String(now.content)), fixed }];
  });
  return { checked: current.checked, fixedFiles };
}

/** An object in an envelope has no text to edit, so an operation that fixes files gets it as one. */
export function withTexts(request: ParsedRequest): ParsedRequest {
  if (!request.operation.fixes) return request;
  const sources = request.sources.map((source, index) =>
    'field' in source ? { name: `manifest-${index + 1}.yaml`, content: toYaml(source.field.value) } : source,
  );
  return { ...request, sources };
}

export function fix(checked: Checked, request: ParsedRequest): Fixed {
  const { operation, options, format } = request;
  if (operation.fixes) return applyFixes({ request, checked });
  const isAsked = format === 'sarif' || (Array.isArray(options.include) && options.include.includes('fixes'));
  if (isAsked && operation.loads === 'repository') offerFixes({ request, checked });
  return { checked };
}
