// What Kubernetes would refuse in the resources that the chart renders, which may come from several blocks.
import { unsafeFix } from '../core/fix.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { listOf } from '../core/words.js';
import type { Meter } from '../kube/meter.js';
import { reportSuspicious, resourceFaults, resourceRules } from '../resources/findings.js';
import { COMPONENTS, nameOf } from './components.js';
import type { K10Values } from './k10.js';
import {
  blockOf,
  CHART_DEFAULT,
  componentsOf,
  effectiveValues,
  fieldOf,
  GLOBAL_PATH,
  OLD_SIDECAR_PATH,
  SIDECAR_PATH,
  sidecarValues,
  type Value,
  valuesAt,
  WORKER_PATH,
  workerValues,
} from './values.js';

const STEPS_PER_VALUE = 2;
const WITH_DEFAULT =
  "The chart's default counts too. Set both the request and the limit, or give the container values of its own.";

interface Fault {
  /** Follows "In <containers>,". */
  readonly text: string;
  /** The value in the K10 that causes it. */
  readonly cause: Value;
  readonly hint?: string;
  /** A limit in the K10 that is too low, with the amount that would do. */
  readonly raised?: Value;
}

function* faultsIn(values: readonly Value[], meter: Meter): Generator<Fault> {
  const byField = new Map(values.map((value) => [fieldOf(value), value]));
  for (const cause of values.filter(({ amount }) => amount === '')) {
    yield {
      text: `${fieldOf(cause)} is rendered with no value, which is not a quantity`,
      cause,
      hint: 'Remove the key, or give it a value.',
    };
  }
  for (const [section, name, fault] of resourceFaults(blockOf(values) ?? {}, meter)) {
    const [value, limit] = [byField.get(fieldOf({ section, name })), byField.get(fieldOf({ section: 'limits', name }))];
    if (!value) continue;
    const cause = value.source === CHART_DEFAULT && limit ? limit : value;
    const raised =
      limit && limit !== value && limit.source !== CHART_DEFAULT ? { ...limit, amount: value.amount } : undefined;
    const hint = [value, limit].some((each) => each?.source === CHART_DEFAULT) ? WITH_DEFAULT : undefined;
    yield { text: `${fieldOf(value)} is ${value.amount} and ${fault}`, cause, hint, raised };
  }
}

function placeOf({ source, section, name }: Value, spec: Field): Field {
  return spec.at(...source.split('.'), section, name);
}

/** One value of the K10 can reach many containers, and its fault is told once for all of them. */
export function checkResources({ manifest, spec }: K10Values, state: RequestState): void {
  const faults = new Map<string, Fault & { owners: string[] }>();
  const check = (owner: string, values: readonly Value[]): void => {
    state.budget.charge(STEPS_PER_VALUE * values.length);
    for (const fault of faultsIn(values, state.budget)) {
      const key = `${fault.cause.source} ${fault.text}`;
      faults.set(key, { ...fault, owners: [...(faults.get(key)?.owners ?? []), owner] });
    }
  };
  for (const each of componentsOf(spec.value)) check(nameOf(each), effectiveValues(each, spec.value, manifest));
  check('worker pods', workerValues(spec.value));
  check('the metrics sidecar', sidecarValues(spec.value));
  for (const { text, cause, hint, raised, owners } of faults.values()) {
    const message = `In ${listOf(owners)}, ${text}.`;
    state.findings.add(resourceRules['csv-resources-refused'], {
      message,
      hint,
      at: placeOf(cause, spec),
      fix: () =>
        raised && unsafeFix('Raise the limit to the request', { set: placeOf(raised, spec), to: raised.amount }),
    });
  }

  const read = COMPONENTS.filter(({ reads }) => reads === 'entry' || reads === 'own').map(({ path }) => path);
  for (const path of [GLOBAL_PATH, WORKER_PATH, SIDECAR_PATH, OLD_SIDECAR_PATH, ...read]) {
    const written = blockOf(valuesAt(spec.value, path));
    if (written) reportSuspicious(written, spec.at(...path), state);
  }
}
