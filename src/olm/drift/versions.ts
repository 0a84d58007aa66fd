// During an upgrade an operator has two CSVs. The old one must not vouch for a container that the new one lacks.
import { groupBy } from '../../core/grouping.js';
import type { RequestState } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { isAimedAt, type Override } from '../../resources/overrides.js';
import type { Installation } from '../operators/installations.js';
import { driftRules } from './rules.js';

function reportLacking(
  versions: readonly Installation[],
  override: Override,
  { findings, budget }: RequestState,
): void {
  const hasIt = versions.map(({ containers }) => containers.some((each) => isAimedAt(override, each, budget)));
  const other = versions[hasIt.indexOf(true)];
  if (!other) return;
  for (const { manifest } of versions.filter((_, index) => !hasIt[index])) {
    findings.add(driftRules['csv-container-dropped'], {
      message: `${other.manifest.name} has a container ${quote(override.container)}, and ${manifest.name} has not.`,
      at: manifest.root.at('spec', 'install', 'spec', 'deployments'),
    });
  }
}

export function compareVersions(
  installations: readonly Installation[],
  overrides: readonly Override[],
  state: RequestState,
): void {
  const operators = groupBy(installations, ({ namespace = '', operator }) => [`${namespace}/${operator}`]);
  for (const versions of [...operators.values()].filter(({ length }) => length > 1)) {
    state.budget.charge(versions.length * overrides.length);
    for (const override of overrides) reportLacking(versions, override, state);
  }
}
