// The names under a K10's `spec.resources`.
import type { Fix } from '../core/fix.js';
import { groupBy } from '../core/grouping.js';
import type { Field } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { keyFix, movingFix, reportInvalid, typeNameOf } from '../manifests/index.js';
import { COMPONENTS, type Component, nameOf } from './components.js';
import { kastenRules } from './rules.js';

export const OPERATOR_CONTAINERS = ['manager', 'kube-rbac-proxy'];

const BLOCK_KEYS = ['requests', 'limits', 'resources'];

const WITH_ENTRIES = groupBy(COMPONENTS, ({ workload, reads }) => (reads === 'entry' ? [workload] : []));
const CONTAINERS_BY_DEPLOYMENT = new Map(
  [...WITH_ENTRIES].map(([name, components]) => [name, components.map(({ container }) => container)]),
);

/** A sentence on a container that has no entry under `spec.resources`. */
export function whatItReads(component: Component): string {
  const { reads, path } = component;
  if (reads === 'nothing') return `The chart sets no resources for ${nameOf(component)}.`;
  return `${nameOf(component)} reads ${reads === 'own' ? `spec.${path.join('.')}` : 'only spec.global.resources'}.`;
}

function hintForDeployment(name: string, { budget }: RequestState): string | undefined {
  if (BLOCK_KEYS.includes(name)) return 'Values for all containers go in spec.global.resources.';
  const other = COMPONENTS.find(
    ({ workload, reads }) => reads !== 'entry' && reads !== 'nothing' && name.startsWith(workload),
  );
  if (other) return whatItReads(other);
  if (OPERATOR_CONTAINERS.includes(name) || name.includes('operator')) return kastenRules['kasten-operator-pod'].remedy;
  const [host] = [...CONTAINERS_BY_DEPLOYMENT].find(([, containers]) => containers.includes(name)) ?? [];
  if (host) return `It is a container: write spec.resources.${host}.${name}.`;
  if (CONTAINERS_BY_DEPLOYMENT.has(`${name}-svc`)) return `Did you mean "${name}-svc"?`;
  return didYouMean(name, CONTAINERS_BY_DEPLOYMENT.keys(), budget);
}

function deploymentFix(name: string, resources: Field): Fix | undefined {
  const [host] = [...CONTAINERS_BY_DEPLOYMENT].find(([, containers]) => containers.includes(name)) ?? [];
  const path = host ? [host, name] : CONTAINERS_BY_DEPLOYMENT.has(`${name}-svc`) && [`${name}-svc`];
  if (!path) return keyFix(resources.at(name), CONTAINERS_BY_DEPLOYMENT.keys());
  return movingFix(`Move it to spec.resources.${path.join('.')}`, resources.at(name), resources.at(...path));
}

function reportContainers(deployment: string, entry: Field, containers: readonly string[], state: RequestState): void {
  for (const [name, at] of entry.entries()) {
    if (containers.includes(name)) continue;
    const observation = BLOCK_KEYS.includes(name)
      ? {
          message: `spec.resources.${deployment} has ${name} where the name of a container belongs.`,
          hint: `Put requests and limits below spec.resources.${deployment}.${deployment}.`,
          fix: () =>
            movingFix(
              `Move it below the container ${deployment}`,
              at,
              name === 'resources' ? entry.at(deployment) : entry.at(deployment, name),
            ),
        }
      : {
          message: `The chart is not known to read an entry for a container ${quote(name)} of ${deployment}.`,
          hint: didYouMean(name, containers, state.budget) ?? `It reads entries for ${listOf(containers)}.`,
          fix: () => keyFix(at, containers),
        };
    state.findings.add(kastenRules['kasten-unknown-component'], { ...observation, at });
  }
}

/** The chart passes over names that it does not look for. Tells whether each known deployment holds a map. */
export function reportUnknownComponents(resources: Field, state: RequestState): boolean {
  let areMaps = true;
  for (const [name, entry] of resources.entries()) {
    const containers = CONTAINERS_BY_DEPLOYMENT.get(name);
    if (!containers) {
      const message = `The chart is not known to read an entry for a deployment ${quote(name)}.`;
      state.findings.add(kastenRules['kasten-unknown-component'], {
        message,
        hint: hintForDeployment(name, state),
        at: entry,
        fix: () => deploymentFix(name, resources),
      });
    } else if (entry.value === null || isObject(entry.value)) {
      reportContainers(name, entry, containers, state);
    } else {
      reportInvalid(entry, `must be a map of containers, not ${typeNameOf(entry.value)}`, state);
      areMaps = false;
    }
  }
  return areMaps;
}
