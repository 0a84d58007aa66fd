// The one way from a request to its answer: load, check, answer, conclude, mask. The caller renders it.

import type { Operation } from '../core/operation.js';
import { check } from './check/index.js';
import { type Answer, conclude } from './conclude.js';
import { inputFor, load } from './load/index.js';
import { type PipelineConfig, readRequest, type Submission } from './load/request.js';
import { mask } from './mask.js';

/** Throws a `Problem` when there can be no report. */
export function answer(operation: Operation, submission: Submission, config: PipelineConfig = {}): Answer {
  const request = readRequest(operation, submission, config);
  const loaded = load(request);
  const checked = check(loaded, request);

  const { sources, attachments, budget, options } = request;
  const state = { budget, findings: checked.verdicts.watching(request.findings) };
  const results = operation.run?.({ ...inputFor(loaded, undefined, state), sources, attachments }, options);

  return mask(conclude(request, checked, results), loaded, request);
}
