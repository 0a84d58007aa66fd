// Changes to classes that the cluster refuses, or that leave instances without one.
import type { Field, Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { quote } from '../../core/words.js';
import { childOf, isObject, type Json, type Key } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { dottedPath } from '../../manifests/index.js';
import { classNameOf } from '../instance.js';
import { memcachedRules } from '../rules.js';
import { MEMCACHED, MEMCACHED_CLASS } from '../values.js';

function keysOfBoth(now: Json | undefined, before: Json | undefined): Key[] | undefined {
  if (isObject(now) && isObject(before)) return [...new Set([...Object.keys(now), ...Object.keys(before)])];
  if (Array.isArray(now) && Array.isArray(before) && now.length === before.length) return [...now.keys()];
  return undefined;
}

/** The API server compares what it stores, so 1Gi differs from 1024Mi, and a null field is an absent one. */
function firstChange(now: Field, before: Json | undefined, meter: Meter): Field | undefined {
  meter.charge(1);
  const keys = keysOfBoth(now.value, before);
  if (!keys) return (now.value ?? null) === (before ?? null) ? undefined : now;
  for (const key of keys) {
    const change = firstChange(now.at(key), childOf(before, key), meter);
    if (change) return change;
  }
  return undefined;
}

/** The site context's instances whose class the request changes or adds, so that their verdicts may change too. */
export function instancesUnderChangedClasses({ manifests, known, context, budget }: Input): Manifest[] {
  const sent = manifests.latest(MEMCACHED_CLASS);
  if (!context || sent.length === 0) return [];
  const [classes, instances] = [context.latest(MEMCACHED_CLASS), known.latest(MEMCACHED)];
  budget.charge(classes.length + instances.length);
  const specs = new Map(classes.map(({ name, value }) => [name, value.spec]));
  const changed = sent.filter(({ name, root }) => firstChange(root.at('spec'), specs.get(name), budget));
  const names = new Set(changed.map(({ name }) => name));
  return instances.filter((instance) => instance.fromContext && names.has(classNameOf(instance)));
}

export function checkHistory({ manifests, known, previous, findings, budget }: Input): void {
  const earlier = new Map(previous?.latest(MEMCACHED_CLASS).map((manifest) => [manifest.name, manifest]));
  earlier.delete('');
  for (const { name, root } of manifests.latest(MEMCACHED_CLASS)) {
    const before = earlier.get(name);
    const change = before && firstChange(root.at('spec'), before.value.spec, budget);
    if (!change) continue;
    const message = `The spec of class ${quote(name)} cannot be changed, and ${dottedPath(change.path())} differs.`;
    findings.add(memcachedRules['class-immutable'], { message, at: change });
  }

  if (earlier.size > 0) for (const { name } of known.latest(MEMCACHED_CLASS)) earlier.delete(name);
  if (earlier.size === 0) return;
  for (const instance of known.latest(MEMCACHED)) {
    budget.charge(1);
    const name = classNameOf(instance);
    if (!earlier.has(name)) continue;
    findings.add(memcachedRules['class-in-use'], {
      message: `Class ${quote(name)} is removed while ${quote(qualifiedName(instance))} still names it.`,
      at: instance.root.at('spec', 'memcachedClassName'),
    });
  }
}
