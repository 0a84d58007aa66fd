// The page reads YAML with the API's own reader, so both see the same manifests.
import { Budget } from '../../core/budget.js';
import type { Manifest } from '../../core/manifest.js';
import { Problem } from '../../core/problem.js';
import type { Json } from '../../kube/json.js';
import { manifestsIn } from '../../manifests/manifest.js';
import { parseSource } from '../../manifests/parse.js';

/** Throws when the text is neither YAML nor JSON. */
export function parseValue(content: string): Json | undefined {
  const { documents, faults } = parseSource({ content }, new Budget());
  if (faults[0]) throw new Error(faults[0].message.replace(/\.$/, ''));
  if (documents.length > 1) throw new Error('It holds several documents');
  return documents[0]?.value;
}

/** None for a text that is over the limits. */
export function manifestsInText(content: string): Manifest[] {
  const budget = new Budget();
  try {
    return manifestsIn(parseSource({ content }, budget).documents, budget).manifests;
  } catch (error) {
    if (error instanceof Problem) return [];
    throw error;
  }
}
