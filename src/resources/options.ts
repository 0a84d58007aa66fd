// The option `overrides`, and its short form for a query or a command line.
import { z } from 'zod';
import type { RequestState } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { clip, quote } from '../core/words.js';
import { dnsLabelFault, dnsSubdomainFault } from '../kube/names.js';
import type { Amount, Section } from '../kube/resources/block.js';
import { resize } from '../kube/resources/resize.js';
import { type TextValidator, textSchema } from '../manifests/index.js';
import { reportSuspicious, resourceRules } from './findings.js';
import { type Override, refuseConflict } from './overrides.js';
import { checkAmounts, entryFault, limitEntries } from './schema.js';

type Values = Record<string, Amount | null>;

const valuesSchema = z
  .unknown()
  .superRefine(checkAmounts)
  .meta({ type: 'object', additionalProperties: { type: ['string', 'number', 'null'] } }) as z.ZodType<Values, Values>;

/** A name in which `*` stands for any text. It goes into commands and policies, so it is held to the grammar. */
export function patternSchema(grammar: TextValidator): z.ZodString {
  return textSchema((pattern) => {
    const fault = grammar(pattern.replaceAll('*', 'x'));
    return fault && `${fault} ("*" stands for any text)`;
  });
}

const container = patternSchema(dnsLabelFault);
const deployment = patternSchema(dnsSubdomainFault);

export const overrideSchema = z
  .strictObject({
    container: container.describe('The name of a container or an init container. Takes `*`.'),
    deployment: deployment.optional().describe('Takes `*`. Without it, every deployment is searched.'),
    requests: valuesSchema.optional().describe('Quantities by resource name. Null removes the key.'),
    limits: valuesSchema.optional().describe('Quantities by resource name. Null removes the key.'),
  })
  .meta({ id: 'ResourceOverride', description: 'The resources that some containers should have.' });

const pairsSchema = z.union([z.array(z.string()), z.string(), z.record(z.string(), z.unknown())]).optional();

/** Spread into an operation's options, and read with `readOverrides`. */
export const overrideOptions = {
  overrides: z.array(overrideSchema).optional().describe('What to set, and where. Later entries win.'),
  container: container.optional().describe('Short form of one override: the container. Takes `*`.'),
  deployment: deployment.optional().describe('Short form of one override: the deployment. Takes `*`.'),
  requests: pairsSchema.describe('Short form of one override: `cpu=400m,memory=1Gi`. `cpu=null` removes the key.'),
  limits: pairsSchema.describe('Short form of one override: `cpu=1,memory=2Gi`. `cpu=null` removes the key.'),
};
export type OverrideOptions = z.output<z.ZodObject<typeof overrideOptions>>;

const EXAMPLE = 'as in container=manager&requests=cpu=400m';

function refuse(detail: string): never {
  throw new Problem('invalid-option', detail);
}

function splitPair(pair: string, section: Section): [string, unknown] {
  const [name = '', amount, ...rest] = pair.split('=', 3).map((part) => part.trim());
  if (amount === undefined || rest.length > 0) {
    refuse(`The option ${section} takes pairs such as cpu=400m,memory=1Gi, and got ${quote(pair)}.`);
  }
  return [name, amount === 'null' ? null : amount];
}

function shorthandValues(given: OverrideOptions[Section] = [], section: Section): Values {
  const pairs = typeof given === 'string' ? given.split(',') : given;
  const entries = Array.isArray(pairs) ? pairs.map((pair) => splitPair(pair, section)) : Object.entries(pairs);
  limitEntries(entries.length);
  for (const [name, amount] of entries) {
    const fault = entryFault(name, amount);
    if (fault) refuse(`The option ${section}.${clip(name, 100)} ${fault}${/[.?]$/.test(fault) ? '' : '.'}`);
  }
  return Object.fromEntries(entries) as Values;
}

function hasShorthand({ container, deployment, requests, limits }: OverrideOptions): boolean {
  return [container, deployment, requests, limits].some((option) => option !== undefined);
}

function givenOverrides(options: OverrideOptions): z.output<typeof overrideSchema>[] {
  const { overrides, container, deployment, requests, limits } = options;
  if (overrides || !hasShorthand(options)) return overrides ?? [];
  if (container === undefined) refuse(`The option container is missing. Name one, or "*" for all, ${EXAMPLE}.`);
  const values = { requests: shorthandValues(requests, 'requests'), limits: shorthandValues(limits, 'limits') };
  return [{ container, deployment, ...values }];
}

function toMap(values: Values | null | undefined): Map<string, string | null> {
  return new Map(
    Object.entries(values ?? {}).map(([name, value]) => [name, value === null ? null : String(value).trim()]),
  );
}

interface WrittenOverride {
  readonly container: string;
  readonly deployment?: string | null;
  readonly requests?: Values | null;
  readonly limits?: Values | null;
}

export function overrideOf({ container, deployment, requests, limits }: WrittenOverride): Override {
  return { container, deployment: deployment ?? undefined, requests: toMap(requests), limits: toMap(limits) };
}

/** The overrides in either form, which may be none. It warns of suspicious quantities. */
export function readOverrides(options: OverrideOptions, state: RequestState): Override[] {
  if (options.overrides && hasShorthand(options)) {
    const message = 'The options container, deployment, requests and limits were not used, since overrides is set.';
    state.findings.add(resourceRules['csv-shorthand-ignored'], { message });
  }
  return givenOverrides(options)
    .map(overrideOf)
    .map((override) => {
      const { container } = override;
      if (override.requests.size + override.limits.size === 0) {
        refuse(`The override for container ${quote(container)} sets nothing. Add requests or limits, ${EXAMPLE}.`);
      }
      refuseConflict(override, container);
      reportSuspicious(resize({}, override).resources, undefined, state);
      return override;
    });
}

export function refuseNoOverrides(): never {
  refuse(`Say which resources you want, ${EXAMPLE}, in the option overrides, or in an OperatorResources.`);
}
