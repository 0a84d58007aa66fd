// Helm's `--set`:  a.b=1,c[0].d=x,e={f,g}.  A backslash makes the next character an ordinary one.
import type { Budget } from '../core/budget.js';
import { Problem } from '../core/problem.js';
import { quote } from '../core/words.js';
import { childOf, isObject, type Json, type JsonObject, type Key, setKey } from '../kube/json.js';
import { dottedPath } from '../manifests/index.js';

export interface Assignment {
  readonly path: readonly Key[];
  readonly value: Json;
}

/** Helm's own limits. */
const MAX_INDEX = 65_536;
const MAX_LEVELS = 31;

function refuse(fault: string): never {
  throw new Problem('invalid-option', `The option set ${fault}. Write it as for Helm's --set: a.b=1,c=x.`);
}

/** Whole numbers, true, false and null are what they look like. `1.5` and `007` are text. */
function typed(text: string): Json {
  if (/^(?:true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  if (!/^(?:0|[1-9]\d*|[-+]\d+)$/.test(text) || Math.abs(Number(text)) > 2 ** 63) return text;
  if (!Number.isSafeInteger(Number(text))) refuse('has a number above 2^53. Give it in quotes, with the option values');
  return Number(text) || 0;
}

class Reader {
  private offset = 0;

  constructor(private readonly text: string) {}

  get isDone(): boolean {
    return this.offset >= this.text.length;
  }

  /** Reads past the first of `stops`. The stop is empty at the end of the text. */
  private until(stops: string): [word: string, stop: string] {
    let word = '';
    while (!this.isDone) {
      const character = this.text.charAt(this.offset++);
      if (stops.includes(character)) return [word, character];
      word += character === '\\' ? this.text.charAt(this.offset++) : character;
    }
    return [word, ''];
  }

  private take(character: string): boolean {
    const isNext = this.text[this.offset] === character;
    if (isNext) this.offset += 1;
    return isNext;
  }

  path(): Key[] {
    const path: Key[] = [];
    for (let stop = '.'; stop !== '='; ) {
      const isIndex = stop === '[';
      let word: string;
      [word, stop] = this.until(isIndex ? ']' : '=[,.');
      if (isIndex && !(/^\+?\d+$/.test(word) && Number(word) <= MAX_INDEX))
        refuse(`has the wrong index ${quote(word)}`);
      if (word === '') refuse('has an empty key');
      if (path.push(isIndex ? Number(word) : word) > MAX_LEVELS) refuse(`has a key of more than ${MAX_LEVELS} levels`);
      if (isIndex) [word, stop] = this.until('=[.');
      if (stop === '' || stop === ',' || (isIndex && word !== ''))
        refuse(`has no value for ${quote(dottedPath(path))}`);
    }
    return path;
  }

  value(): Json {
    if (!this.take('{')) return typed(this.until(',')[0]);
    const items: Json[] = [];
    for (let stop = ','; stop === ','; ) {
      let word: string;
      [word, stop] = this.until(',}');
      if (stop === '') refuse('has a list with no "}"');
      items.push(typed(word));
    }
    this.take(',');
    return items;
  }
}

export function parseSet(text: string, budget: Budget): Assignment[] {
  budget.charge(text.length);
  const reader = new Reader(text);
  const assignments: Assignment[] = [];
  while (!reader.isDone) assignments.push({ path: reader.path(), value: reader.value() });
  return assignments;
}

/** Changes `values`. A list is filled up with nulls, and what is in the way of the path is replaced. */
export function assign(values: JsonObject, { path, value }: Assignment, budget: Budget): void {
  let parent: Json = values;
  for (const [depth, key] of path.entries()) {
    const next = path[depth + 1];
    const old = childOf(parent, key);
    let child = value;
    if (typeof next === 'number') child = Array.isArray(old) ? old : [];
    else if (next !== undefined) child = isObject(old) ? old : {};
    budget.charge(typeof key === 'number' ? 1 + key : 1);
    while (Array.isArray(parent) && parent.length < Number(key)) parent.push(null);
    setKey(parent as JsonObject, String(key), child);
    parent = child;
  }
}
