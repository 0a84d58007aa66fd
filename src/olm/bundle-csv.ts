// OLM does not send a bundle's CSV as it is written. It reads it into its Go types, and sends what those print.
import type { Manifest } from '../core/manifest.js';
import { isObject, type Json, type JsonObject, setKey } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import type { SchemaCatalog } from '../kube/schema/catalog.js';
import type { Schema, SchemaType } from '../kube/schema/schema.js';
import { isOfKind } from '../manifests/index.js';
import { CSV } from './kinds.js';
import { isCopy, isFromCluster } from './operators/csv.js';

const API_VERSION = `${CSV.group}/${CSV.versions[0]}`;
const ZERO_VALUES: Partial<Record<SchemaType, Json>> = { string: '', integer: 0, boolean: false };

/** Unknown fields stay, although OLM drops them, so that they get their warning. */
function printed(schema: Schema | undefined, value: Json, meter: Meter): Json {
  meter.charge(1);
  if (!schema) return value;
  if (Array.isArray(value)) return value.map((item) => printedOrZero(schema.items, item, meter));
  if (isObject(value)) return printedMap(schema, value, meter);
  // A quantity has a pattern, which a port's name or number lacks.
  return typeof value === 'number' && schema.intOrString && schema.pattern ? String(value) : value;
}

function printedOrZero(schema: Schema | undefined, value: Json, meter: Meter): Json {
  if (value !== null || !schema) return printed(schema, value, meter);
  if (schema.type === 'object') return printedMap(schema, {}, meter);
  return (schema.type ? ZERO_VALUES[schema.type] : '0') ?? null;
}

function printedMap(
  { properties, additionalProperties, required = [] }: Schema,
  map: JsonObject,
  meter: Meter,
): JsonObject {
  meter.charge(2 + required.length);
  const result: JsonObject = {};
  for (const [key, value] of Object.entries(map)) {
    const field = properties?.get(key);
    const isEmpty = value === null || (field?.type !== undefined && value === ZERO_VALUES[field.type]);
    if (!field) setKey(result, key, printedOrZero(additionalProperties, value, meter));
    else if (!isEmpty) setKey(result, key, printed(field, value, meter));
  }
  for (const key of required) {
    const type = properties?.get(key)?.type;
    const zero = type && ZERO_VALUES[type];
    if (zero !== undefined && !Object.hasOwn(result, key)) setKey(result, key, zero);
  }
  return result;
}

/** See `Domain.submits`. OLM also sets the apiVersion and the namespace, and drops the status. */
export function submittedCsv(
  manifest: Manifest,
  schemas: SchemaCatalog,
  meter: Meter,
): JsonObject | string | undefined {
  if (!isOfKind(manifest, CSV) || manifest.host) return undefined;
  if (isCopy(manifest)) return 'It is a copy that OLM made of a CSV in another namespace.';
  if (isFromCluster(manifest)) return undefined;
  const { status: _, ...written } = manifest.value;
  const metadata = isObject(written.metadata) ? { ...written.metadata, namespace: '' } : (written.metadata ?? {});
  const { found } = schemas.find(API_VERSION, CSV.kind, meter);
  return { ...(printed(found?.schema, written, meter) as JsonObject), apiVersion: API_VERSION, metadata };
}
