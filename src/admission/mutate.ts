// The mutating webhook: what the site context wants of one object, as a JSON Patch.
import { z } from 'zod';
import type { Field, Source } from '../core/manifest.js';
import { defineOperation, type Mutation } from '../core/operation.js';
import { isObject, type JsonObject } from '../kube/json.js';
import { answer, DOMAINS } from '../pipeline/index.js';
import { type Response, type Review, type Webhook, warningOf } from './review.js';

/** It has no route. As an operation it gets the context, its scope, masks and a budget like any other. */
const MUTATION = defineOperation({
  id: 'mutation',
  path: '/v1/admission',
  summary: 'Patch an object on its way into the cluster',
  description: 'Asks each domain for its patch.',
  options: z.object({}),
  result: z.custom<Mutation>(),
  example: { files: [] },
  needs: [],
  run: (input) => DOMAINS.flatMap((domain) => domain.mutate?.(input) ?? []),
  view: () => [],
});

/** An object that is being created may leave its namespace to the request. */
function inNamespace(object: Field, namespace: string | undefined): Source {
  const metadata = object.at('metadata').value;
  if (namespace === undefined || !isObject(metadata) || metadata.namespace) return { field: object };
  const placed = { ...(object.value as JsonObject), metadata: { ...metadata, namespace } };
  return { content: JSON.stringify(placed), unlocated: true };
}

export function mutate({ object, namespace }: Review, webhook: Webhook): Response {
  if (!object) return { allowed: true };
  const parts = [{ name: 'manifests', source: inNamespace(object, namespace) }];
  const { results, findings } = answer(MUTATION, { query: webhook.query, parts }, webhook).report;
  const mutations = results as Mutation[];
  const patch = mutations.flatMap((each) => each.patch);
  const warnings = [
    ...mutations.flatMap((each) => each.warnings).map((message) => warningOf(message)),
    ...findings.map(({ message, rule }) => warningOf(message, rule)),
  ];
  // The patch holds only names of resources and quantities, which are ASCII.
  return {
    allowed: true,
    warnings,
    ...(patch.length > 0 && { patchType: 'JSONPatch', patch: btoa(JSON.stringify(patch)) }),
  };
}
