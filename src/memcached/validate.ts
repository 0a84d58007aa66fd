import { z } from 'zod';
import { contextManifestOption, manifestsOption } from '../core/file-options.js';
import type { Manifest } from '../core/manifest.js';
import { defineOperation, type Input } from '../core/operation.js';
import { isObject } from '../kube/json.js';
import { adviserFor } from './advice.js';
import { type Assessment, assess } from './assess.js';
import { Classes } from './class/classes.js';
import { checkHistory } from './class/history.js';
import { effectiveOf } from './effective.js';
import { classNameOf } from './instance.js';
import { switchPatch } from './suggestion/patch.js';
import { type Condition, type Validation, validationSchema, viewValidations } from './validate-result.js';
import { MEMCACHED, MEMCACHED_CLASS } from './values.js';

/** A request with no instance of its own asks about those of the site context that it concerns. */
function instancesToJudge({ manifests, known }: Input, target: string | undefined): readonly Manifest[] {
  const sent = manifests.ofKind(MEMCACHED);
  if (sent.length > 0) return sent;
  const sentClasses = new Set(manifests.ofKind(MEMCACHED_CLASS).map(({ name }) => name));
  return known.latest(MEMCACHED).filter((each) => target !== undefined || sentClasses.has(classNameOf(each)));
}

function conditionOf({ verdict, errors, obstacle }: Assessment): Condition {
  const type = 'ConfigurationValid';
  if (verdict === 'valid') return { type, status: 'True' };
  if (verdict === 'pending') return { type, status: 'Unknown', message: obstacle };
  return { type, status: 'False', message: `ValidationError: ${errors[0]}` };
}

function* validateAll(input: Input, target: string | undefined): Generator<Validation> {
  const classes = new Classes(input);
  const instances = instancesToJudge(input, target);
  // With no instance to report it on, a misspelt class would pass in silence.
  if (target !== undefined && instances.length === 0) classes.requireKnown(target);
  checkHistory(input);
  const advise = adviserFor(classes, input.budget);

  for (const manifest of instances) {
    const className = target ?? classNameOf(manifest);
    const assessment = assess(manifest, className, classes, input);
    const { verdict, errors, instance, found } = assessment;
    input.findings.markChecked?.(manifest, verdict === 'pending');
    const spec = isObject(manifest.value.spec) ? manifest.value.spec : undefined;
    const advice = spec && advise(assessment, spec);
    const move = spec && target !== undefined ? switchPatch(spec, target) : undefined;
    const result: Validation = {
      resource: manifest.resource,
      class: className,
      verdict,
      deployable: verdict === 'valid' && errors.length === 0,
      messages: errors,
      conditions: [conditionOf(assessment)],
      effective: verdict === 'valid' && instance && found ? effectiveOf(instance, found, input.budget) : null,
      suggestedPatch: advice?.patch ? [...(move ?? []), ...advice.patch] : null,
      acceptedBy: advice?.acceptedBy ?? [],
    };
    yield move ? { ...result, switchPatch: move } : result;
  }
}

export const memcachedValidate = defineOperation({
  id: 'memcachedValidate',
  path: '/v1/memcached/validate',
  summary: 'Judge Memcached instances against their classes',
  description:
    "Takes Deckhouse's Memcached instances, their MemcachedClasses, or both. It runs the operator's four checks " +
    '(sizing, overrides, topology and CEL rules) and gives its exact messages. A valid instance comes with what ' +
    'would run; any other with a patch to the nearest deployable one, and the classes that would accept it. ' +
    "The module's `default` class is built in.",
  options: z.object({
    class: z
      .string()
      .min(1)
      .optional()
      .describe('Judge every instance against this class instead of its own, and add a `switchPatch` for each.'),
    previous: manifestsOption('The manifests as they were, to catch a changed class or a removed one that is in use.'),
    manifest: contextManifestOption,
  }),
  result: validationSchema,
  example: { files: ['memcached/class.yaml', 'memcached/instance.yaml'] },
  needs: [MEMCACHED, MEMCACHED_CLASS],
  selector: 'class',
  run: (input, options) => validateAll(input, options.class),
  view: viewValidations,
});
