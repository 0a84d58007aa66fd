// Which services the options `service` and `without` ask about.
import { didYouMean } from '../core/nearest.js';
import type { Input, RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import type { Directory } from './directory.js';
import { PATCH } from './kinds.js';
import { serviceNameOf } from './layer.js';
import { sspRules } from './rules.js';

export function reportNameNotFound(what: string, name: string, names: readonly string[], state: RequestState): void {
  const others = names.length > 0 ? `Choose among ${listOf(names, 'or')}.` : undefined;
  state.findings.add(sspRules['ssp-name-not-found'], {
    message: `There is no ${what} ${quote(name)} in the input.`,
    hint: didYouMean(name, names, state.budget) ?? others,
  });
}

/** A patch of the site context that is left out touches its service. */
function servicesOfPatches(wanted: ReadonlySet<string>, service: string | undefined, input: Input): string[] {
  const patches = input.known
    .latest(PATCH)
    .filter((patch) => service === undefined || serviceNameOf(patch) === service);
  const names = patches.map(({ name }) => name);
  const existing = new Set(names);
  const what = service === undefined ? 'patch' : `patch for ${quote(service)} called`;
  for (const name of wanted) {
    if (!existing.has(name)) reportNameNotFound(what, name, names, input);
  }
  return patches.filter(({ name }) => wanted.has(name)).map(serviceNameOf);
}

export function selectServices(
  service: string | undefined,
  without: ReadonlySet<string> | undefined,
  directory: Directory,
  input: Input,
): string[] {
  if (service !== undefined && !directory.has(service)) {
    reportNameNotFound('service', service, directory.allNames(), input);
    return [];
  }
  const rolledBack = without ? servicesOfPatches(without, service, input) : [];
  return service === undefined ? [...new Set([...directory.touchedNames(), ...rolledBack])] : [service];
}
