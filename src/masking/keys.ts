// What a key's name says of its value. Masking errs towards hiding, and warning towards silence.
import { childOf, type Json, type JsonObject } from '../kube/json.js';

/** Only a key's end tells what it holds. */
const TELLING_LENGTH = 80;

/** A quick test that nearly all keys fail. */
const CANDIDATE = /pass|pw|secret|token|key|cred|auth|dsn|salt|dockerconfig/i;

export const KEY_KINDS =
  'api|access|secret|private|licen[cs]e|encryption|signing|client|master|auth|app|account|admin|ssh|tls|session|' +
  'shared|cookie|hmac|jwt|fernet|service|routing|integration|unseal';

// These match a key's words, in lower case with a blank between them.
const NOUNS =
  `passw(?:or)?ds?|pass(?:phrase|code)s?|(?:\\b|db)pass|pwd|(?:\\b|bind|root)pw|secrets?|tokens?|credentials?|\\bcreds|` +
  `(?:${KEY_KINDS}) ?keys?(?: base| data)?|\\bauthorization|\\bdsn|\\bsalt|dockerconfigjson`;
const ENDS_IN_NOUN = new RegExp(`(?:${NOUNS})(?: \\d+| value| b 64| base 64)?$`);
const HOLDS_NOUN = new RegExp(`(?:${NOUNS})\\b|\\b(?:key|auth)$`);
const REFERENCE =
  /\bexisting.*secret|\b(?:pull|external|sealed) ?secrets?$|\b(?:names?|namespace|refs?|from|files?|path|dir|url|uri|endpoint|enabled|type|mode|ttl|length|policy|timeout|expiry|expiration|lifetime|seconds|header|method)$/;

export type KeyMeaning =
  /** `adminPassword`: the value, or everything below it, is a credential. */
  | 'credential'
  /** `passwordHash`: a scalar is better hidden. */
  | 'suspect'
  /** `existingSecret`: it tells where a credential is. */
  | 'reference'
  | 'plain';

export function wordsOf(key: string): string {
  return key
    .slice(-TELLING_LENGTH)
    .replace(/([a-z])(?=[A-Z])|([A-Z])(?=[A-Z][a-z]{2})|([A-Za-z])(?=\d)|(\d)(?=[A-Za-z])/g, '$& ')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim();
}

export function meaningOf(key: string): KeyMeaning {
  // A bare `key` is in every toleration and selector.
  if (key === 'key' || !CANDIDATE.test(key.slice(-TELLING_LENGTH))) return 'plain';
  const words = wordsOf(key);
  if (REFERENCE.test(words)) return 'reference';
  if (ENDS_IN_NOUN.test(words)) return 'credential';
  return HOLDS_NOUN.test(words) && words !== 'topology key' ? 'suspect' : 'plain';
}

export function isSensitive(key: string): boolean {
  const meaning = meaningOf(key);
  return meaning === 'credential' || meaning === 'suspect';
}

/** In `{name: DB_PASSWORD, value: ...}` the name says what the value is. */
export function entryNameOf(map: Json | undefined): string | undefined {
  const name = childOf(map, 'name') ?? childOf(map, 'key');
  return typeof name === 'string' ? name : undefined;
}

/** In `[--password, ...]` the flag says what the next item is. */
export function flagBefore(list: readonly Json[], index: number): string | undefined {
  const [flag, item] = [list[index - 1], list[index]];
  if (typeof item === 'string' && item.startsWith('--')) return undefined;
  if ((flag === '-u' || flag === '--user') && /:\D/.test(String(item))) return 'credentials';
  return typeof flag === 'string' && /^--?[\w.-]{1,80}$/.test(flag) ? flag : undefined;
}

const REFERENCE_FIELD =
  /^(?:key|items|optional|audience|kind|apiVersion|name|namespace|path|mode|defaultMode|expirationSeconds)$/;

/** A volume's `secret: {secretName: tls}`, or `password: {name: db, key: admin}`. */
export function isReference(map: JsonObject): boolean {
  const keys = Object.keys(map);
  return keys.join() !== 'key' && keys.every((key) => REFERENCE_FIELD.test(key) || meaningOf(key) === 'reference');
}
