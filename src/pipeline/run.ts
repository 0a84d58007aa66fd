import type { z } from 'zod';
import type { fileSchema, manifestsSchema } from '../core/file-options.js';
import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import type { Report } from '../core/wire.js';
import { quote } from '../core/words.js';
import { answer } from './answer.js';
import type { CommonOptions } from './load/options.js';
import { type KnownOperation, OPERATIONS } from './operations.js';

export type OperationId = KnownOperation['id'];
type OperationOf<Id extends OperationId> = Extract<KnownOperation, { id: Id }>;

/** The envelope of the HTTP route. */
export type RequestOf<Id extends OperationId> = z.input<OperationOf<Id>['options']> &
  Pick<CommonOptions, 'ignore' | 'filename' | 'redact'> & {
    manifests?: z.input<typeof manifestsSchema>;
    files?: z.input<typeof fileSchema>[];
  };

export type ReportOf<Id extends OperationId> = Report<z.output<OperationOf<Id>['result']>>;

/** Runs an operation with no server. Where HTTP gives a problem, it throws an error with the problem's fields. */
export function run<Id extends OperationId>(id: Id, request: RequestOf<Id>): ReportOf<Id> {
  const operation = OPERATIONS.find((each) => each.id === id);
  if (!operation) {
    const ids = OPERATIONS.map((each) => each.id);
    throw new Problem('not-found', `There is no operation ${quote(id)}. ${didYouMean(id, ids) ?? ids.join(', ')}`);
  }
  // The way through text makes a copy, and applies the same limits as over HTTP.
  const content = JSON.stringify({ ...request, manifests: request.manifests ?? [] });
  const { report } = answer(operation, { body: { content, unlocated: true } });
  return JSON.parse(JSON.stringify(report));
}
