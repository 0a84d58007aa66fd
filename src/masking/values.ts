// Finds the credentials in a tree of values. Keys and shapes stay, so that pointers keep their meaning.
import type { Budget } from '../core/budget.js';
import { childOf, isObject, type Json, type JsonObject, setKey } from '../kube/json.js';
import { entryNameOf, flagBefore, isReference, isSensitive, meaningOf } from './keys.js';
import type { MaskOf } from './masks.js';
import { maskExpression, maskPatchText, TEMPLATE_VARIABLE } from './policies.js';
import { maskWithin } from './text.js';

const MAX_KIND_LENGTH = 20;

/** Parts of a manifest that rules read and that hold no credential, whatever their keys are called. */
const STRUCTURE = /^(?:labels|\w*[sS]elector|openAPIV3Schema|rule|managedFields)$/;
const VARIABLE = new RegExp(`^(?:\\$\\(\\w+\\)|${TEMPLATE_VARIABLE.source})+$`);

/** The keys that some layer gives away at each path, as with `name: DB_PASSWORD`. Another layer may hold the `value`. */
interface Marks {
  readonly hiddenKeys: Set<string>;
  readonly below: Map<string, Marks>;
}

/** What the way to a value says of it. */
interface Setting {
  /** The nearest key above the value. */
  readonly key: string;
  /** A key above it hides everything. */
  readonly hidesAll: boolean;
  /** Its own key hides it, if it is a scalar or a list of them. */
  readonly hidesScalar: boolean;
  readonly marks: Marks | undefined;
}

/** Keys that look harmless, and hold credentials because of what stands beside them. */
function hiddenKeysOf(map: Json | undefined): string[] {
  if (childOf(map, 'kind') === 'Secret') return ['data', 'stringData', 'value'];
  return isSensitive(entryNameOf(map) ?? '') ? ['value'] : [];
}

/** The `value` of a JSON Patch's operation ends up under the last key of its path. */
function keyInEffect(map: JsonObject, key: string): string {
  const { op, path } = map;
  return key === 'value' && op && typeof path === 'string' ? path.slice(path.lastIndexOf('/') + 1) : key;
}

function mark(map: JsonObject, known: Marks | undefined, budget: Budget): Marks | undefined {
  let marks = known;
  for (const key of hiddenKeysOf(map)) {
    marks ??= { hiddenKeys: new Set(), below: new Map() };
    marks.hiddenKeys.add(key);
  }
  for (const key of Object.keys(map)) {
    budget.charge(1);
    const child = map[key];
    const below = isObject(child) ? mark(child, marks?.below.get(key), budget) : undefined;
    if (!below) continue;
    marks ??= { hiddenKeys: new Set(), below: new Map() };
    marks.below.set(key, below);
  }
  return marks;
}

function enter(outer: Setting, key: string, hiddenKeys: readonly string[] = []): Setting {
  const { hidesAll, hidesScalar, marks } = outer;
  const meaning = meaningOf(key);
  const isHiddenKey = (key === 'value' && hidesScalar) || hiddenKeys.includes(key) || marks?.hiddenKeys.has(key);
  // `api: {key: ...}` says the same as `apiKey`.
  const isSplitKey = key === 'key' && meaningOf(`${outer.key.slice(-MAX_KIND_LENGTH)}.key`) === 'credential';
  // As text it is a header. As a map it holds settings, such as Kubelet's `mode: Webhook`.
  const isAuthorization = key === 'authorization';
  return {
    key,
    hidesAll: hidesAll || isHiddenKey || (meaning === 'credential' && !isAuthorization),
    hidesScalar: isSplitKey || isAuthorization || meaning === 'suspect',
    marks: marks?.below.get(key),
  };
}

const ROOT: Setting = { key: '', hidesAll: false, hidesScalar: false, marks: undefined };

/** What holds no credential is given back itself, not as a copy. */
class Masker {
  /** In a manifest, unlike in a chart's values, a masked name or selector could change a verdict. */
  constructor(
    private readonly maskOf: MaskOf,
    private readonly isManifest: boolean,
    private readonly maskProgram?: (text: string, key: string) => string | undefined,
  ) {}

  maskMap(map: JsonObject, setting: Setting): JsonObject {
    let masked = map;
    const hiddenKeys = hiddenKeysOf(map);
    for (const [key, value] of Object.entries(map)) {
      if (this.isManifest && !setting.hidesAll && STRUCTURE.test(key)) continue;
      const inner = enter(setting, hiddenKeys.includes(key) ? key : keyInEffect(map, key), hiddenKeys);
      const child = this.mask(value, inner, this.isManifest && !setting.hidesAll && !hiddenKeys.includes(key));
      if (child === value) continue;
      if (masked === map) masked = { ...map };
      setKey(masked, key, child);
    }
    return masked;
  }

  private maskList(list: Json[], setting: Setting, mayRefer: boolean): Json[] {
    const inList = { ...setting, marks: undefined };
    const afterFlag = { ...inList, hidesScalar: true };
    const masked = list.map((item, index) =>
      this.mask(item, isSensitive(flagBefore(list, index) ?? '') ? afterFlag : inList, mayRefer),
    );
    return masked.every((item, index) => item === list[index]) ? list : masked;
  }

  /** JSON, as in the last-applied annotation, stays JSON. */
  private maskText(text: string): string {
    try {
      const value: Json = this.isManifest && /^\s*[[{]/.test(text) ? JSON.parse(text) : null;
      const masked = this.mask(value, ROOT, true);
      if (value !== null) return masked === value ? text : JSON.stringify(masked);
    } catch {
      // It only starts like JSON.
    }
    return maskWithin(text, this.maskOf);
  }

  /** With `mayRefer`, the value may be a reference to a credential in place of the credential. */
  mask(value: Json, setting: Setting, mayRefer: boolean): Json {
    if (Array.isArray(value)) return this.maskList(value, setting, mayRefer);
    if (isObject(value))
      return this.maskMap(value, mayRefer && setting.hidesAll && isReference(value) ? ROOT : setting);
    if (value === null || value === '' || typeof value === 'boolean') return value;
    if (this.isManifest && VARIABLE.test(String(value))) return value;
    if (setting.hidesAll || setting.hidesScalar) return this.maskOf(value);
    if (typeof value === 'number') return value;
    return this.maskProgram?.(value, setting.key) ?? this.maskText(value);
  }
}

export function maskManifestValue(value: JsonObject, maskOf: MaskOf, budget: Budget): JsonObject {
  const maskPatch = (patch: Json): Json => new Masker(maskOf, true).mask(patch, ROOT, true);
  function maskProgram(text: string, key: string): string | undefined {
    if (key === 'patchesJson6902') return maskPatchText(text, maskPatch, budget);
    return key === 'expression' ? maskExpression(text, maskOf) : undefined;
  }
  return new Masker(maskOf, true, maskProgram).maskMap(value, ROOT);
}

/** For a view that may end up in a chat or a build log. */
export function maskCredentials(values: JsonObject): JsonObject {
  return new Masker(() => '[redacted]', false).maskMap(values, ROOT);
}

/** Takes values that are laid over each other, and gives the function that masks each of them. */
export function layerMasker(
  layers: readonly (JsonObject | undefined)[],
  budget: Budget,
): (values: JsonObject, maskOf: MaskOf) => JsonObject {
  const marks = layers.reduce<Marks | undefined>((known, layer) => mark(layer ?? {}, known, budget), undefined);
  return (values, maskOf) => new Masker(maskOf, false).maskMap(values, { ...ROOT, marks });
}
