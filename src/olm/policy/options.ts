import { z } from 'zod';
import { textSchema } from '../../manifests/index.js';
import { overrideOptions } from '../../resources/options.js';
import { cliOption } from '../commands.js';
import { selectionOptions } from '../operators/selection.js';

// A CronJob's schedule: five fields, each a list of "*", "5" or "1-5" with an optional "/step"; or a word after "@".

interface CronField {
  readonly title: string;
  readonly min: number;
  readonly max: number;
  readonly names: readonly string[];
}

const FIELDS: CronField[] = [
  { title: 'minute', min: 0, max: 59, names: [] },
  { title: 'hour', min: 0, max: 23, names: [] },
  { title: 'day of the month', min: 1, max: 31, names: [] },
  { title: 'month', min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { title: 'day of the week', min: 0, max: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

const MACRO = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly|every (\d{1,5}[hms]){1,3})$/;
const RANGE = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d{0,8})?$/;

function numberOf(word: string, { min, names }: CronField): number {
  const index = names.indexOf(word.toLowerCase());
  if (index !== -1) return min + index;
  return /^\d+$/.test(word) ? Number(word) : Number.NaN;
}

function isRange(text: string, field: CronField): boolean {
  const match = RANGE.exec(text);
  if (!match?.[1]) return match !== null;
  const [first, last] = [numberOf(match[1], field), numberOf(match[2] ?? match[1], field)];
  return field.min <= first && first <= last && last <= field.max;
}

/** Completes "The option schedule ...". */
function scheduleFault(schedule: string): string | undefined {
  if (MACRO.test(schedule)) return undefined;
  const words = schedule.split(/ +/);
  if (words.length !== FIELDS.length)
    return 'must have five fields, as in "*/10 * * * *", or be a word such as @hourly';
  const wrong = FIELDS.find((field, index) => !words[index]?.split(',').every((range) => isRange(range, field)));
  return (
    wrong && `has a wrong ${wrong.title}: it takes "*", numbers from ${wrong.min} to ${wrong.max}, ranges and steps`
  );
}

export const ENGINES = ['subscription', 'kyverno', 'kyverno-cel', 'native', 'cronjob', 'runbook'] as const;
export type Engine = (typeof ENGINES)[number];

const ADVICE =
  'Choose subscription for an operator with one container; native on Kubernetes 1.36 or later, where it needs nothing ' +
  'else; kyverno-cel with Kyverno 1.17 or later; kyverno with an older Kyverno; cronjob where there is no policy ' +
  'engine; or runbook to approve and patch each upgrade by hand.';

const FIRST_MINOR_WITH_POLICIES = 32;
const MAX_OPTION_LENGTH = 512;

/** 34 for "1.34", "v1.34.3" and "1.34.3-gke.1". */
export function minorOf(version: string): number {
  return Number(/^v?1\.(\d{1,3})(?:\.\d[-+\w.]*)?$/.exec(version)?.[1]);
}

function versionFault(version: string): string | undefined {
  const minor = minorOf(version);
  if (Number.isNaN(minor)) return 'must be a version of Kubernetes itself, such as "1.34"';
  if (minor >= FIRST_MINOR_WITH_POLICIES) return undefined;
  return 'must be 1.32 or later for a MutatingAdmissionPolicy. Other engines work without this option';
}

function imageFault(image: string): string | undefined {
  return /^[a-z0-9][-\w.:/@]*$/i.test(image) ? undefined : 'must name an image, such as registry.example.com/cli:4.20';
}

export const policyOptions = z.object({
  engine: z
    .enum(ENGINES, { error: ({ input }) => `${input === undefined ? 'is required' : 'is not known'}. ${ADVICE}` })
    .describe(`What keeps the resources in place. ${ADVICE}`),
  ...overrideOptions,
  ...selectionOptions,
  kubernetesVersion: textSchema(versionFault)
    .default('1.36')
    .describe('For `native`: picks v1alpha1 (from 1.32), v1beta1 (from 1.34) or v1 (from 1.36).'),
  schedule: textSchema(scheduleFault)
    .max(MAX_OPTION_LENGTH)
    .default('*/10 * * * *')
    .describe('For `cronjob`: when it runs.'),
  image: textSchema(imageFault)
    .max(MAX_OPTION_LENGTH)
    .optional()
    .describe('For `cronjob`: an image with `/bin/sh` and `oc` or `kubectl`. The default depends on `cli`.'),
  cli: cliOption,
});
export type PolicyOptions = z.output<typeof policyOptions>;
