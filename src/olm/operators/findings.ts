// What is wrong with the resources that an operator has now, in its CSV or its Subscription.

import type { FindingSink } from '../../core/findings.js';
import { unsafeFix } from '../../core/fix.js';
import type { RequestState } from '../../core/operation.js';
import { countOf, listOf, quote } from '../../core/words.js';
import { isObject } from '../../kube/json.js';
import { amountOf, amountsIn, countAmounts, type Resources, SECTIONS } from '../../kube/resources/block.js';
import { reportRefused, reportSuspicious } from '../../resources/findings.js';
import { sharedRules } from '../rules.js';
import { type Container, type Csv, describeContainer } from './csv.js';
import type { Installation } from './installations.js';
import { reportRefusedPods, type WrittenBlock } from './limit-ranges.js';
import type { Subscription } from './subscription.js';

/** The fields that the CSV sets and the override does not, such as "limits.memory". */
export function droppedFields({ containers }: Csv, override: Resources): string[] {
  const dropped = new Set<string>();
  for (const { declared } of containers.filter(({ init }) => !init)) {
    for (const section of SECTIONS) {
      for (const [name] of amountsIn(declared, section)) {
        if (amountOf(override, section, name) === undefined) dropped.add(`${section}.${name}`);
      }
    }
  }
  return [...dropped];
}

function describeAffected(csv: Csv | undefined, override: Resources): string {
  if (!csv) return 'every container of the operator, sidecars included';
  const names = csv.containers.filter(({ init }) => !init).map(({ name }) => name);
  const dropped = droppedFields(csv, override);
  const reach = `${countOf(names.length, 'container')} of ${csv.manifest.name} (${listOf(names)})`;
  return dropped.length === 0 ? reach : `${reach}, and so drops ${listOf(dropped)}`;
}

/** Warns that `spec.config.resources` is set, if it is. */
export function reportOverride(
  subscription: Subscription,
  csv: Csv | undefined,
  state: RequestState,
  hint?: string,
): void {
  const { manifest, config, resources } = subscription;
  if (!resources) return;
  const verb = countAmounts(resources) === 0 ? 'erases' : 'replaces';
  state.findings.add(sharedRules['subscription-overrides-resources'], {
    message: `${manifest.kind} ${quote(manifest.name)} ${verb} the resources of ${describeAffected(csv, resources)}.`,
    hint,
    at: config.at('resources'),
  });
}

export function reportUnusedSelector({ config }: Subscription, { findings }: RequestState): void {
  const at = config.at('selector');
  if (!isObject(at.value)) return;
  const message = 'OLM never reads spec.config.selector, so the config applies to every deployment and container.';
  findings.add(sharedRules['subscription-selector-unused'], {
    message,
    at,
    fix: () => unsafeFix('Remove the selector', { remove: at }),
  });
}

/** A block that the Subscription replaces never reaches a Deployment, so it is not judged. */
export function checkContainerResources({ containers, subscription }: Installation, state: RequestState): void {
  for (const container of containers.filter(({ init }) => init || !subscription?.resources)) {
    const at = container.field.at('resources');
    reportRefused(container.declared, describeContainer(container), at, state);
    reportSuspicious(container.declared, at, state);
  }
}

/** Give `written` where the blocks have been changed since, so that a finding explains why its line shows another value. */
export function checkLimitRanges(
  installation: Installation,
  { budget, findings }: RequestState,
  written = installation,
): void {
  const { deployments, subscription, limitRanges } = installation;
  const start = written === installation ? '' : 'With the new values applied, ';
  const add: FindingSink['add'] = (rule, each) => findings.add(rule, { ...each, message: start + each.message });
  const blockOf = ({ init, declared, field }: Container): WrittenBlock =>
    init || !subscription?.resources
      ? { resources: declared, at: field.at('resources') }
      : { resources: subscription.resources, at: subscription.config.at('resources') };
  for (const deployment of deployments)
    reportRefusedPods(deployment, limitRanges, blockOf, { budget, findings: { add } });
}

export function checkSubscriptionResources({ manifest, config, resources }: Subscription, state: RequestState): void {
  if (!resources) return;
  state.budget.charge(countAmounts(resources));
  reportRefused(resources, `${manifest.kind} ${quote(manifest.name)}`, config.at('resources'), state);
  reportSuspicious(resources, config.at('resources'), state);
}
