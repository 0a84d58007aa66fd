// Whether a policy reaches an object, and with which parameters.
import type { Field, Kind, Manifest, ManifestSet } from '../core/manifest.js';
import { listOf, quote } from '../core/words.js';
import { childOf, countValues, isObject, type Json, type JsonObject } from '../kube/json.js';
import { splitApiVersion } from '../kube/kinds.js';
import type { Meter } from '../kube/meter.js';
import { matchesSelector, readSelector } from '../kube/selector.js';
import { allOf, failed, type Mismatch, unknown } from '../kyverno/match.js';
import type { Admission } from '../kyverno/scope.js';

export const NAMESPACE: Kind = { group: '', kind: 'Namespace', versions: ['v1'], namespaced: false };
const NAME_LABEL = 'kubernetes.io/metadata.name';

/** An object on its way into a namespace. */
export interface Request extends Admission {
  readonly group: string;
  readonly version: string;
  /** The kind as URLs name it. */
  readonly plural: string;
  readonly name: string;
  readonly namespace: string;
}

export function requestOf(admission: Admission): Request {
  const { apiVersion, kind, metadata } = admission.resource;
  const [name = '', namespace = ''] = ['name', 'namespace'].map((key) => String(childOf(metadata, key) ?? ''));
  return {
    ...admission,
    ...splitApiVersion(String(apiVersion)),
    plural: `${String(kind).toLowerCase()}s`,
    name,
    namespace,
  };
}

function among(list: Field, what: string, text: string, wildcards = ['*']): Mismatch | undefined {
  const choices = list.items().map(({ value }) => String(value));
  if (choices.some((choice) => choice === text || wildcards.includes(choice))) return undefined;
  return failed(list, `the ${what} ${quote(text)} is not ${listOf(choices.map(quote), 'or')}`);
}

function kindMismatch(rule: Field, { group, plural }: Request): Mismatch | undefined {
  const resources = among(rule.at('resources'), 'resource', plural, ['*', '*/*', `${plural}/*`]);
  return resources ?? among(rule.at('apiGroups'), 'group', group);
}

function ruleMismatch(rule: Field, request: Request): Mismatch | undefined {
  const [scope, names] = [rule.at('scope'), rule.at('resourceNames')];
  return (
    kindMismatch(rule, request) ??
    among(rule.at('apiVersions'), 'version', request.version) ??
    among(rule.at('operations'), 'operation', request.operation) ??
    (scope.value === 'Cluster' ? failed(scope, 'the scope is Cluster, and the object has a namespace') : undefined) ??
    (names.items().length > 0 ? among(names, 'name', request.name, []) : undefined)
  );
}

/** Whether `matchConstraints` names the object's kind, whatever else it asks for. */
export function namesKind(constraints: Field, request: Request, meter: Meter): boolean {
  const rules = constraints.at('resourceRules');
  meter.charge(countValues(rules.value));
  return rules.items().some((rule) => !kindMismatch(rule, request));
}

function objectMismatch(field: Field, { resource }: Request, meter: Meter): Mismatch | undefined {
  const { selector } = readSelector(field.value ?? {});
  if (!selector) return unknown(field, 'its objectSelector is not valid');
  const holds = matchesSelector(selector, childOf(resource.metadata, 'labels'), meter);
  return holds ? undefined : failed(field, 'the labels do not satisfy objectSelector');
}

/** As the API server holds it: with a label for its name. */
export function namespaceObjectOf(namespace: Manifest): JsonObject {
  const { metadata } = namespace.value;
  const written = childOf(metadata, 'labels');
  const labels = { ...(isObject(written) && written), [NAME_LABEL]: namespace.name };
  return { ...namespace.value, metadata: { ...(isObject(metadata) && metadata), labels } };
}

/** Without the Namespace's manifest, only the label with its name is known. */
function namespaceMismatch(
  field: Field,
  name: string,
  found: Manifest | undefined,
  meter: Meter,
): Mismatch | undefined {
  const { selector } = readSelector(field.value ?? {});
  if (!selector) return unknown(field, 'its namespaceSelector is not valid');
  const labels: Json | undefined = found
    ? childOf(namespaceObjectOf(found).metadata, 'labels')
    : { [NAME_LABEL]: name };
  const decidable = selector.filter(({ key }) => found || key === NAME_LABEL);
  if (!matchesSelector(decidable, labels, meter)) {
    return failed(field, `the namespace ${quote(name)} does not satisfy namespaceSelector`);
  }
  if (decidable.length === selector.length) return undefined;
  return unknown(field, `the labels of the namespace ${quote(name)} are not known; send its manifest`);
}

/** For a policy's `matchConstraints`, and a binding's `matchResources`, where no rule means every resource. */
export function resourcesMismatch(
  match: Field,
  request: Request,
  namespace: Manifest | undefined,
  meter: Meter,
): Mismatch | undefined {
  meter.charge(10 + 2 * countValues(match.value));
  const mismatches = match
    .at('resourceRules')
    .items()
    .map((rule) => ruleMismatch(rule, request));
  const telling = mismatches.find((each) => each?.at.path().at(-1) !== 'resources') ?? mismatches[0];
  const exclusion = match
    .at('excludeResourceRules')
    .items()
    .find((rule) => !ruleMismatch(rule, request));
  return allOf([
    mismatches.includes(undefined) ? undefined : telling,
    exclusion && failed(exclusion, 'it is excluded'),
    objectMismatch(match.at('objectSelector'), request, meter),
    namespaceMismatch(match.at('namespaceSelector'), request.namespace, namespace, meter),
  ]);
}

/** The manifests that a binding's `paramRef` picks. One with no namespace fits any. */
export function paramsOf(
  paramKind: Field,
  paramRef: Field,
  request: Request,
  known: ManifestSet,
  meter: Meter,
): Manifest[] {
  const { group } = splitApiVersion(String(paramKind.at('apiVersion').value));
  const kind = { group, kind: String(paramKind.at('kind').value), versions: [], namespaced: true };
  const namespace = paramRef.at('namespace').value || request.namespace;
  const name = paramRef.at('name').value;
  const { selector } = readSelector(paramRef.at('selector').value ?? {});
  meter.charge(100 + countValues(paramRef.value));
  return known.latest(kind).filter((manifest) => {
    meter.charge(1);
    if ((manifest.namespace ?? namespace) !== namespace) return false;
    return name
      ? manifest.name === name
      : selector && matchesSelector(selector, childOf(manifest.value.metadata, 'labels'), meter);
  });
}
