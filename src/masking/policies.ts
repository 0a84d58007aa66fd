// A policy holds programs as text: a JSON Patch, or CEL. They still run once they are masked, so only their values may
// change, and never their syntax.
import type { Budget } from '../core/budget.js';
import type { Json } from '../kube/json.js';
import { diffJson } from '../kube/json-diff.js';
import { editYaml, parseSource } from '../manifests/index.js';
import { isSensitive, meaningOf } from './keys.js';
import type { MaskOf } from './masks.js';
import { maskWithin } from './text.js';

/** Kyverno's `{{ }}`, with at most one level of single braces inside. */
export const TEMPLATE_VARIABLE = /\{\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}\}/g;

/** Undefined when the text is no YAML, or cannot take the masks in place. */
export function maskPatchText(text: string, mask: (patch: Json) => Json, budget: Budget): string | undefined {
  // With its variables in place, the text need not be YAML yet.
  const variables: string[] = [];
  const plain = text.replace(TEMPLATE_VARIABLE, (variable) => `$(variable${variables.push(variable) - 1})`);
  const { documents, faults } = parseSource({ content: plain }, budget);
  if (faults.length > 0) return undefined;
  const edits = documents.map((at) => ({ at, patch: diffJson(at.value ?? null, mask(at.value ?? null), budget) }));
  const masked = editYaml(plain, edits, budget, { writeOutAliases: true }).text;
  return masked?.replace(/\$\(variable(\d+)\)/g, (placeholder, index) => variables[Number(index)] ?? placeholder);
}

/** A comment, or a string with its quotes apart. */
const CEL_STRING = /\/\/.*|("""|'''|"|')((?:\\[\s\S]|[^\\])*?)(?:\1|$)/g;
/** How far from a string the name that says what it holds may stand. */
const REACH = 300;

const OWN_KEY = /([\w.-]+)["']?\s*:\s*$/;
const NAME_BEFORE = /\b(?:name|path)["']?\s*:\s*["'](?:[^"']*\/)?([^"'/]*)["']\s*,\s*["']?value["']?\s*:\s*$/;
const NAME_AFTER = /^\s*,\s*["']?name["']?\s*:\s*["']([^"']*)/;

/** As in `password: "x"`, or in `name: "DB_PASSWORD", value: "x"` in either order. */
function isCredentialBetween(before: string, after: string): boolean {
  const key = OWN_KEY.exec(before)?.[1] ?? '';
  if (key !== 'value') return meaningOf(key) === 'credential';
  return isSensitive((NAME_BEFORE.exec(before) ?? NAME_AFTER.exec(after))?.[1] ?? '');
}

export function maskExpression(text: string, maskOf: MaskOf): string {
  return text.replace(CEL_STRING, (whole: string, quote: string | undefined, content: string, start: number) => {
    if (quote === undefined) return maskWithin(whole, maskOf);
    if (content === '') return whole;
    const end = start + whole.length;
    const isCredential = isCredentialBetween(
      text.slice(Math.max(0, start - REACH), start),
      text.slice(end, end + REACH),
    );
    const masked = isCredential ? maskOf(content) : maskWithin(content, maskOf);
    return masked === content ? whole : quote + masked + quote;
  });
}
