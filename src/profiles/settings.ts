// The vendor names a profile's settings but not their keys, so they are recognised by name, at any depth.

import { commonRules } from '../core/common-rules.js';
import type { Field } from '../core/manifest.js';
import { didYouMean, nearestName } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { quote } from '../core/words.js';
import { isObject, type Json } from '../kube/json.js';
import { isTimeZone, timeZones } from '../kube/time-zones.js';
import { dottedPath, keyFix, nameFix, reportInvalid, typeNameOf } from '../manifests/index.js';
import { isEndpoint, isIpOrFqdn } from './addresses.js';

export interface Setting {
  readonly key: RegExp;
  /** Keys that look like this setting and hold something else. */
  readonly except?: RegExp;
  /** What the platform does when it is unset. */
  readonly fallback?: string;
  check(field: Field, state: RequestState): void;
}

const STEPS_PER_VALUE = 3;
const STEPS_PER_ADDRESS = 50;

function checkTimeZone(field: Field, state: RequestState): void {
  const { value } = field;
  if (typeof value === 'string' && isTimeZone(value, state.budget)) return;
  const hint = typeof value === 'string' ? didYouMean(value, timeZones(), state.budget) : undefined;
  reportInvalid(field, 'must be an IANA time zone, such as Europe/Moscow', state, hint, () =>
    nameFix(field, timeZones(), state.budget),
  );
}

function checkText(field: Field, isValid: (text: string) => boolean, demand: string, state: RequestState): void {
  state.budget.charge(STEPS_PER_ADDRESS);
  if (typeof field.value !== 'string') reportInvalid(field, `${demand}, not ${typeNameOf(field.value)}`, state);
  else if (!isValid(field.value)) reportInvalid(field, demand, state);
}

function checkNtpServers(field: Field, state: RequestState): void {
  const servers = Array.isArray(field.value) ? field.items() : [field];
  for (const server of servers) checkText(server, isIpOrFqdn, 'must be an IP address or an FQDN', state);
}

function checkEndpoint(field: Field, state: RequestState): void {
  checkText(field, isEndpoint, 'must be a host or a URL', state);
}

/** Switches and most numbers pass, since Kubelet's `registryBurst` has "registry" in its name too. */
function checkRegistry(field: Field, state: RequestState): void {
  const isAddress = /(?:registry|url)$/i.test(String(field.path().at(-1)));
  if (isAddress && typeof field.value === 'number') checkEndpoint(field, state);
  const candidates = isObject(field.value)
    ? field.entries().flatMap(([key, child]) => (/^(?:url|host|address|endpoint)$/i.test(key) ? [child] : []))
    : [field, ...field.items()];
  for (const candidate of candidates) {
    if (typeof candidate.value === 'string' && candidate.value !== '') checkEndpoint(candidate, state);
  }
}

export const SETTINGS: readonly Setting[] = [
  { key: /^timezone$/i, check: checkTimeZone, fallback: 'the time zone is Europe/Moscow' },
  { key: /^ntpservers$/i, check: checkNtpServers },
  { key: /loggingurl$/i, check: checkEndpoint, fallback: "logs go to the platform's own logging" },
  { key: /monitoringurl$/i, check: checkEndpoint, fallback: "metrics go to the platform's own monitoring" },
  {
    key: /registry/i,
    except: /user|login|pass|token|secret|auth|cred|cert|key|registry.?ca(?!che)|config|path|prefix/i,
    check: checkRegistry,
  },
];

export function settingOf(key: string): Setting | undefined {
  return SETTINGS.find((setting) => setting.key.test(key) && !setting.except?.test(key));
}

export function isUnset(value: Json | undefined): boolean {
  if (value === undefined || value === null || value === '') return true;
  return typeof value === 'object' && Object.keys(value).length === 0;
}

/** Unset, or a map or list with nothing set anywhere in it. */
export function setsNothing(value: Json | undefined): boolean {
  return typeof value === 'object' && value !== null ? Object.values(value).every(setsNothing) : isUnset(value);
}

/** The keys that Lotse knows, with the only place where each has an effect. A setting may stand anywhere. */
const KNOWN_KEYS = new Map([
  ['customManifests', 'directly under spec'],
  ['deployPhase', 'in an entry of spec.customManifests'],
  ['clientManifestsSelector', 'in an entry of spec.customManifests'],
  ['platformManifestsSelector', 'in an entry of spec.customManifests'],
  ...['timeZone', 'ntpServers', 'loggingUrl', 'monitoringUrl'].map((key) => [key, undefined] as const),
]);

function knownKeyLike(key: string, { budget }: RequestState): string | undefined {
  return KNOWN_KEYS.has(key) ? key : nearestName(key, KNOWN_KEYS.keys(), budget);
}

/** Other keys pass, so a slip in a known one would silently drop its manifests or its setting. */
function warnOfSlip(key: string, meant: string, field: Field, { findings }: RequestState): void {
  const parent = dottedPath(field.path().slice(0, -1));
  const place = parent === 'spec' && meant === 'customManifests' ? undefined : KNOWN_KEYS.get(meant);
  const hints = [meant !== key && `Did you mean ${quote(meant)}?`, place && `It belongs ${place}.`];
  findings.add(commonRules['unknown-field'], {
    message: `${parent} has no field ${quote(key)}.`,
    hint: hints.filter(Boolean).join(' '),
    at: field,
    fix: () => (place ? undefined : keyFix(field, [meant])),
  });
}

function visit(key: string, field: Field, found: Set<Setting>, state: RequestState): void {
  state.budget.charge(STEPS_PER_VALUE + (key.length >> 6));
  const setting = settingOf(key);
  const meant = setting || key === '' ? undefined : knownKeyLike(key, state);
  if (meant !== undefined) warnOfSlip(key, meant, field, state);
  // Its entries are in order once the list itself is.
  if (meant === 'customManifests') return;
  if (setting && !isUnset(field.value)) {
    found.add(setting);
    setting.check(field, state);
  }
  for (const [name, child] of field.entries()) visit(name, child, found, state);
  for (const item of field.items()) visit('', item, found, state);
}

/** Reports wrong settings in a spec, and tells which settings it has. */
export function checkSettings(spec: Field, state: RequestState): Set<Setting> {
  const found = new Set<Setting>();
  for (const [key, field] of spec.entries()) {
    if (key !== 'customManifests') visit(key, field, found, state);
  }
  return found;
}
