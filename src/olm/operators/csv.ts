// Reading a ClusterServiceVersion. Only the parts that decide resources are checked.
import { z } from 'zod';
import type { Field, Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { valueAt } from '../../kube/json.js';
import { dnsLabelFault, dnsSubdomainFault, MAX_NAME_LENGTH } from '../../kube/names.js';
import { countAmounts, resourcesOf } from '../../kube/resources/block.js';
import type { PodContainer } from '../../kube/resources/totals.js';
import { readFields, reportInvalid, textSchema } from '../../manifests/index.js';
import { resourcesField } from '../../resources/schema.js';

const VERSION_SUFFIXES = [/\.v\d.*$/, /(?:-v|\.)\d+\.\d.*$/, /\.\d.*$/];

/** A CSV's name without its version: "demo" for "demo.v1.2.3", "demo.1.2.3" and "demo-v1.2.3". */
export function operatorNameOf(csvName: string, version?: string): string {
  if (csvName.length > MAX_NAME_LENGTH) return csvName;
  if (version && csvName.endsWith(version)) {
    const [, operator] = /^(.+)[.-]v?$/.exec(csvName.slice(0, -version.length)) ?? [];
    if (operator) return operator;
  }
  const suffix = VERSION_SUFFIXES.find((each) => each.test(csvName));
  return suffix ? csvName.replace(suffix, '') : csvName;
}

const STEPS_PER_CONTAINER = 10;
const MAX_INT32 = 2 ** 31 - 1;

export interface Container extends PodContainer {
  readonly deployment: string;
  readonly deploymentIndex: number;
  readonly name: string;
  /** Within `containers` or `initContainers`. */
  readonly index: number;
  readonly field: Field;
}

export interface Deployment {
  readonly name: string;
  readonly replicas: number;
  /** The containers, then the init containers. */
  readonly containers: readonly Container[];
  /** The entry of the CSV's list, with `name` and `spec`. */
  readonly field: Field;
}

export interface Csv {
  readonly manifest: Manifest;
  /** The name without its version. */
  readonly operator: string;
  readonly deployments: readonly Deployment[];
  readonly containers: readonly Container[];
}

const containerSchema = z.object({ name: textSchema(dnsLabelFault), resources: resourcesField });

export const podSpecSchema = z.object({
  containers: z.array(containerSchema).min(1),
  initContainers: z.array(containerSchema).nullish(),
});

export const deploymentSpecSchema = z.object({
  replicas: z.int().min(0).max(MAX_INT32).nullish(),
  template: z.object({ spec: podSpecSchema }),
});

const deploymentSchema = z.object({ name: textSchema(dnsSubdomainFault), spec: deploymentSpecSchema });

const csvSchema = z.object({
  metadata: z.object({ name: textSchema(dnsSubdomainFault) }),
  spec: z.object({
    install: z.object({ spec: z.object({ deployments: z.array(deploymentSchema).nullish() }).nullish() }),
  }),
});

const namespaceSchema = textSchema(dnsLabelFault).optional();

export function textAt(manifest: Manifest, ...path: string[]): string | undefined {
  const value = valueAt(manifest.value, path);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** A CSV from a bundle has neither, and its namespace is `placeholder` or a name from its build. */
export function isFromCluster(csv: Manifest): boolean {
  return !!valueAt(csv.value, ['metadata', 'uid']) || textAt(csv, 'status', 'phase') !== undefined;
}

export function isCopy(csv: Manifest): boolean {
  if (valueAt(csv.value, ['metadata', 'labels', 'olm.copiedFrom']) !== undefined) return true;
  if (textAt(csv, 'status', 'reason') === 'Copied') return true;
  const home = textAt(csv, 'metadata', 'annotations', 'olm.operatorNamespace');
  return home !== undefined && csv.namespace !== undefined && home !== csv.namespace && isFromCluster(csv);
}

export function operatorOf(csv: Manifest): string {
  return operatorNameOf(csv.name, textAt(csv, 'spec', 'version'));
}

/** The containers, then the init containers, of a pod spec that `podSpecSchema` has passed. */
export function containersOf(podSpec: Field, deployment: string, deploymentIndex: number): Container[] {
  const inList = (key: string, init: boolean): Container[] =>
    podSpec
      .at(key)
      .items()
      .map((field, index) => ({
        deployment,
        deploymentIndex,
        name: String(field.at('name').value),
        index,
        init,
        restartable: init && field.at('restartPolicy').value === 'Always',
        declared: resourcesOf(field.at('resources').value),
        field,
      }));
  return [...inList('containers', false), ...inList('initContainers', true)];
}

function deploymentOf(field: Field, index: number): Deployment {
  const name = String(field.at('name').value);
  const replicas = Number(field.at('spec', 'replicas').value ?? 1);
  return { name, replicas, containers: containersOf(field.at('spec', 'template', 'spec'), name, index), field };
}

function repeatedContainers({ containers }: Deployment): Container[] {
  const last = new Map(containers.map((container) => [container.name, container]));
  return containers.filter((container) => last.get(container.name) !== container);
}

/** The steps that one pass over some containers and their blocks takes. */
export function stepsFor(containers: readonly Container[]): number {
  return containers.reduce((steps, { declared }) => steps + STEPS_PER_CONTAINER + countAmounts(declared), 0);
}

/** Undefined when the CSV has errors, which are reported. */
export function readCsv(manifest: Manifest, state: RequestState): Csv | undefined {
  const { root } = manifest;
  const { errors } = readFields(root, csvSchema, state);
  const namespaceCounts = manifest.namespace !== undefined && (isFromCluster(manifest) || isCopy(manifest));
  if (namespaceCounts) errors.push(...readFields(root.at('metadata', 'namespace'), namespaceSchema, state).errors);
  if (errors.length > 0) return undefined;

  const deployments = root.at('spec', 'install', 'spec', 'deployments').items().map(deploymentOf);
  const containers = deployments.flatMap((deployment) => deployment.containers);
  state.budget.charge(stepsFor(containers));
  const repeated = deployments.flatMap(repeatedContainers);
  for (const { field, name } of repeated) {
    reportInvalid(field.at('name'), `must be unique in its pod, and ${quote(name)} is used again`, state);
  }
  return repeated.length > 0 ? undefined : { manifest, operator: operatorOf(manifest), deployments, containers };
}

/** What tells a container from the others of its operator, and finds it again in another manifest. */
export function placeOf({ deployment, name }: Pick<Container, 'deployment' | 'name'>): string {
  return `${deployment}/${name}`;
}

/** 'container "manager" of deployment "demo"' */
export function describeContainer({ name, deployment, init }: Container): string {
  return `${init ? 'init container' : 'container'} ${quote(name)} of deployment ${quote(deployment)}`;
}
