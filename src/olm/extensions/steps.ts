// What a person does with the policy for a ClusterExtension.
import { cliCommand } from '../commands.js';
import type { Step } from '../policy/result.js';
import { apply, checkPods, type RunningOperator } from '../policy/steps.js';
import { policyNameOf, type Target } from '../policy/target.js';
import { OWNER_NAME_LABEL } from './read.js';

export function extensionSteps(running: RunningOperator, target: Target): Step[] {
  const annotate = cliCommand(running.to, ['annotate', 'deployments', '-l', `${OWNER_NAME_LABEL}=${target.operator}`]);
  const touch = {
    title: 'Give the policy a few seconds to load, then touch the Deployments. Their pods restart with the new values',
    command: `${annotate} --overwrite lotse/touched="$(date +%s)"`,
  };
  return [apply(running, policyNameOf(target)), touch, ...checkPods(running)];
}
