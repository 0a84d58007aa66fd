// What a person does with the manifests. Commands find the CSV by its pattern, so they work on any version.
import { amountOf, amountsIn, type Resources, SECTIONS } from '../../kube/resources/block.js';
import {
  CSV_RESOURCE,
  cliCommand,
  type Destination,
  patchCommand,
  podCheckCommand,
  REMOVE_OVERRIDE,
  recreateCommand,
  SUBSCRIPTION_RESOURCE,
  shellLine,
  shellWord,
} from '../commands.js';
import type { Deployment } from '../operators/csv.js';
import type { Subscription } from '../operators/subscription.js';
import { jobNameOf } from './engines/cron-job.js';
import { patchScript } from './engines/script.js';
import type { Step } from './result.js';
import { COPY_LABEL, policyNameOf, type Target } from './target.js';

/** The operator as it runs now. `deployments` are those that the overrides reach. */
export interface RunningOperator {
  readonly to: Destination;
  readonly subscription: Subscription | undefined;
  readonly deployments: readonly Deployment[];
  readonly unready: readonly Deployment[];
}

const CONTAINER_LINES =
  '{range .spec.install.spec.deployments[*]}{range .spec.template.spec.containers[*]}{.name}: {.resources}{"\\n"}{end}{end}';
const INIT_LINES = CONTAINER_LINES.replace('containers', 'initContainers');

export function apply({ to }: RunningOperator, name: string): Step {
  return {
    title: `Save the manifests as ${name}.yaml and apply them, or commit the file for Argo CD`,
    command: shellLine([to.cli, 'apply', '-f', `${name}.yaml`]),
  };
}

/** Runs `action` with `$csv` set to each of the operator's CSVs. */
function forEachCsv({ to }: RunningOperator, { csvNames }: Target, action: string): string {
  const list = cliCommand(to, ['get', CSV_RESOURCE, '-l', `!${COPY_LABEL}`, '-o', 'name']);
  return `for csv in $(${list} | grep -E ${shellWord(csvNames.regex.replaceAll('^', '/'))}); do ${action}; done`;
}

function checkCsv(running: RunningOperator, target: Target): Step {
  const hasInit = running.deployments.some(({ containers }) => containers.some(({ init }) => init));
  const output = shellWord(`jsonpath=${CONTAINER_LINES}${hasInit ? INIT_LINES : ''}`);
  return {
    title: 'Check that the CSV has the new values',
    command: forEachCsv(running, target, `${cliCommand(running.to, ['get'])} "$csv" -o ${output}`),
  };
}

function listSubscriptions({ to }: RunningOperator): string {
  const columns = 'NAME:.metadata.name,CSV:.status.installedCSV,RESOURCES:.spec.config.resources';
  return cliCommand(to, ['get', SUBSCRIPTION_RESOURCE, '-o', `custom-columns=${columns}`]);
}

/** It comes after the CSV has changed, or the operator would restart on the CSV's old values in between. */
function removeOverride(running: RunningOperator): Step[] {
  const { to, subscription } = running;
  if (!subscription) {
    const title = "Make sure that the operator's Subscription sets no resources, since they would win";
    return [{ title, command: listSubscriptions(running) }];
  }
  if (!subscription.resources) return [];
  const command = patchCommand(to, SUBSCRIPTION_RESOURCE, subscription.manifest.name, [REMOVE_OVERRIDE]);
  return [{ title: "Remove the Subscription's override, in Git too if it is kept there", command }];
}

export function checkPods({ to, deployments, unready }: RunningOperator): Step[] {
  const recreate = {
    title: 'Delete the Deployment that is not ready, since OLM passes no change on to it. OLM makes it anew',
    command: recreateCommand(to, unready),
  };
  const commands = new Set(deployments.map((deployment) => podCheckCommand(to, deployment)));
  const checks = [...commands].map((command) => ({ title: 'Check the pods once they have restarted', command }));
  return unready.length > 0 ? [recreate, ...checks] : checks;
}

function finish(running: RunningOperator, target: Target): Step[] {
  return [checkCsv(running, target), ...removeOverride(running), ...checkPods(running)];
}

export function admissionSteps(running: RunningOperator, target: Target): Step[] {
  const annotate = `${cliCommand(running.to, ['annotate'])} "$csv" --overwrite lotse/touched="$(date +%s)"`;
  const touch = {
    title:
      'Give the policy a few seconds to load, then touch the installed CSV, since policies act on writes only. This restarts the operator',
    command: forEachCsv(running, target, annotate),
  };
  return [apply(running, policyNameOf(target)), touch, ...finish(running, target)];
}

export function kyvernoSteps(running: RunningOperator, target: Target): Step[] {
  const command = shellLine([running.to.cli, 'get', 'events', '-A', '--field-selector', 'reason=PolicyApplied']);
  return [
    ...admissionSteps(running, target),
    { title: "See Kyverno's events, if it is set to record successes", command },
  ];
}

export function cronJobSteps(running: RunningOperator, target: Target): Step[] {
  const name = jobNameOf(target);
  const create = `${cliCommand(running.to, ['create', 'job', `--from=cronjob/${name}`, '-o', 'name'])} "${name}-$(date +%s)"`;
  const wait = cliCommand(running.to, ['wait', '--for=condition=Complete', '--timeout=5m']);
  return [
    apply(running, name),
    { title: 'Run the job now', command: `${wait} "$(${create})"` },
    ...finish(running, target),
  ];
}

export function runbookSteps(running: RunningOperator, target: Target): Step[] {
  const { to, subscription } = running;
  const file = `${jobNameOf(target)}.sh`;
  const name = subscription ? shellWord(subscription.manifest.name) : `"\${SUBSCRIPTION:?}"`;
  const lookUp = {
    title: "Set SUBSCRIPTION in your shell to the Subscription's name",
    command: listSubscriptions(running),
  };
  const manual = `${cliCommand(to, ['patch', SUBSCRIPTION_RESOURCE])} ${name} --type=merge -p '{"spec":{"installPlanApproval":"Manual"}}'`;
  const plans = 'installplans.operators.coreos.com';
  const approval = [
    `plan=$(${cliCommand(to, ['get', SUBSCRIPTION_RESOURCE])} ${name} -o 'jsonpath={.status.installPlanRef.name}')`,
    `${cliCommand(to, ['patch', plans])} "$plan" --type=merge -p '{"spec":{"approved":true}}'`,
    `${cliCommand(to, ['wait', plans])} "$plan" --for=condition=Installed --timeout=5m`,
  ];
  return [
    ...(subscription ? [] : [lookUp]),
    { title: 'Make upgrades wait for approval. This holds back every operator in the namespace', command: manual },
    { title: `Save the patch script as ${file}`, command: `cat > ${file} <<'SCRIPT'\n${patchScript(target)}SCRIPT` },
    { title: 'Patch the installed CSV', command: `sh ${file}` },
    ...finish(running, target),
    { title: 'At each upgrade: approve the plan', command: approval.join(' &&\n') },
    { title: 'At each upgrade: patch the new CSV, and check again', command: `sh ${file}` },
  ];
}

/** `apply` removes only keys that it once wrote itself. */
export function subscriptionSteps(
  running: RunningOperator,
  { manifest, resources: old = {} }: Subscription,
  block: Resources,
): Step[] {
  const dropsKeys = SECTIONS.some((section) =>
    amountsIn(old, section).some(([name]) => amountOf(block, section, name) === undefined),
  );
  const replace = {
    title: 'Drop the old keys, which apply may leave in place',
    command: patchCommand(running.to, SUBSCRIPTION_RESOURCE, manifest.name, [
      { op: 'add', path: REMOVE_OVERRIDE.path, value: block },
    ]),
  };
  const review = { title: "At each upgrade: compare the values with the new CSV's, which this block hides" };
  return [apply(running, manifest.name), ...(dropsKeys ? [replace] : []), ...checkPods(running), review];
}
