// What can change in a Pod that exists.

import type { Update } from '../changes.js';
import { tolerationKey } from './placement.js';
import { requestOf } from './pod-resources.js';

/** A Pod's requests default to its limits, so they only count where both versions state them. */
function keepContainer(container: Update): void {
  container.keepAllBut('image', 'resources', 'imagePullPolicy', 'restartPolicy');
  container.keepText('restartPolicy', '');
  if (container.now.filled('imagePullPolicy')) container.keep('imagePullPolicy');
  const resources = container.at('resources');
  resources.keep('limits', 'claims');
  const requests = resources.at('requests');
  for (const name of new Set([...requests.now.keys(), ...(container.isPartial ? [] : requests.old.keys())])) {
    if (requestOf(container.now, name, false) !== requestOf(container.old, name, false)) requests.now.immutable(name);
  }
}

export function validatePodUpdate(update: Update): void {
  const spec = update.at('spec');
  const { now, old } = spec;
  // A pod that waits at a gate may still be told where to run.
  const placement = old.filled('schedulingGates') ? ['nodeSelector', 'affinity'] : [];
  spec.keepAllBut(
    'containers',
    'initContainers',
    'resources',
    'activeDeadlineSeconds',
    'tolerations',
    'schedulingGates',
    ...placement,
  );
  spec.at('resources').keep('limits');
  for (const key of ['containers', 'initContainers']) {
    if (now.list(key).length === old.list(key).length) spec.items(key).forEach(keepContainer);
    else if (!update.isPartial) now.immutable(key, 'cannot gain or lose containers once the pod exists');
  }
  const gates = new Set(old.items('schedulingGates').map((gate) => gate.text('name')));
  for (const gate of now.items('schedulingGates')) {
    if (!gates.has(gate.text('name'))) gate.immutable('name', 'cannot be added once the pod exists');
  }
  if (update.isPartial) return;
  if ((now.number('activeDeadlineSeconds') ?? Infinity) > (old.number('activeDeadlineSeconds') ?? Infinity)) {
    now.immutable('activeDeadlineSeconds', 'can only be lowered once it is set');
  }
  const tolerated = new Set(now.items('tolerations').map(tolerationKey));
  if (!old.items('tolerations').every((each) => tolerated.has(tolerationKey(each)))) {
    now.immutable('tolerations', 'can only be added to once the pod exists');
  }
}
