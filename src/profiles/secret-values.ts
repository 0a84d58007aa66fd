// A Secret as the API server takes it. No message here may quote a value.

import { z } from 'zod';
import { unsafeFix } from '../core/fix.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { compareText, isObject } from '../kube/json.js';
import { dataKeyFault } from '../kube/names.js';
import { manifestSchema, quotingFix, readManifest, reportInvalid, typeNameOf, unmasked } from '../manifests/index.js';
import { profileRules } from './rules.js';

const MAX_SECRET_BYTES = 1024 * 1024;
const STEPS_PER_KEY = 20;

export interface SecretValue {
  readonly key: string;
  readonly field: Field;
  /** Text from `stringData`, or bytes from `data`. */
  readonly content: string | Uint8Array;
}

interface SecretValues {
  /** In order of key. */
  readonly values: readonly SecretValue[];
  /** Why the API server would refuse the Secret. */
  readonly errors: readonly string[];
}

const secretSchema = manifestSchema({
  type: z.string().nullish(),
  immutable: z.boolean().nullish(),
  data: z.object({}).nullish(),
  stringData: z.object({}).nullish(),
});

/** As Go decodes it: line breaks are skipped, and the padding is required. */
function decodeBase64(text: string): Uint8Array | undefined {
  const compact = text.replace(/[\r\n]/g, '');
  if (compact.length % 4 !== 0 || /[^A-Za-z\d+/]/.test(compact.replace(/==?$/, ''))) return undefined;
  const binary = atob(compact);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index += 1) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function readValue(key: string, field: Field, isEncoded: boolean, state: RequestState): SecretValue | string {
  state.budget.charge(STEPS_PER_KEY);
  const keyFault = dataKeyFault(key);
  if (keyFault) return reportInvalid(field, `has a key that ${keyFault}`, state);
  const text = field.value ?? '';
  if (typeof text !== 'string') {
    const hint = isObject(text) ? 'Write "|" after the key, so that the manifest below it is text.' : undefined;
    return reportInvalid(field, `must be text, not ${typeNameOf(text)}`, state, hint, () => quotingFix(field));
  }
  const content = isEncoded ? decodeBase64(text) : text;
  if (content !== undefined) return { key, field, content };
  return reportInvalid(field, 'must be base64', state, 'Encode the value, or move it to stringData.');
}

function byteLength({ content }: SecretValue): number {
  return (typeof content === 'string' ? new TextEncoder().encode(content) : content).length;
}

function checkSize(secret: Manifest, values: readonly SecretValue[], { findings }: RequestState): string[] {
  const size = values.reduce((sum, value) => sum + byteLength(value), 0);
  if (size <= MAX_SECRET_BYTES) return [];
  const message = `Secret ${quote(secret.name)} holds ${size} bytes, and may hold at most ${MAX_SECRET_BYTES}.`;
  findings.add(profileRules['profile-secret-too-large'], { message, at: secret.root });
  return [message];
}

function warnOfOddSecret({ name, root }: Manifest, { findings }: RequestState): void {
  const type = root.at('type');
  if (typeof type.value === 'string' && type.value !== '' && type.value !== 'Opaque') {
    const message = `Secret ${quote(name)} has the type ${quote(type.value)}, not Opaque.`;
    findings.add(profileRules['profile-secret-type'], {
      message,
      at: type,
      fix: () => unsafeFix('Set the type to Opaque', { set: type, to: 'Opaque' }),
    });
  }
  if (['data', 'stringData'].every((section) => Object.keys(root.at(section).value ?? {}).length === 0)) {
    findings.add(profileRules['profile-secret-empty'], { message: `Secret ${quote(name)} has no keys.`, at: root });
  }
}

export function readSecretValues(secret: Manifest, state: RequestState): SecretValues {
  const { errors } = readManifest(secret, secretSchema, state);
  warnOfOddSecret(secret, state);
  const byKey = new Map<string, SecretValue>();
  // `stringData` comes second, so it wins.
  for (const section of ['data', 'stringData']) {
    for (const [key, field] of unmasked(secret.root).at(section).entries()) {
      const value = readValue(key, field, section === 'data', state);
      if (typeof value === 'string') errors.push(value);
      else byKey.set(key, value);
    }
  }
  const values = [...byKey.values()].sort((left, right) => compareText(left.key, right.key));
  return { values, errors: errors.concat(checkSize(secret, values, state)) };
}
