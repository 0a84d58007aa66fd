// The names under a K10's `spec.resources`. The chart passes over any that it does not look for.
import type { Field } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { reportInvalid, typeNameOf } from '../manifests/index.js';
import { CONTAINERS_BY_DEPLOYMENT, PROMETHEUS } from './components.js';
import { kastenRules } from './rules.js';

export const OPERATOR_CONTAINERS = ['manager', 'kube-rbac-proxy'];

const BLOCK_KEYS = ['requests', 'limits', 'resources'];

function hintForDeployment(name: string, { budget }: RequestState): string | undefined {
  if (BLOCK_KEYS.includes(name)) return 'Values for all containers go in spec.global.resources.';
  if (name.startsWith(PROMETHEUS.workload)) return `Prometheus reads spec.${PROMETHEUS.path.join('.')}.`;
  if (OPERATOR_CONTAINERS.includes(name) || name.includes('operator')) return kastenRules['kasten-operator-pod'].remedy;
  const [host] = [...CONTAINERS_BY_DEPLOYMENT].find(([, containers]) => containers.includes(name)) ?? [];
  if (host) return `It is a container: write spec.resources.${host}.${name}.`;
  if (CONTAINERS_BY_DEPLOYMENT.has(`${name}-svc`)) return `Did you mean "${name}-svc"?`;
  return didYouMean(name, CONTAINERS_BY_DEPLOYMENT.keys(), budget);
}

function reportContainers(deployment: string, entry: Field, containers: readonly string[], state: RequestState): void {
  for (const [name, at] of entry.entries()) {
    if (containers.includes(name)) continue;
    const observation = BLOCK_KEYS.includes(name)
      ? {
          message: `spec.resources.${deployment} has ${name} where the name of a container belongs.`,
          hint: `Put requests and limits below spec.resources.${deployment}.${deployment}.`,
        }
      : {
          message: `Deployment ${deployment} is not known to have a container ${quote(name)}.`,
          hint: didYouMean(name, containers, state.budget) ?? `Its containers are ${listOf(containers)}.`,
        };
    state.findings.add(kastenRules['kasten-unknown-component'], { ...observation, at });
  }
}

/** Tells whether each known deployment holds a map, as the chart needs. */
export function reportUnknownComponents(resources: Field, state: RequestState): boolean {
  let areMaps = true;
  for (const [name, entry] of resources.entries()) {
    const containers = CONTAINERS_BY_DEPLOYMENT.get(name);
    if (!containers) {
      const message = `Kasten is not known to have a deployment ${quote(name)}.`;
      state.findings.add(kastenRules['kasten-unknown-component'], {
        message,
        hint: hintForDeployment(name, state),
        at: entry,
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
