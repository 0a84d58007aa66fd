// The one way from a request to its answer: load, check, fix, answer, conclude, mask. The caller renders it.

import type { Operation } from '../core/operation.js';
import { check } from './check/index.js';
import { watchingStatus } from './check/status.js';
import { type Answer, conclude } from './conclude.js';
import { fix, withTexts } from './fix/index.js';
import { inputFor, type Loaded, load } from './load/index.js';
import { type ParsedRequest, type PipelineConfig, readRequest, type Submission } from './load/request.js';
import { mask } from './mask.js';
import { respondAndTryScopes } from './scopes.js';

function respond(request: ParsedRequest, loaded: Loaded): Answer {
  const { checked, fixedFiles } = fix(check(loaded, request), request);

  const { operation, sources, budget, options } = request;
  const state = { budget, findings: watchingStatus(checked.verdicts.watching(request.findings)) };
  const results = operation.run?.({ ...inputFor(loaded, undefined, state), sources, fixedFiles }, options);

  return conclude(request, checked, results);
}

/** Throws a `Problem` when there can be no report. */
export function answer(operation: Operation, submission: Submission, config: PipelineConfig = {}): Answer {
  const request = withTexts(readRequest(operation, submission, config));
  const loaded = load(request);
  return mask(respondAndTryScopes(request, loaded, respond), loaded, request);
}
