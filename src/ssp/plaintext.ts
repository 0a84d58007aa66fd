import type { RequestState } from '../core/operation.js';
import { isObject, type Json, type JsonObject, type Key } from '../kube/json.js';
import { unmasked } from '../manifests/index.js';
import { entryNameOf, flagBefore, holdsCredential, isStandIn, meaningOf, wordsOf } from '../masking/index.js';
import type { Layer } from './layer.js';
import { sspRules } from './rules.js';
import { pathName } from './values.js';

/** Charts often ask for a Secret's name under `tlsSecret`, but never under `clientSecret`. */
const TRUE_SECRET = /(?:client|jwt|app|api|shared|cookie|session|signing|hmac|consumer) ?secret$/;
const NAME_OF_SECRET = /^(?:[a-z]+|[a-z\d]+(?:[-./][a-z\d]+){1,10})$/;
/** `secretKey: admin-password` and `tlsKey: tls.key` name a key within a Secret. */
const NAME_OF_KEY = /^[a-z._-]*(?:[-_]password|\.(?:key|crt|pem|json|yaml))$|^password$/i;
/** So does `secretKey: token`, if a Secret is named beside it. */
const LIKE_NAME_OF_KEY = /^[a-z._-]*(?:password|token|secret|key|id)$/i;
const SWITCH = /^(?:true|false|yes|no|on|off|none|null|auto|enabled|disabled|required|optional)$/i;
const MAX_NAME_LENGTH = 64;

function namesSecret(map: JsonObject): boolean {
  return Object.keys(map).some((key) => key === 'name' || key === 'secret' || meaningOf(key) === 'reference');
}

function isCredentialUnder(key: string, value: string | number, isBesideSecret: boolean): boolean {
  if (meaningOf(key) !== 'credential' || key.startsWith('checksum/')) return false;
  const words = wordsOf(key);
  if (typeof value === 'number') return /passw(?:or)?d$/.test(words) && value > 1;
  if (isStandIn(value) || SWITCH.test(value) || /(?:dsn|tokens|proxy pass)$/.test(words)) return false;
  if (value.length > MAX_NAME_LENGTH) return !/^ssh-|^-----BEGIN (?:CERT|PUBLIC)/.test(value);
  if (/(?:secrets?|credentials?|creds)$/.test(words)) return TRUE_SECRET.test(words) || !NAME_OF_SECRET.test(value);
  const namesKey = NAME_OF_KEY.test(value) || (isBesideSecret && LIKE_NAME_OF_KEY.test(value));
  return !(words.endsWith('key') && namesKey);
}

/** Warns of each value that looks like a credential. System patches are left alone, since nobody may edit them. */
export function reportPlaintextCredentials({ values, isSystem }: Layer, { findings, budget }: RequestState): void {
  if (!values || isSystem) return;
  const path: Key[] = [];

  function visitChild(key: Key, value: Json | undefined, label: string | undefined, isBesideSecret = false): void {
    path.push(key);
    visit(value, label, isBesideSecret);
    path.pop();
  }

  /** `label` is the key or the name that tells what the value is. */
  function visit(value: Json | undefined, label: string | undefined, isBesideSecret: boolean): void {
    budget.charge(1);
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) visitChild(index, item, flagBefore(value, index));
    } else if (isObject(value)) {
      // Below `existingSecret` or `secretKeys`, "password" is followed by the name of a key.
      const isReference = label !== undefined && (meaningOf(label) === 'reference' || label === 'secretKeys');
      const hasSecretName = namesSecret(value);
      for (const key of Object.keys(value)) {
        const childLabel = key === 'value' ? (entryNameOf(value) ?? label) : key;
        visitChild(
          key,
          value[key],
          isReference && !isObject(value[key]) ? undefined : childLabel,
          hasSecretName && key !== 'value',
        );
      }
    } else if (typeof value === 'string' || typeof value === 'number') {
      const isWhole = label !== undefined && isCredentialUnder(label, value, isBesideSecret);
      if (!isWhole && !(typeof value === 'string' && holdsCredential(value))) return;
      const message = `${pathName(path, budget)} ${isWhole ? 'looks like' : 'seems to hold'} a credential in plain text.`;
      findings.add(sspRules['ssp-plaintext-credential'], { message, at: values?.at(...path) });
    }
  }

  visit(unmasked(values).value, undefined, false);
}
