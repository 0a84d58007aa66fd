// Tells what an update changes, as the server sees it: after defaults, and with amounts compared by value.

import { childOf, isObject, type Json, type Key } from '../json.js';
import type { Meter } from '../meter.js';
import { parseQuantity } from '../quantity.js';
import type { Fields } from './fields.js';

/** The defaults within fields that cannot change. There, a field's name is enough to tell its default. */
const DEFAULTS = new Map<string, Json>(
  Object.entries({
    apiVersion: 'v1',
    attachRequired: true,
    completionMode: 'NonIndexed',
    defaultMode: 0o644,
    dnsPolicy: 'ClusterFirst',
    enableServiceLinks: true,
    expirationSeconds: 3600,
    failureThreshold: 3,
    iscsiInterface: 'default',
    keyring: '/etc/ceph/keyring',
    path: '/',
    periodSeconds: 10,
    podManagementPolicy: 'OrderedReady',
    pool: 'rbd',
    preemptionPolicy: 'PreemptLowerPriority',
    protocol: 'TCP',
    reclaimPolicy: 'Delete',
    restartPolicy: 'Always',
    schedulerName: 'default-scheduler',
    scheme: 'HTTP',
    successThreshold: 1,
    terminationGracePeriodSeconds: 30,
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
    timeoutSeconds: 1,
    user: 'admin',
    volumeBindingMode: 'Immediate',
    volumeMode: 'Filesystem',
  }),
);

/** Maps whose keys are the author's own, so that an empty value is not the same as none. */
const TEXT_MAPS = ['labels', 'annotations', 'matchLabels', 'nodeSelector', 'parameters', 'volumeAttributes', 'options'];
const AMOUNT_MAPS = ['limits', 'requests', 'overhead', 'capacity'];
const SELECTOR_PARTS = ['matchLabels', 'matchExpressions'];
const AMOUNTS = ['sizeLimit', 'divisor'];
/** Here 0 and false say something else than leaving the field out. */
const POINTERS =
  /^(runAs|fsGroup$|privileged|allowPrivilege|readOnlyRoot|automount|hostUsers|backoffLimitPer|optional)/;

function pullPolicyOf(image: Json | undefined): string {
  const name = typeof image === 'string' ? image.slice(image.lastIndexOf('/') + 1) : '';
  const isPinned = name.includes(':') && !/:latest(@|$)/.test(name);
  return isPinned ? 'IfNotPresent' : 'Always';
}

/** The field's value after defaults, or undefined where that is Go's zero value. */
function settled(owner: Json | undefined, key: string): Json | undefined {
  const value = childOf(owner, key) ?? undefined;
  if (value || (value !== undefined && POINTERS.test(key))) return value;
  if (key === 'imagePullPolicy') return pullPolicyOf(childOf(owner, 'image'));
  if (key === 'serviceAccountName') return childOf(owner, 'serviceAccount') || undefined;
  const fallback = DEFAULTS.get(key);
  const keepsZero = key === 'defaultMode' || key === 'terminationGracePeriodSeconds' || fallback === true;
  return keepsZero ? (value ?? fallback) : fallback;
}

function nanosOf(amount: Json | undefined): bigint | undefined {
  return typeof amount === 'object' || typeof amount === 'boolean' ? 0n : parseQuantity(amount ?? 0)?.nanos;
}

function keysOf(now: Json | undefined, old: Json | undefined): Set<string> {
  return new Set([now, old].flatMap((value) => (isObject(value) ? Object.keys(value) : [])));
}

/** The same place in an object before and after an update. */
export class Update {
  /**
   * `isPartial` is for a manifest from a file against an object from a cluster. Applying it leaves alone what the
   * cluster has filled in, so only what it says is compared.
   */
  constructor(
    readonly now: Fields,
    readonly old: Fields,
    readonly isPartial: boolean,
  ) {}

  at(key: string): Update {
    return new Update(this.now.struct(key), this.old.struct(key), this.isPartial);
  }

  /** Pairs the items of a list by their place. */
  items(key: string): Update[] {
    const before = this.old.items(key);
    return this.now.items(key).flatMap((now, index) => {
      const old = before[index];
      return old ? new Update(now, old, this.isPartial) : [];
    });
  }

  changes(key: string): boolean {
    return this.changeIn(this.now.value, this.old.value, key) !== undefined;
  }

  /** Refuses any change to these fields, at the first value that differs. */
  keep(...keys: string[]): void {
    for (const key of keys) {
      const change = this.changeIn(this.now.value, this.old.value, key);
      if (change) this.now.immutable(change);
    }
  }

  keepAllBut(...free: string[]): void {
    for (const key of keysOf(this.now.value, this.old.value)) if (!free.includes(key)) this.keep(key);
  }

  keepOnceSet(...keys: string[]): void {
    this.keep(...keys.filter((key) => this.old.filled(key)));
  }

  /** For a list of texts whose order does not matter. */
  keepSet(key: string): void {
    const [now, old] = [new Set(this.now.list(key)), new Set(this.old.list(key))];
    if (now.size !== old.size || [...now].some((item) => !old.has(item))) this.now.immutable(key);
  }

  /** For a text with a default that its name alone does not tell. */
  keepText(key: string, fallback: string): void {
    if (this.isPartial && !this.now.has(key)) return;
    if ((this.now.text(key) || fallback) !== (this.old.text(key) || fallback)) this.now.immutable(key);
  }

  private get meter(): Meter {
    return this.now.meter;
  }

  private changeIn(now: Json | undefined, old: Json | undefined, key: string): Key[] | undefined {
    // The cluster never adds to a selector that a file has.
    const isLeftAlone = this.isPartial && childOf(now, key) === undefined && !SELECTOR_PARTS.includes(key);
    if (isLeftAlone || key === 'serviceAccount') return undefined;
    const below = this.changeOf(settled(now, key), settled(old, key), key);
    return below && [key, ...below];
  }

  private changeOf(now: Json | undefined, old: Json | undefined, key: string): Key[] | undefined {
    this.meter.charge(1);
    if (now === old) return undefined;
    if (AMOUNTS.includes(key)) return nanosOf(now) === nanosOf(old) ? undefined : [];
    if (Array.isArray(now) || Array.isArray(old)) {
      return this.changeOfList(Array.isArray(now) ? now : [], Array.isArray(old) ? old : []);
    }
    if (!isObject(now) && !isObject(old)) return (now ?? '') === (old ?? '') ? undefined : [];
    if (TEXT_MAPS.includes(key) || AMOUNT_MAPS.includes(key)) return this.changeOfMap(now, old, key);
    for (const field of keysOf(now, old)) {
      const change = this.changeIn(now, old, field);
      // Where one side has no such map at all, its defaults do not count.
      if (change) return now && old ? change : [];
    }
    return undefined;
  }

  private changeOfMap(now: Json | undefined, old: Json | undefined, key: string): Key[] | undefined {
    const meaningOf = AMOUNT_MAPS.includes(key) ? nanosOf : (value: Json) => value ?? '';
    // The cluster adds labels and amounts of its own, but never a selector's label or a parameter.
    const ignoresOld = this.isPartial && key !== 'matchLabels' && key !== 'parameters';
    for (const name of keysOf(now, ignoresOld ? undefined : old)) {
      this.meter.charge(1);
      const [after, before] = [childOf(now, name), childOf(old, name)];
      if (after === undefined) return [];
      if (before === undefined || meaningOf(after) !== meaningOf(before)) return [name];
    }
    return undefined;
  }

  private changeOfList(now: Json[], stored: Json[]): Key[] | undefined {
    const old = this.isPartial ? stored.filter((item) => !isTokenMount(item)) : stored;
    if (now.length !== old.length) return [];
    for (const [index, item] of now.entries()) {
      const change = this.changeOf(item, old[index], '');
      if (change) return [index, ...change];
    }
    return undefined;
  }
}

/** The volume, or its mount, that the server adds to a pod for its ServiceAccount's token. */
function isTokenMount(item: Json): boolean {
  const name = childOf(item, 'name');
  return typeof name === 'string' && name.startsWith('kube-api-access-');
}
