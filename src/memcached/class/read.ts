import { z } from 'zod';
import { watchingErrors } from '../../core/findings.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { manifestSchema, readManifest } from '../../manifests/index.js';
import { withoutNulls } from '../values.js';
import { compileRules } from './cel.js';
import { checkPolicies, checkRules, checkTopology } from './checks.js';
import { classOf, classSpecSchema, type MemcachedClass } from './schema.js';

const classSchema = manifestSchema({ spec: z.preprocess(withoutNulls, classSpecSchema) });

/** A class, or the first of its errors. */
export type ClassReading = { found: MemcachedClass; error?: undefined } | { found?: undefined; error: string };

function partOf<Part>(field: Field, schema: z.ZodType<Part>): Part | undefined {
  return schema.safeParse(withoutNulls(field.value)).data;
}

export function readClass(manifest: Manifest, { budget, findings }: RequestState): ClassReading {
  let error: string | undefined;
  const watched = watchingErrors(findings, (message) => {
    error ??= message;
  });
  const state = { budget, findings: watched };
  const spec = readManifest(manifest, classSchema, state).data?.spec;

  const { shape } = classSpecSchema;
  const at = (name: keyof typeof shape): Field => manifest.root.at('spec', name);
  const policies = spec?.sizingPolicies ?? partOf(at('sizingPolicies'), shape.sizingPolicies);
  const topology = spec?.topology ?? partOf(at('topology'), shape.topology);
  const validations = spec?.validations ?? partOf(at('validations'), shape.validations);
  const rules = compileRules(validations, !manifest.fromContext, budget);
  if (policies) checkPolicies(policies, at('sizingPolicies'), state);
  if (topology) checkTopology(topology, at('topology'), state);
  checkRules(rules, at('validations'), state);

  if (spec && error === undefined) return { found: classOf(manifest.name, spec, rules) };
  return { error: error ?? 'The class is malformed.' };
}
