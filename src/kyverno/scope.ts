// What an expression can see: the request, the elements of the loops around it, and context variables.

import type { RE2JS } from 're2js';
import type { Budget } from '../core/budget.js';
import type { Field } from '../core/manifest.js';
import { clip, quote } from '../core/words.js';
import { cached } from '../kube/cached.js';
import { childOf, type Json, type JsonObject, valueAt } from '../kube/json.js';
import type { Meter } from '../kube/meter.js';
import { attempt, Fault, fail, giveUp, within } from './fault.js';
import { evaluate, PartialMap, type Subject } from './jmespath/evaluate.js';
import { parseExpression, type Syntax } from './jmespath/syntax.js';
import { chargeText } from './jmespath/values.js';
import { type Resolver, substitute, substituteToText } from './templates.js';

const MAX_VARIABLES = 100;
const ELEMENT = /^element(Index)?(0|[1-9]\d*)?$/;
const FROM_THE_CLUSTER = /^(images?|serviceAccountName|serviceAccountNamespace|target|globalContext)$/;

export interface Admission {
  readonly operation: 'CREATE' | 'UPDATE';
  readonly resource: JsonObject;
}

interface Iteration {
  readonly element: Json;
  readonly index: number;
}

/** A context entry. Kyverno loads it when an expression first mentions its name, even inside a literal. */
interface Variable {
  readonly name: string;
  readonly mention: RegExp;
  readonly entry: Field;
  /** Where it was defined, with only the variables before it. */
  readonly home: Scope;
  value?: Json;
}

interface State {
  readonly cache: ParseCache;
  /** As the request came. */
  readonly admission: Admission;
  /** `request.object`: it follows earlier rules and finished loops, but not the iterations of a running loop. */
  readonly resource: JsonObject;
  /** `request.object` outside all loops. */
  readonly outerResource: JsonObject;
  readonly iterations: readonly Iteration[];
  readonly variables: readonly Variable[];
}

export class Scope implements Resolver {
  readonly meter: Meter;

  private constructor(private readonly state: State) {
    this.meter = state.cache.budget;
  }

  static ofRule(cache: ParseCache, admission: Admission, resource: JsonObject): Scope {
    return new Scope({ cache, admission, resource, outerResource: resource, iterations: [], variables: [] });
  }

  get cache(): ParseCache {
    return this.state.cache;
  }

  withResource(resource: JsonObject): Scope {
    const outerResource = this.state.iterations.length === 0 ? resource : this.state.outerResource;
    return new Scope({ ...this.state, resource, outerResource });
  }

  withIteration(iteration: Iteration): Scope {
    this.meter.charge(1 + this.state.iterations.length);
    return new Scope({ ...this.state, iterations: [...this.state.iterations, iteration] });
  }

  withContext(context: Field): Scope {
    return context.items().reduce<Scope>((scope, entry) => within(entry, () => scope.withVariable(entry)), this);
  }

  query(expression: string): Json {
    const { cache, variables } = this.state;
    const syntax = cache.parse(expression.trim());
    for (const variable of variables) {
      chargeText(expression.length, this.meter);
      if (variable.value !== undefined || !variable.mention.test(expression)) continue;
      variable.value = within(variable.entry, () => this.load(variable));
    }
    const isChanged = this.state.resource !== this.state.admission.resource;
    return evaluate(syntax, new PartialMap((key) => this.read(key)), {
      meter: this.meter,
      patterns: cache.patterns,
      mayHoldIntegers: (key) => isChanged || key.startsWith('elementIndex'),
    });
  }

  private withVariable(entry: Field): Scope {
    const { variables } = this.state;
    const name = String(entry.at('name').value);
    if (variables.length === MAX_VARIABLES) giveUp(`it has more than ${MAX_VARIABLES} context entries`);
    if (!/^\w{1,100}$/.test(name) || name === 'request' || ELEMENT.test(name)) {
      giveUp(`the context entry ${quote(name)} has a reserved name, or one that is not a plain word`);
    }
    this.meter.charge(10 + (variables.length >> 3));
    const variable = { name, mention: new RegExp(`(?<![.0-9A-Za-z])${name}\\b`), entry, home: this };
    return new Scope({ ...this.state, variables: [...variables, variable] });
  }

  private read(key: string): Subject | undefined {
    const { iterations, variables } = this.state;
    const variable = variables.filter(({ name }) => name === key).at(-1);
    if (variable) return variable.value === undefined ? giveUp(`${key} is named in an unusual way`) : variable.value;
    if (key === 'request') return new PartialMap((part) => this.readRequest(part));
    if (FROM_THE_CLUSTER.test(key)) giveUp(`only a cluster knows ${key}`);
    const [isElement, isIndex, level] = ELEMENT.exec(key) ?? [];
    const iteration = isElement ? iterations.at(Number(level ?? -1)) : undefined;
    return isIndex ? iteration?.index : iteration?.element;
  }

  private readRequest(key: string): Json {
    const { resource, admission } = this.state;
    if (key === 'object') return resource;
    if (key === 'operation') return admission.operation;
    const namespace = key === 'namespace' ? valueAt(admission.resource, ['metadata', 'namespace']) : undefined;
    return namespace ?? giveUp(`only a cluster knows request.${clip(key, 100)}`);
  }

  /** Kyverno loads a rule's variable anew in each iteration of the first loop, at moments that are its own affair. */
  private load({ name, entry, home }: Variable): Json {
    const definition = entry.at('variable').value ?? giveUp(`only a cluster can load the context entry ${name}`);
    const { resource, outerResource, iterations } = this.state;
    if (home.state.iterations.length < iterations.length) {
      const text = JSON.stringify(definition);
      chargeText(text.length, this.meter);
      if (text.includes('element')) giveUp(`the variable ${name} reads an element of a loop that starts after it`);
      if (resource !== outerResource) giveUp(`the variable ${name} is first read in the middle of a change`);
    }
    const value = home.withResource(resource).compute(definition);
    return value ?? fail(`the variable ${name} is null, and has no default`);
  }

  private compute(definition: Json): Json {
    const [written, path] = [childOf(definition, 'value') ?? null, childOf(definition, 'jmesPath')];
    const expression = typeof path === 'string' ? substituteToText(path, this) : '';
    const fallback = substitute(childOf(definition, 'default') ?? null, this);
    const value = substitute(written, this);
    if (expression === '') return written === null ? fallback : value;
    const result = attempt(() =>
      written === null ? (this.query(expression) ?? fallback) : this.search(expression, value),
    );
    if (!(result instanceof Fault)) return result;
    if (result.outcome !== 'error' || fallback === null) throw result;
    return fallback;
  }

  private search(expression: string, value: Json): Json {
    const { cache, resource, admission } = this.state;
    const mayHoldIntegers = (): boolean => resource !== admission.resource;
    return evaluate(cache.parse(expression), value, {
      meter: this.meter,
      patterns: cache.patterns,
      mayHoldIntegers,
    });
  }
}

/** What one request has parsed so far. Loops and further CSVs meet the same texts again and again. */
export class ParseCache {
  readonly patterns = new Map<string, RE2JS>();
  readonly patches = new Map<string, Json>();
  private readonly expressions = new Map<string, Syntax>();

  constructor(readonly budget: Budget) {}

  parse(text: string): Syntax {
    chargeText(text.length, this.budget);
    return cached(this.expressions, text, () => parseExpression(text, this.budget));
  }
}
