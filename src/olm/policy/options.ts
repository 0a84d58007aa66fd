import { z } from 'zod';
import { scheduleFault } from '../../kube/validation/schedule.js';
import { textSchema } from '../../manifests/index.js';
import { overrideOptions } from '../../resources/options.js';
import { cliOption } from '../commands.js';
import { selectionOptions } from '../operators/selection.js';

/** The server also takes line breaks and, in places, any text. Neither belongs in a generated policy. */
function plainScheduleFault(schedule: string): string | undefined {
  return (
    scheduleFault(schedule) ?? (/^[-\w*?/,@. ]+$/.test(schedule) ? undefined : 'must be one line, with no other text')
  );
}

export const ENGINES = ['subscription', 'kyverno', 'kyverno-cel', 'native', 'cronjob', 'runbook', 'webhook'] as const;
export type Engine = (typeof ENGINES)[number];

export const ADVICE =
  'Choose subscription for an operator with one container; native on Kubernetes 1.36 or later, where it needs nothing ' +
  'else; kyverno-cel with Kyverno 1.17 or later; kyverno with an older Kyverno; webhook where Lotse runs as an admission webhook; cronjob where there is no policy ' +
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
    .enum(ENGINES, { error: `is not known. ${ADVICE}` })
    .optional()
    .describe(`What keeps the resources in place. Required, unless each OperatorResources names its own. ${ADVICE}`),
  ...overrideOptions,
  ...selectionOptions,
  kubernetesVersion: textSchema(versionFault)
    .default('1.36')
    .describe('For `native`: picks v1alpha1 (from 1.32), v1beta1 (from 1.34) or v1 (from 1.36).'),
  schedule: textSchema(plainScheduleFault)
    .max(MAX_OPTION_LENGTH)
    .default('*/10 * * * *')
    .describe('For `cronjob`: when it runs.'),
  image: textSchema(imageFault)
    .max(MAX_OPTION_LENGTH)
    .optional()
    .describe('For `cronjob`: an image with `/bin/sh` and `oc` or `kubectl`. The default depends on `cli`.'),
  cli: cliOption,
});

/** The options for one operator, whose engine is settled. */
export type PolicyOptions = z.output<typeof policyOptions> & { readonly engine: Engine };
