import type { CheckedManifest, DomainCheck, Input } from '../core/operation.js';
import { assess } from './assess.js';
import { Directory } from './directory.js';
import { reportHistory } from './history.js';
import { SERVICE_KINDS } from './kinds.js';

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

export const sspCheck: DomainCheck = { kinds: SERVICE_KINDS, run: checkServices };
