// What the API server says to the Deployments that OLM makes, told at the line of the CSV or the Subscription.
import type { Budget } from '../../core/budget.js';
import { commonRules } from '../../core/common-rules.js';
import { pointerTo } from '../../core/findings.js';
import type { LazyFix } from '../../core/fix.js';
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import type { Rule } from '../../core/rule.js';
import { quote } from '../../core/words.js';
import type { FieldError } from '../../kube/field-errors.js';
import { isObject, type JsonObject } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { toPointer } from '../../kube/pointer.js';
import { validateObject } from '../../kube/validation/index.js';
import { dottedPath, fixFor } from '../../manifests/index.js';
import { DEPLOYMENT } from '../kinds.js';
import type { Deployment } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import type { Subscription } from '../operators/subscription.js';
import { servingReferences } from './certificates.js';
import { type Origin, RenderedDeployment, type RenderInput } from './render.js';
import { installRules } from './rules.js';

/** Amounts have a rule of their own. */
const AMOUNTS = /ontainers\/\d+\/resources(\/(requests|limits)|$)/;
const REPEATED_VARIABLE = 'is given twice, which OLM turns into a variable with no name';

/** Stands in for an operator whose CSV is not in the input. */
const ANY_ENTRY = {
  name: 'any',
  spec: {
    selector: { matchLabels: { app: 'any' } },
    template: { metadata: { labels: { app: 'any' } }, spec: { containers: [{ name: 'any', image: 'any' }] } },
  },
};

interface Fault {
  readonly at: Field;
  /** A whole sentence, with no value in it: a Subscription's variables may be credentials. */
  readonly message: string;
  readonly fix?: LazyFix;
}

function renderInputs({ manifest, deployments, namespace, subscription }: Installation): [Deployment, RenderInput][] {
  const serving = new Set(servingReferences(manifest).map(({ value }) => value));
  const shared = { csvMetadata: manifest.value.metadata, namespace, config: subscription?.config };
  return deployments.map((each) => [
    each,
    { ...shared, entry: each.field.value, hasCertificate: serving.has(each.name) },
  ]);
}

export function renderDeployments(installation: Installation, budget: Budget): JsonObject[] {
  return renderInputs(installation).map(([, input]) => {
    const { value } = new RenderedDeployment(input, budget);
    budget.reserveJson(value);
    return value;
  });
}

function errorsIn({ value }: RenderedDeployment, meter: Meter): FieldError[] {
  return validateObject(value, DEPLOYMENT, meter).filter(({ path }) => !AMOUNTS.test(toPointer(path)));
}

function faultAt({ at, isRepeat }: Origin, error: FieldError): Fault {
  const fault = `${dottedPath(at.path())} ${isRepeat ? REPEATED_VARIABLE : error.detail}`;
  const fix: LazyFix = () => at.manifest && fixFor({ ...error, path: at.path() }, at.manifest.root);
  return { at, message: `${fault}, so Kubernetes refuses the operator's Deployment.`, fix };
}

function keyOf({ path, detail }: FieldError): string {
  return `${toPointer(path)} ${detail}`;
}

/** A field of the CSV can be wrong only beside one of the config, such as a mount whose path the config takes. */
function clashOf(error: FieldError, { name }: Deployment, config: Field): Fault {
  const key = error.path.find((each) => config.at(each).value !== undefined);
  const message = `With spec.config, Kubernetes refuses the Deployment ${quote(name)}: ${dottedPath(error.path)} ${error.detail}.`;
  return { at: key === undefined ? config : config.at(key), message };
}

/** The CSV's own name, namespace and annotations are checked where they are written. */
function placeInCsv({ path }: FieldError, { field }: Deployment): Field | undefined {
  if (path[0] === 'metadata') return path[1] === 'labels' ? field.at('label', ...path.slice(2)) : undefined;
  const at = field.at(...path);
  return path[3] === 'annotations' && at.value === undefined ? undefined : at;
}

interface Faults {
  readonly ofCsv: Fault[];
  readonly ofConfig: Fault[];
  readonly lost: Field[];
}

function faultsOf(installation: Installation, meter: Meter): Faults {
  const faults: Faults = { ofCsv: [], ofConfig: [], lost: [] };
  for (const [deployment, input] of renderInputs(installation)) {
    const { config } = input;
    const rendered = new RenderedDeployment(input, meter);
    const errors = errorsIn(rendered, meter);
    const isConfigured = errors.length > 0 && isObject(config?.value);
    const own = isConfigured ? errorsIn(new RenderedDeployment({ ...input, config: undefined }, meter), meter) : errors;
    const ownKeys = new Set(own.map(keyOf));
    for (const at of rendered.lost) faults.lost.push(at);
    for (const error of errors) {
      const origin = rendered.originOf(error.path);
      const at = placeInCsv(error, deployment);
      if (origin) faults.ofConfig.push(faultAt(origin, error));
      else if (!at) continue;
      else if (config && !ownKeys.has(keyOf(error))) faults.ofConfig.push(clashOf(error, deployment, config));
      else faults.ofCsv.push(faultAt({ at }, error));
    }
  }
  return faults;
}

/** The config goes into every container, and each of its faults is told once. */
function report(rule: Rule, faults: readonly Fault[], { findings }: RequestState): void {
  const distinct = new Map(faults.map((fault) => [`${pointerTo(fault.at)} ${fault.message}`, fault]));
  for (const fault of distinct.values()) findings.add(rule, fault);
}

function reportLost(lost: readonly Field[], { manifest }: Installation, state: RequestState): void {
  const faults = lost.map((at) => ({
    at,
    message: `${dottedPath(at.path())} follows a new entry, so OLM drops it and keeps the one in ${manifest.name}.`,
  }));
  report(installRules['subscription-config-lost'], faults, state);
}

/** With `isCsvSent` false, the CSV only explains the Subscription, and its own faults are not told. */
export function checkDeployments(installation: Installation, isCsvSent: boolean, state: RequestState): void {
  const { ofCsv, ofConfig, lost } = faultsOf(installation, state.budget);
  report(commonRules['invalid-field'], isCsvSent ? [...ofCsv, ...ofConfig] : ofConfig, state);
  reportLost(lost, installation, state);
}

/** What is wrong with a config whatever the CSV holds. A mount may name one of its volumes, or a repeat replace one. */
export function checkConfigAlone({ config }: Subscription, state: RequestState): void {
  if (!isObject(config.value)) return;
  const input = { entry: ANY_ENTRY, csvMetadata: {}, namespace: undefined, hasCertificate: false, config };
  const rendered = new RenderedDeployment(input, state.budget);
  const faults = errorsIn(rendered, state.budget).flatMap((error) => {
    const origin = rendered.originOf(error.path);
    const dependsOnCsv = /\/(volumeMounts|claims)\/|\/volumes\/\d+\/name$/.test(toPointer(error.path));
    return !origin || origin.isRepeat || dependsOnCsv ? [] : [faultAt(origin, error)];
  });
  report(commonRules['invalid-field'], faults, state);
}

/** For the routes that are about resources: they go on, but a change would not reach the pods. */
export function warnOfBrokenConfig(installation: Installation, state: RequestState): void {
  const keys = installation.subscription?.config.entries() ?? [];
  if (keys.every(([key]) => key === 'resources')) return;
  const { ofConfig, lost } = faultsOf(installation, state.budget);
  report(installRules['subscription-config-refused'], ofConfig, state);
  reportLost(lost, installation, state);
}
