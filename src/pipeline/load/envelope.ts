import type { Budget } from '../../core/budget.js';
import type { Field, Source, TextSource } from '../../core/manifest.js';
import { isObject } from '../../kube/json.js';
import { dottedPath, parseSource, typeNameOf } from '../../manifests/index.js';
import { invalidOption } from './option-values.js';
import type { OptionInfo } from './options.js';

const MANIFEST_KEYS = ['kind', 'apiVersion', 'metadata'];
const MAX_FILE_NAME_LENGTH = 1024;

/** The body's only document, if that is an envelope and not a manifest. */
export function findEnvelope(
  body: TextSource,
  options: ReadonlyMap<string, OptionInfo>,
  budget: Budget,
): Field | undefined {
  const { documents, faults } = parseSource(body, budget);
  const [document] = documents;
  if (documents.length !== 1 || faults.length > 0 || !isObject(document?.value)) return undefined;
  const keys = Object.keys(document.value);
  if (keys.some((key) => MANIFEST_KEYS.includes(key))) return undefined;
  return keys.some((key) => key === 'manifests' || key === 'files' || options.has(key)) ? document : undefined;
}

function wrongType(field: Field, expected: string): Error {
  const fault = field.value === undefined ? 'is required' : `must be ${expected}, not ${typeNameOf(field.value)}`;
  return invalidOption(`${dottedPath(field.path())} ${fault}.`, field);
}

export function namedFile(name: string, content: string | Uint8Array): TextSource {
  if (name.length <= MAX_FILE_NAME_LENGTH) return name === '' ? { content } : { name, content };
  throw invalidOption(`A file's name is longer than the limit of ${MAX_FILE_NAME_LENGTH} characters.`);
}

function fileIn(field: Field): TextSource {
  const [name, content] = [field.at('name'), field.at('content')];
  if (!isObject(field.value)) throw wrongType(field, 'a map with name and content');
  if (typeof name.value !== 'string') throw wrongType(name, 'text');
  if (typeof content.value !== 'string') throw wrongType(content, 'text');
  return namedFile(name.value, content.value);
}

export function filesIn(field: Field): TextSource[] {
  if (!Array.isArray(field.value)) throw wrongType(field, 'a list of {name, content}');
  return field.items().map(fileIn);
}

function sourceIn(field: Field): Source {
  if (typeof field.value === 'string') return { content: field.value };
  if (typeof field.value !== 'object' || field.value === null) throw wrongType(field, 'YAML text or an object');
  return { field };
}

function isFile({ value }: Field): boolean {
  return isObject(value) && 'content' in value && !MANIFEST_KEYS.some((key) => key in value);
}

/** Takes YAML text, one object, or an array of objects, texts and files. */
export function manifestSourcesIn(field: Field): Source[] {
  const items = Array.isArray(field.value) ? field.items() : [field];
  return items.map((item) => (isFile(item) ? fileIn(item) : sourceIn(item)));
}

/** The attachments that a file option's value holds, by part name. */
export function attachmentsIn(field: Field, { name, form }: OptionInfo): [string, Source[]][] {
  if (form === 'manifests') return [[name, manifestSourcesIn(field)]];
  if (!isObject(field.value)) throw wrongType(field, 'a map from names to values');
  return field
    .entries()
    .map(([key, values]) => [`${name}.${key}`, form === 'named-files' ? filesIn(values) : [sourceIn(values)]]);
}
