// A request's options and files, and the two bodies that can carry them.
import type { Json, JsonObject } from '../../kube/json.js';

/** The role of the manifests themselves. Any other role is the name of an option, such as `previous`. */
export const MANIFESTS = 'files';

export interface SentFile {
  role: string;
  name: string;
  /** Bytes only when they are no text, so that the server can say so. */
  content: string | Uint8Array<ArrayBuffer>;
  /** Its role takes a map from names to values, and not a list of files. */
  isKeyed?: boolean;
}

export interface ApiRequest {
  options: JsonObject;
  files: readonly SentFile[];
}

/** Undefined when a file is no text, which JSON cannot carry. */
export function envelopeOf({ options, files }: ApiRequest): JsonObject | undefined {
  if (files.some(({ content }) => typeof content !== 'string')) return undefined;
  const envelope = { ...options };
  for (const [role, sent] of Map.groupBy(files, (file) => file.role)) {
    const texts = sent.map(({ name, content }) => ({ name, content: String(content) }));
    envelope[role] = sent[0]?.isKeyed ? Object.fromEntries(texts.map(({ name, content }) => [name, content])) : texts;
  }
  return { ...envelope, [MANIFESTS]: envelope[MANIFESTS] ?? [] };
}

function fieldText(value: Json): string {
  if (Array.isArray(value) && value.every((item) => typeof item === 'string')) return value.join(',');
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

export function formOf({ options, files }: ApiRequest): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(options)) form.append(name, fieldText(value));
  for (const { role, name, content, isKeyed } of files) {
    form.append(isKeyed ? `${role}.${name}` : role, new Blob([content]), name);
  }
  return form;
}

/** For another route: the same manifests and site, with only the `shared` options. */
export function aboutTheSame({ options, files }: ApiRequest, shared: readonly string[] = []): ApiRequest {
  const names = ['context', 'scope', ...shared];
  return {
    options: Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name))),
    files: files.filter(({ role }) => role === MANIFESTS),
  };
}
