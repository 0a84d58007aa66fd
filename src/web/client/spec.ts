// What the playground knows of the operations, it reads from the OpenAPI document.
import type { Json, JsonObject } from '../../kube/json.js';

interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  default?: Json;
  enum?: Json[];
  items?: Schema;
  anyOf?: Schema[];
  allOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
}

interface Route {
  operationId: string;
  summary: string;
  description: string;
  tags: string[];
  parameters?: { name: string; schema: Schema }[];
  requestBody?: { content: Record<string, { schema: Schema; example?: JsonObject } | undefined> };
}

export interface OpenApi {
  paths: Record<string, { post?: Route }>;
  components: { schemas: Record<string, Schema> };
}

/** `manifests` and `named-values` hold files, which go in the editor. A `structured` option is typed as YAML. */
type Form = 'text' | 'number' | 'choice' | 'list' | 'choices' | 'structured' | 'manifests' | 'named-values';

export interface Option {
  name: string;
  description: string;
  form: Form;
  choices: Json[];
  default?: Json;
  example?: Json;
}

export interface Operation {
  id: string;
  path: string;
  group: string;
  summary: string;
  description: string;
  options: Option[];
  example: JsonObject;
}

const MANIFESTS = '#/components/schemas/Manifests';

function resolve(schema: Schema, document: OpenApi): Schema {
  const reference = schema.$ref ?? schema.allOf?.[0]?.$ref;
  return reference ? { ...document.components.schemas[reference.split('/').at(-1) ?? ''], ...schema } : schema;
}

function choicesOf(schema: Schema): Json[] {
  if (schema.type === 'boolean') return [true, false];
  return schema.enum ?? schema.items?.enum ?? schema.anyOf?.flatMap((each) => each.enum ?? []) ?? [];
}

function queryForm(schema: Schema): Form {
  const hasChoices = choicesOf(schema).length > 0;
  if (schema.type === 'array') return hasChoices ? 'choices' : 'list';
  if (hasChoices) return 'choice';
  return schema.type === 'integer' || schema.type === 'number' ? 'number' : 'text';
}

function bodyForm({ $ref, allOf, anyOf, additionalProperties: values }: Schema): Form {
  if (($ref ?? allOf?.[0]?.$ref) === MANIFESTS || anyOf?.some((each) => each.items?.anyOf)) return 'manifests';
  const holdsValues = typeof values === 'object' && values.anyOf?.some((each) => each.type === 'object');
  return holdsValues ? 'named-values' : 'structured';
}

function optionsOf(route: Route, envelope: Schema, example: JsonObject, document: OpenApi): Option[] {
  const entries = Object.entries(resolve(envelope, document).properties ?? {});
  return entries
    .filter(([name]) => name !== 'manifests' && name !== 'files')
    .map(([name, inBody]) => {
      const inQuery = route.parameters?.find((each) => each.name === name)?.schema;
      const schema = resolve(inQuery ?? inBody, document);
      return {
        name,
        description: schema.description ?? inBody.allOf?.at(-1)?.description ?? '',
        form: inQuery ? queryForm(schema) : bodyForm(schema),
        choices: choicesOf(schema),
        default: schema.default,
        example: example[name],
      };
    });
}

export function operationsIn(document: OpenApi): Operation[] {
  return Object.entries(document.paths).flatMap(([path, { post: route }]) => {
    // Only an operation takes files, unlike a chat command or a webhook.
    const { 'application/json': json, 'multipart/form-data': form } = route?.requestBody?.content ?? {};
    if (!route || !json?.example || !form) return [];
    const { operationId: id, summary, description, tags } = route;
    const options = optionsOf(route, json.schema, json.example, document);
    return { id, path, group: tags[0] ?? id, summary, description, options, example: json.example };
  });
}

export function holdsFiles({ form }: Option): boolean {
  return form === 'manifests' || form === 'named-values';
}

/** They change the form of the reply. The page always asks for JSON, so only the curl command has them. */
export const REPLY_OPTIONS = ['format', 'failOn'];
