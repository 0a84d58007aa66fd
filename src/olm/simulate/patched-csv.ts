// Whether the cluster can use the CSV that the policies leave.
import type { FindingSink } from '../../core/findings.js';
import type { Field } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import { type JsonObject, valueAt } from '../../kube/json.js';
import { amountsIn, SECTIONS } from '../../kube/resources/block.js';
import { manifestField, reportInvalid } from '../../manifests/index.js';
import { reportRefused, reportSuspicious } from '../../resources/findings.js';
import { type Container, type Csv, describeContainer, readCsv } from '../operators/csv.js';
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
