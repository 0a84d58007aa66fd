// Whether the cluster can use the CSV that the policies leave.
import type { FindingSink } from '../../core/findings.js';
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { clip, quote } from '../../core/words.js';
import { apiServerVerdict } from '../../kube/api-server.js';
import { type FieldError, invalid } from '../../kube/field-errors.js';
import { isObject, type JsonObject, valueAt } from '../../kube/json.js';
import { diffJson } from '../../kube/json-diff.js';
import { applyPatch } from '../../kube/json-patch.js';
import { parsePointer, toPointer } from '../../kube/pointer.js';
import { amountsIn, SECTIONS } from '../../kube/resources/block.js';
import { SchemaCatalog } from '../../kube/schema/catalog.js';
import { manifestField, reportInvalid } from '../../manifests/index.js';
import { reportRefused, reportSuspicious } from '../../resources/findings.js';
import { type Container, type Csv, describeContainer, readCsv } from '../operators/csv.js';
import type { Admitted } from './admit.js';
import { isNative } from './policies.js';
import { simulationRules } from './rules.js';

function checkResources(container: Container, state: RequestState): void {
  const { declared, field } = container;
  const block = field.at('resources');
  for (const section of SECTIONS) {
    for (const [name, amount] of amountsIn(declared, section)) {
      if (typeof amount !== 'number' || Number.isInteger(amount)) continue;
      reportInvalid(block.at(section, name), `must be a whole number or text: put ${amount} in quotes`, state);
    }
  }
  reportRefused(declared, describeContainer(container), block, state);
  reportSuspicious(declared, block, state);
}

/** Reads the changed CSV, and lays what is wrong with it at `cause`. Undefined when it cannot be read. */
export function readPatched(
  { manifest }: Csv,
  patched: JsonObject,
  cause: Field,
  state: RequestState,
): Csv | undefined {
  const isChanged = (field: Field): boolean => field.value !== valueAt(manifest.value, field.path());
  const findings: FindingSink = {
    add: (rule, { message, hint, at }) => {
      if (rule.severity !== 'error' && at && !isChanged(at)) return;
      const blamed = rule.severity === 'error' ? simulationRules['policy-breaks-csv'] : rule;
      state.findings.add(blamed, {
        message: `After the evaluated rules, in ${manifest.name}: ${message}`,
        hint,
        at: cause,
      });
    },
  };
  const blaming = { budget: state.budget, findings };
  const csv = readCsv({ ...manifest, value: patched, root: manifestField(manifest.root, patched, manifest) }, blaming);
  for (const container of csv?.containers ?? []) {
    if (isChanged(container.field.at('resources'))) checkResources(container, blaming);
  }
  return csv;
}

/** What the CSV's schema says about the changed CSV, and did not say before. */
function newSchemaErrors(sent: JsonObject, patched: JsonObject, { budget }: RequestState): FieldError[] {
  const errorsOf = (csv: JsonObject): readonly FieldError[] =>
    apiServerVerdict(csv, { schemas: new SchemaCatalog([]), meter: budget }).errors;
  // A policy may move the items of a list.
  const identityOf = ({ path, detail }: FieldError): string =>
    JSON.stringify([path.filter((key) => typeof key === 'string'), detail]);
  const errors = errorsOf(patched).filter(({ rule }) => rule !== 'schema-not-evaluated');
  if (errors.length === 0) return [];
  const earlier = new Set(errorsOf(sent).map(identityOf));
  return errors.filter((error) => !earlier.has(identityOf(error)));
}

/** The API server drops the nulls of what it is sent, and refuses those that a policy adds. */
function newNulls(sent: JsonObject, patched: JsonObject, { budget }: RequestState): FieldError[] {
  return diffJson(sent, patched, budget)
    .filter((change) => change.op !== 'remove' && change.value === null && change.path.startsWith('/spec/install/'))
    .filter(({ path }) => !path.endsWith('/creationTimestamp'))
    .map(({ path }) => invalid(parsePointer(path) ?? [], null, 'must not be null: remove it instead'));
}

/** Reports what the cluster would refuse or drop of the policies' changes. `after` is undefined when it cannot be read. */
export function checkStored(
  csv: Csv,
  sent: JsonObject,
  { resource, lastChange: at }: Admitted,
  state: RequestState,
): { resource: JsonObject; after: Csv | undefined } {
  if (!at) return { resource, after: csv };
  let isBroken = false;
  const add: FindingSink['add'] = (rule, observation) => {
    isBroken ||= rule.severity === 'error';
    state.findings.add(rule, observation);
  };
  const after = readPatched(csv, resource, at, { budget: state.budget, findings: { add } });
  const errors = isBroken ? [] : [...newSchemaErrors(sent, resource, state), ...newNulls(sent, resource, state)];
  for (const { rule, path, detail } of errors) {
    const start = `After the evaluated rules, in ${csv.manifest.name}: ${quote(String(path.findLast((key) => typeof key === 'string')))}`;
    const hint = `It is at ${clip(toPointer(path), 300)}.`;
    if (rule !== 'unknown-field')
      add(simulationRules['policy-breaks-csv'], { message: `${start} ${detail}.`, hint, at });
    else
      add(simulationRules['policy-no-effect'], {
        message: `${start} is not a field of a CSV, so the API server drops it.`,
        hint,
        at,
      });
  }
  // What Kyverno makes of a CSV is given as its CLI gives it, with those fields.
  const isByApiServer = !!at.manifest && isNative(at.manifest);
  const dropped = errors.filter(({ rule }) => isByApiServer && rule === 'unknown-field');
  const { document } = applyPatch(
    resource,
    dropped.map(({ path }) => ({ op: 'remove' as const, path: toPointer(path) })),
    state.budget,
  );
  return { resource: isObject(document) ? document : resource, after };
}
