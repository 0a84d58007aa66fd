// What is wrong with the resources that an operator has now.
import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { countAmounts } from '../../kube/resources/block.js';
import { reportRefused, reportSuspicious } from '../../resources/findings.js';
import { type Csv, describeContainer } from './csv.js';
import type { Subscription } from './subscription.js';

/** A block that the Subscription replaces never reaches a Deployment, so it is not judged. */
export function judgeContainers(
  { containers }: Csv,
  subscription: Subscription | undefined,
  state: RequestState,
): void {
  for (const container of containers.filter(({ init }) => init || !subscription?.resources)) {
    const at = container.field.at('resources');
    reportRefused(container.declared, describeContainer(container), at, state);
    reportSuspicious(container.declared, at, state);
  }
}

export function judgeOverride({ manifest, config, resources }: Subscription, state: RequestState): void {
  if (!resources) return;
  state.budget.charge(countAmounts(resources));
  reportRefused(resources, `Subscription ${quote(manifest.name)}`, config.at('resources'), state);
  reportSuspicious(resources, config.at('resources'), state);
}
