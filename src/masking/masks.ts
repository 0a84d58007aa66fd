// While a request runs, each mask carries a number, so that equal credentials stay equal and others stay different.
// The reply shows no number.
import type { Masking } from '../core/operation.js';
import { isObject, setKey } from '../kube/json.js';

export type MaskOf = Masking['maskOf'];

/** A policy may have put it in capitals. */
const NUMBERED = /\[redacted-\d+\]/gi;

export class Masks {
  private readonly given = new Map<string | number, string>();

  /** A request's masks go on from those of the site context. */
  constructor(private readonly earlier?: Masks) {}

  get count(): number {
    return this.given.size + (this.earlier?.count ?? 0);
  }

  readonly maskOf: MaskOf = (credential) => {
    if (typeof credential === 'string' && /^\[redacted-\d+\]$/.test(credential)) return credential;
    const known = this.earlier?.given.get(credential) ?? this.given.get(credential);
    if (known) return known;
    const mask = `[redacted-${this.count}]`;
    this.given.set(credential, mask);
    return mask;
  };
}

/** Gives the value itself when it holds no mask. */
export function withoutNumbers<Value>(value: Value): Value {
  if (typeof value === 'string') return value.replace(NUMBERED, '[redacted]') as Value;
  if (!Array.isArray(value) && !isObject(value)) return value;
  let copy: Record<string, unknown> | undefined;
  for (const [key, child] of Object.entries(value)) {
    const shown = withoutNumbers(child);
    if (shown === child) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Record<string, unknown>;
    setKey(copy, key, shown);
  }
  return (copy ?? value) as Value;
}
