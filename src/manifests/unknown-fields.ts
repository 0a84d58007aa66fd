import { z } from 'zod';
import { commonRules } from '../core/common-rules.js';
import { limitExceeded } from '../core/limits.js';
import type { Field } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import type { RequestState } from '../core/operation.js';
import { listOf, quote } from '../core/words.js';
import { cached } from '../kube/cached.js';
import { isObject, type Json, type Key } from '../kube/json.js';
import { keyFix } from './fixes.js';
import { dottedPath } from './read-fields.js';

/** zod keeps an object for each complaint, so it must never be handed an endless list of wrong entries. */
const MAX_CHECKED_VALUES = 25_000;

/** Inherited by schemas derived with `.describe()` or `.refine()`. */
const closedObjects = z.registry<{ closed: true }>();

/** A map whose fields we know in full, so that any other key gets a warning. `z.object` lets other keys pass. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  const schema = z.object(shape);
  closedObjects.add(schema, { closed: true });
  return schema;
}

/** The maps and lists of a schema, which is all that the walk needs to know of it. */
interface Layout {
  byKey?: Map<string, Layout>;
  requiredKeys?: string[];
  isClosed?: boolean;
  eachChild?: Layout;
}

const layouts = new WeakMap<z.core.$ZodType, Layout>();

function describeLayout(schema: z.core.$ZodType): Layout {
  if (schema instanceof z.ZodObject) {
    const entries = Object.entries<z.core.$ZodType>(schema.shape);
    const byKey = new Map(entries.map(([key, child]) => [key, layoutOf(child)]));
    const requiredKeys = entries.flatMap(([key, child]) => (child._zod.optin ? [] : [key]));
    return { byKey, requiredKeys, isClosed: closedObjects.get(schema)?.closed };
  }
  if (schema instanceof z.ZodArray) return { eachChild: layoutOf(schema.element) };
  if (schema instanceof z.ZodRecord) return { eachChild: layoutOf(schema.valueType) };
  if (schema instanceof z.ZodPipe) return layoutOf(schema.in instanceof z.ZodTransform ? schema.out : schema.in);
  if (schema instanceof z.ZodUnion) {
    return schema.options.map(layoutOf).find((layout) => layout.byKey ?? layout.eachChild) ?? {};
  }
  const { def } = schema._zod;
  return 'innerType' in def ? layoutOf(def.innerType as z.core.$ZodType) : {};
}

function layoutOf(schema: z.core.$ZodType): Layout {
  return cached(layouts, schema, () => describeLayout(schema));
}

export function reportUnknown(field: Field, known: readonly string[], { findings, budget }: RequestState): void {
  const path = field.path();
  const key = String(path.pop());
  findings.add(commonRules['unknown-field'], {
    message: `${dottedPath(path) || 'The manifest'} has no field ${quote(key)}.`,
    hint: didYouMean(key, known, budget) ?? `Its fields are ${listOf(known)}.`,
    at: field,
    fix: () => keyFix(field, known, budget),
  });
}

export function reportUnknownFields(root: Field, schema: z.ZodType, state: RequestState): void {
  const path: Key[] = [];
  let visited = 0;

  function count(): void {
    visited += 1;
    if (visited > MAX_CHECKED_VALUES) throw limitExceeded(MAX_CHECKED_VALUES, 'checked fields in one manifest');
  }

  function visitChild(key: Key, value: Json | undefined, layout: Layout): void {
    count();
    path.push(key);
    visit(value, layout);
    path.pop();
  }

  function visit(value: Json | undefined, { byKey, requiredKeys, isClosed, eachChild }: Layout): void {
    if (Array.isArray(value) && eachChild) {
      for (const [index, item] of value.entries()) visitChild(index, item, eachChild);
    }
    if (!isObject(value) || !(byKey ?? eachChild)) return;
    for (const key of requiredKeys ?? []) {
      if (value[key] === undefined) count();
    }
    for (const key of Object.keys(value)) {
      const layout = byKey?.get(key) ?? eachChild;
      if (layout) visitChild(key, value[key], layout);
      else if (byKey && isClosed) reportUnknown(root.at(...path, key), [...byKey.keys()], state);
    }
  }

  visit(root.value, layoutOf(schema));
  state.budget.charge(visited);
}
