import type { CheckedManifest, Domain, Input } from '../core/operation.js';
import { assess } from './assess.js';
import { Directory } from './directory.js';
import { sspExtract } from './extract.js';
import { reportHistory } from './history.js';
import { SERVICE_KINDS } from './kinds.js';
import { sspMerge } from './merge.js';
import { sspRules } from './rules.js';

export { SERVICE_KINDS } from './kinds.js';
export { maskCredentials } from './masker.js';
export { checkedValuesOf, mergedValuesOf } from './merged-values.js';

function checkServices(input: Input): CheckedManifest[] {
  const directory = new Directory(input);
  directory.reportNameless();
  for (const name of directory.touchedNames()) {
    const { service, before } = directory.open(name);
    if (service.patches.length > 0) assess(service, directory, input);
    if (before) reportHistory(service, before, input);
  }
  return directory.sent.map((manifest) => ({ manifest }));
}

export const ssp = {
  kinds: SERVICE_KINDS,
  rules: sspRules,
  operations: [sspMerge, sspExtract],
  check: checkServices,
} as const satisfies Domain;
