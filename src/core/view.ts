import type { Resource } from './wire.js';

/**
 * How a result reads for a person, whatever the format. Titles, labels, columns and sentences are our own words
 * and are printed as they are. Subjects, values, cells and code may hold callers' text, and each format escapes them.
 */
export type Block =
  | { type: 'heading'; title: string; subject: string }
  | { type: 'sentence'; text: string }
  | { type: 'facts'; facts: [label: string, value: string][] }
  | { type: 'table'; columns: string[]; rows: string[][] }
  | { type: 'code'; title?: string; language: 'yaml' | 'json' | 'sh' | 'diff' | 'text'; text: string };

/** Nothing, when there are no rows. */
export function table(columns: string[], rows: string[][]): Block[] {
  return rows.length > 0 ? [{ type: 'table', columns, rows }] : [];
}

/** "shop/cache", or "cache" for a resource with no namespace. */
export function qualifiedName({ name, namespace }: Pick<Resource, 'name' | 'namespace'>): string {
  return namespace === undefined ? name : `${namespace}/${name}`;
}
