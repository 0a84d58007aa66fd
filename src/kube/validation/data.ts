// ConfigMaps and Secrets. No error here carries a value.

import { dataKeyFault } from '../names.js';
import type { Update } from './changes.js';
import type { Fields } from './fields.js';
import { checkKey } from './labels.js';
import { byteLength } from './texts.js';

const MAX_BYTES = 1024 * 1024;
const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';
const SSH_KEY = 'ssh-privatekey';
const NEEDED = 'is required in this type of Secret';
const FROZEN = 'cannot be changed, since the object is marked as immutable';

function decodedLength(base64: string): number {
  return Math.floor((base64.replace(/[\r\n=]/g, '').length * 3) / 4);
}

function hasKey(map: Fields, key: string): boolean {
  return Object.hasOwn(map.value, key);
}

/** A key in both maps counts once, as the plain one. */
function validateEntries(object: Fields, plain: Fields, base64: Fields): void {
  let bytes = 0;
  for (const key of plain.keys()) {
    checkKey(plain, key, dataKeyFault);
    bytes += byteLength(plain.text(key));
  }
  for (const key of base64.keys()) {
    checkKey(base64, key, dataKeyFault);
    if (!hasKey(plain, key)) bytes += decodedLength(base64.text(key));
  }
  if (bytes > MAX_BYTES) object.forbidden('data', 'must be at most 1 MiB in all');
}

export function validateConfigMap(configMap: Fields): void {
  const [plain, base64] = [configMap.struct('data'), configMap.struct('binaryData')];
  validateEntries(configMap, plain, base64);
  for (const key of base64.keys()) if (hasKey(plain, key)) plain.forbidden(key, 'must not be in binaryData too');
}

/** The map that a Secret's key is taken from, or would go into. */
function holderOf(secret: Fields, key: string): Fields {
  const plain = secret.struct('stringData');
  const isPlain = hasKey(plain, key) || (secret.has('stringData') && !secret.has('data'));
  return isPlain ? plain : secret.struct('data');
}

/** A character for each byte. Undefined when the key is missing, or its value is not base64. */
function bytesOf(secret: Fields, key: string): string | undefined {
  const holder = holderOf(secret, key);
  if (!hasKey(holder, key)) return undefined;
  const text = holder.text(key);
  try {
    return holder.value === secret.value.stringData ? unescape(encodeURIComponent(text)) : atob(text);
  } catch {
    return undefined;
  }
}

function requireKey(secret: Fields, key: string): void {
  const holder = holderOf(secret, key);
  if (!hasKey(holder, key)) holder.required(key, NEEDED);
}

function isJsonObject(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && !Array.isArray(value);
  } catch {
    return false;
  }
}

function requireJson(secret: Fields, key: string): void {
  requireKey(secret, key);
  const text = bytesOf(secret, key);
  if (text !== undefined && !isJsonObject(text)) holderOf(secret, key).forbidden(key, 'must be a JSON object');
}

export function validateSecret(secret: Fields): void {
  validateEntries(secret, secret.struct('stringData'), secret.struct('data'));
  switch (secret.text('type')) {
    case 'kubernetes.io/service-account-token':
      secret.struct('metadata').struct('annotations').require(ACCOUNT_ANNOTATION);
      break;
    case 'kubernetes.io/dockercfg':
      requireJson(secret, '.dockercfg');
      break;
    case 'kubernetes.io/dockerconfigjson':
      requireJson(secret, '.dockerconfigjson');
      break;
    case 'kubernetes.io/basic-auth':
      if (!hasKey(holderOf(secret, 'username'), 'username')) requireKey(secret, 'password');
      break;
    case 'kubernetes.io/ssh-auth':
      if (!bytesOf(secret, SSH_KEY)) holderOf(secret, SSH_KEY).required(SSH_KEY, NEEDED);
      break;
    case 'kubernetes.io/tls':
      requireKey(secret, 'tls.crt');
      requireKey(secret, 'tls.key');
      break;
  }
}

function isFrozen({ now, old, isPartial }: Update): boolean {
  if (!old.filled('immutable')) return false;
  if (!now.filled('immutable') && (now.has('immutable') || !isPartial)) now.immutable('immutable', FROZEN);
  return true;
}

function keysOf(object: Fields, ...maps: string[]): string[] {
  return maps.flatMap((map) => object.struct(map).keys());
}

export function validateConfigMapUpdate(update: Update): void {
  if (!isFrozen(update)) return;
  for (const map of ['data', 'binaryData']) {
    const { now, old } = update.at(map);
    const keys = now.keys();
    const isSame =
      keys.length === old.keys().length && keys.every((key) => hasKey(old, key) && now.text(key) === old.text(key));
    if (!isSame) now.immutable([], FROZEN);
  }
}

export function validateSecretUpdate(update: Update): void {
  update.keepText('type', 'Opaque');
  if (!isFrozen(update)) return;
  const { now, old } = update;
  const keys = [...keysOf(now, 'data', 'stringData'), ...keysOf(old, 'data', 'stringData')];
  if (keys.some((key) => bytesOf(now, key) !== bytesOf(old, key))) now.immutable('data', FROZEN);
}
