import yaml from 'js-yaml';
import { isObject } from '../kube/json.js';
import { resolvePlain } from './scalars.js';
import { countLines } from './text.js';

/** The writer quotes every string that one of its schema's types would take, so this one stands for kubectl. */
const NOT_TEXT_TO_KUBECTL = new yaml.Type('!kubectl', {
  kind: 'scalar',
  resolve: (text: string) => typeof resolvePlain(text) !== 'string',
});

const OPTIONS: yaml.DumpOptions = {
  schema: yaml.DEFAULT_SCHEMA.extend({ implicit: [NOT_TEXT_TO_KUBECTL] }),
  noRefs: true,
  lineWidth: -1,
  quotingType: '"',
};

/** JSON lets these stand in a string as they are, and YAML does not. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

export function asJson(value: unknown): string {
  return JSON.stringify(value).replace(UNPRINTABLE, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Below the first level, JSON: it is YAML too, and costs no more than its size. */
function toCompactYaml(value: unknown): string {
  if (!isObject(value)) return `${asJson(value)}\n`;
  const entries = Object.entries(value).filter(([, child]) => child !== undefined);
  return entries.map(([key, child]) => `${asJson(key)}: ${asJson(child)}\n`).join('');
}

/** YAML that reads back the same in kubectl, in Helm and in a YAML 1.2 parser. */
export function toYaml(value: unknown): string {
  return isTooLargeToIndent(value) ? toCompactYaml(value) : yaml.dump(value, OPTIONS);
}

export function toYamlStream(documents: readonly unknown[]): string {
  return documents.map(toYaml).join('---\n');
}

// js-yaml's writer needs about 32 bytes for each character of a quoted string, and indents without bound.
// This tells which values would cost it far more memory than their size.

/** Above the largest public CSV, which `patchedYaml` holds as one string. */
const MAX_STRING_LENGTH = 1_500_000;
const MAX_WRITTEN_LENGTH = 12 * 1024 * 1024;
const FREE_BLANKS = 4096;
const BLANKS_PER_CHARACTER = 3;

function isTooLargeToIndent(root: unknown): boolean {
  let [characters, blanks, longestString] = [0, 0, 0];

  function measure(value: unknown, indentation: number): void {
    characters += 1;
    blanks += indentation;
    if (typeof value === 'string') {
      characters += value.length;
      blanks += indentation * countLines(value);
      longestString = Math.max(longestString, value.length);
    } else if (Array.isArray(value)) {
      for (const item of value) measure(item, indentation + 2);
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, child] of Object.entries(value)) {
        characters += key.length;
        longestString = Math.max(longestString, key.length);
        measure(child, indentation + 2);
      }
    }
  }

  measure(root, 0);
  const isMostlyBlanks = blanks > FREE_BLANKS + BLANKS_PER_CHARACTER * characters;
  return isMostlyBlanks || longestString > MAX_STRING_LENGTH || characters + blanks > MAX_WRITTEN_LENGTH;
}

/** On one line: plain where that is safe, else in double quotes. Maps and lists come as JSON. */
export function toInlineYaml(value: unknown): string {
  const text = typeof value === 'object' ? '\n' : toYaml(value).trimEnd();
  return text.includes('\n') ? asJson(value) : text;
}
