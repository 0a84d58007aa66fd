// Probes and lifecycle hooks.

import type { Fields } from '../fields.js';
import { MAX_PORT, oneOf, requirePort } from '../texts.js';

export const PROBES = ['livenessProbe', 'readinessProbe', 'startupProbe'];
const PROBE_HANDLERS = ['exec', 'httpGet', 'tcpSocket', 'grpc'];
const HOOKS = ['postStart', 'preStop'];
const HOOK_HANDLERS = ['exec', 'httpGet', 'tcpSocket', 'sleep'];
/** For these, 0 means the default. */
const COUNTS = ['initialDelaySeconds', 'timeoutSeconds', 'periodSeconds', 'successThreshold', 'failureThreshold'];

const schemeFault = oneOf('HTTP', 'HTTPS');

function headerNameFault(text: string): string | undefined {
  return /^[-A-Za-z0-9]+$/.test(text) ? undefined : 'must consist of letters, digits and "-"';
}

function validateHandler(owner: Fields, handlers: readonly string[], gracePeriod: number): void {
  const type = owner.exactlyOne(handlers);
  const action = type === undefined ? undefined : owner.child(type);
  if (!action) return;
  if (type === 'exec') action.requireList('command');
  else if (type === 'grpc') action.requireRange('port', 1, MAX_PORT);
  else if (type !== 'sleep') requirePort(action, 'port');
  else if ((action.range('seconds', 0) ?? 0) > gracePeriod) {
    action.invalid('seconds', "must not be more than the pod's terminationGracePeriodSeconds, which is 30 unless set");
  }
  if (type !== 'httpGet') return;
  action.check('scheme', schemeFault);
  for (const header of action.items('httpHeaders')) header.require('name', headerNameFault);
}

export function validateProbes(container: Fields, gracePeriod: number): void {
  for (const key of PROBES) {
    const probe = container.child(key);
    if (!probe) continue;
    validateHandler(probe, PROBE_HANDLERS, gracePeriod);
    for (const count of COUNTS) probe.range(count, 0);
    if (key !== 'readinessProbe') {
      probe.range('terminationGracePeriodSeconds', 1);
      if ((probe.number('successThreshold') ?? 1) > 1) probe.invalid('successThreshold', 'must be 1');
    } else if (probe.has('terminationGracePeriodSeconds')) {
      probe.forbidden('terminationGracePeriodSeconds', 'must not be set in a readiness probe');
    }
  }
  const lifecycle = container.child('lifecycle');
  if (!lifecycle) return;
  for (const key of HOOKS) {
    const hook = lifecycle.child(key);
    if (hook) validateHandler(hook, HOOK_HANDLERS, gracePeriod);
  }
}
