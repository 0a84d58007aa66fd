import { unsafeFix } from '../core/fix.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import type { Classes } from './class/classes.js';
import type { MemcachedClass } from './class/schema.js';
import { type Instance, type InstanceSpec, readInstance } from './instance.js';
import { checkPlacement } from './placement/layers.js';
import { memcachedRules } from './rules.js';
import { isError, serverFaults } from './server.js';
import { reportFaults } from './stages/fault.js';
import { classFaults, withClassSettings } from './stages/index.js';
import { fractionsText, policyFor } from './stages/sizing.js';
import { suggestedFix } from './suggestion/patch.js';

export interface Assessment {
  readonly verdict: 'valid' | 'invalid' | 'pending';
  /** A valid instance has some only when the server would not start. */
  readonly errors: string[];
  /** Undefined when the manifest is malformed. */
  readonly instance: Instance | undefined;
  /** Undefined when the class is missing or has errors. */
  readonly found: MemcachedClass | undefined;
  /** Why there is no class to judge by. */
  readonly obstacle: string | undefined;
}

function warnOfOmittedFraction(asked: InstanceSpec, found: MemcachedClass, spec: Field, state: RequestState): void {
  const policy = asked.coreFraction === undefined ? policyFor(asked, found, state.budget) : undefined;
  if (!policy?.coreFraction) return;
  const at = spec.at('instance', 'cpu', 'coreFraction');
  const largest = `${policy.coreFraction.reduce((left, right) => Math.max(left, right), 0)}%`;
  state.findings.add(memcachedRules['memcached-fraction-omitted'], {
    message: `coreFraction is not set, although class ${found.name} lists the fractions that it allows.`,
    hint: `Set it to ${fractionsText(policy)}.`,
    at,
    fix: () => unsafeFix(`Set coreFraction to ${largest}`, { set: at, to: largest }),
  });
}

/** The first holds for every instance, so it is told once. */
function noteMemoryRisks({ memory, lockMemory }: InstanceSpec, spec: Field, { findings, budget }: RequestState): void {
  budget.once(noteMemoryRisks, () => {
    const message = `The cache size equals the pod's memory limit, ${memory.text} here, so a full cache may be killed.`;
    findings.add(memcachedRules['memcached-no-headroom'], { message, at: spec.at('instance', 'memory', 'size') });
  });
  if (!lockMemory) return;
  const message = 'lockMemory is on, which needs the capability IPC_LOCK or a raised limit on locked memory.';
  findings.add(memcachedRules['memcached-lock-memory'], { message, at: spec.at('configuration', 'lockMemory') });
}

/** Judges one instance against the class of that name, and reports all that it finds. */
export function assess(manifest: Manifest, className: string, classes: Classes, state: RequestState): Assessment {
  const spec = manifest.root.at('spec');
  const { instance, errors } = readInstance(manifest, state);
  const wellFormed = errors.length === 0 ? instance : undefined;
  const { found, error: obstacle } = classes.resolve(className, spec.at('memcachedClassName'));
  if (!instance || !found) {
    return { verdict: wellFormed ? 'pending' : 'invalid', errors, instance: wellFormed, found, obstacle };
  }

  const { asked } = instance;
  const refusals = classFaults(asked, found, state.budget);
  const running = withClassSettings(asked, found);
  const faults = refusals.length > 0 ? refusals : serverFaults(running);
  reportFaults(faults, spec, state.findings, () =>
    state.budget.once(faults, () => suggestedFix(manifest, asked, found, state.budget)),
  );
  if (refusals.length === 0) noteMemoryRisks(running, spec, state);
  warnOfOmittedFraction(asked, found, spec, state);
  checkPlacement(instance, found, spec, state);
  return {
    verdict: wellFormed && refusals.length === 0 ? 'valid' : 'invalid',
    errors: errors.concat(faults.filter(isError).map(({ message }) => message)),
    instance: wellFormed,
    found,
    obstacle,
  };
}
