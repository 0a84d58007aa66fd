// JMESPath as Kyverno runs it. The library's evaluator cannot be charged step by step, follows inherited keys,
// and takes every missing key for null.
import { quote } from '../../core/words.js';
import { childOf, isObject, type Json, type JsonObject, setKey } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { attempt, Fault, fail, giveUp } from '../fault.js';
import { callFunction } from './functions/index.js';
import type { Argument, CallContext } from './functions/signature.js';
import type { Syntax } from './syntax.js';
import { areEqual, flatten, isTruthy, orderedLike, requireOrder, shuffled, slice } from './values.js';

type Node<Type> = Syntax & { type: Type };

const STEPS_PER_FAULT = 20;
/** Even an empty list or map takes memory. */
const STEPS_PER_COLLECTION = 10;

/** A map that can only be read key by key, such as the admission request, of which Lotse knows a part. */
export class PartialMap {
  constructor(readonly read: (key: string) => Subject | undefined) {}
}
export type Subject = Json | PartialMap;

/** A missing key is an error only at the end of a plain path. Every other construct takes it for null. */
class Missing {
  constructor(readonly key: string) {}
}

export interface Environment extends CallContext {
  /**
   * Whether the numbers under a key may be Go integers, which Kyverno's JMESPath takes for no numbers at all.
   * Asked when a number is read, after the key's variable was loaded.
   */
  mayHoldIntegers(key: string): boolean;
}

function hasNumber(value: Argument): boolean {
  return Array.isArray(value) ? value.some((item) => typeof item === 'number') : typeof value === 'number';
}

class Evaluator {
  private readonly meter: Meter;
  private sawInteger = false;

  constructor(private readonly environment: Environment) {
    this.meter = environment.meter;
  }

  visit(node: Syntax, subject: Subject): Subject | Missing {
    this.meter.charge(1);
    switch (node.type) {
      case 'Identity':
      case 'Current':
        return subject;
      case 'Literal':
        return node.value;
      case 'Field':
        return this.field(node.name, subject);
      case 'Subexpression':
      case 'IndexExpression': {
        const left = this.visit(node.left, subject);
        return left instanceof Missing ? left : this.visit(node.right, left);
      }
      case 'AndExpression': {
        const left = this.value(node.left, subject);
        return isTruthy(left, this.meter) ? this.visit(node.right, subject) : left;
      }
      default:
        return this.compute(node, subject);
    }
  }

  private value(node: Syntax, subject: Subject): Json {
    const result = this.visit(node, subject);
    return result instanceof Missing ? null : whole(result);
  }

  private compute(node: Syntax, subject: Subject): Json {
    switch (node.type) {
      case 'Index':
        if (!Array.isArray(subject)) return null;
        requireOrder(subject);
        return subject.at(node.value) ?? null;
      case 'Slice':
        return Array.isArray(subject) ? slice(subject, node, this.meter) : null;
      case 'Flatten':
        return flatten(this.forgiving(node.child, subject), this.meter);
      case 'Projection':
        return this.project(this.value(node.left, subject), node.right);
      case 'FilterProjection':
        return this.project(this.forgiving(node.left, subject), node.right, node.condition);
      case 'ValueProjection': {
        const map = this.forgiving(node.left, subject);
        return isObject(map) ? this.project(shuffled(Object.values(map)), node.right) : null;
      }
      case 'MultiSelectList':
        this.meter.charge(STEPS_PER_COLLECTION);
        return subject === null ? null : node.children.map((child) => this.value(child, subject));
      case 'MultiSelectHash':
        this.meter.charge(STEPS_PER_COLLECTION);
        return subject === null ? null : this.selectMap(node, subject);
      case 'Pipe':
        return this.value(node.right, this.value(node.left, subject));
      case 'OrExpression': {
        const left = this.value(node.left, subject);
        return isTruthy(left, this.meter) ? left : this.value(node.right, subject);
      }
      case 'NotExpression': {
        const operand = this.visit(node.child, subject);
        return operand instanceof Missing || !(operand instanceof PartialMap || isTruthy(operand, this.meter));
      }
      case 'Comparator':
        return this.compare(node, this.value(node.left, subject), this.value(node.right, subject));
      case 'Function':
        return this.call(node, subject);
      default:
        return giveUp('it uses a form of JMESPath that Lotse does not evaluate');
    }
  }

  private field(key: string, subject: Subject): Subject | Missing {
    if (!isObject(subject)) return null;
    const found = subject instanceof PartialMap ? subject.read(key) : childOf(subject, key);
    if (found === undefined) return new Missing(key);
    if (this.environment.mayHoldIntegers(key) && !(found instanceof PartialMap)) {
      this.meter.charge(Array.isArray(found) ? found.length >> 4 : 0);
      this.sawInteger ||= hasNumber(found);
    }
    return found;
  }

  /** Before `[]`, `[?...]` and `.*`, Kyverno takes any error for null. */
  private forgiving(node: Syntax, subject: Subject): Json {
    const result = attempt(() => this.value(node, subject));
    if (!(result instanceof Fault)) return result;
    if (result.outcome !== 'error') throw result;
    this.meter.charge(STEPS_PER_FAULT);
    return null;
  }

  private project(list: Json, each: Syntax, condition?: Syntax): Json {
    if (!Array.isArray(list)) return null;
    this.meter.charge(STEPS_PER_COLLECTION);
    const kept = condition ? list.filter((item) => isTruthy(this.value(condition, item), this.meter)) : list;
    const projected = kept.map((item) => this.value(each, item)).filter((item) => item !== null);
    return orderedLike(list, projected);
  }

  private selectMap({ children }: Node<'MultiSelectHash'>, subject: Subject): Json {
    const map: JsonObject = {};
    for (const { name, value } of children) setKey(map, name, this.value(value, subject));
    return map;
  }

  private requireRealNumbers(operands: readonly Argument[]): void {
    if (!this.sawInteger || !operands.some(hasNumber)) return;
    giveUp(
      'it computes with elementIndex or with a number of a changed resource, which Kyverno may not see as numbers',
    );
  }

  private compare({ name }: Node<'Comparator'>, left: Json, right: Json): Json {
    if (name === 'EQ' || name === 'NE') {
      if (left !== null && right !== null) this.requireRealNumbers([left, right]);
      return areEqual(left, right, this.meter) === (name === 'EQ');
    }
    if (typeof left !== 'number' || typeof right !== 'number') return null;
    this.requireRealNumbers([left, right]);
    return { GT: left > right, GTE: left >= right, LT: left < right, LTE: left <= right }[name];
  }

  private call({ name, children }: Node<'Function'>, subject: Subject): Json {
    const values = children.map((child): Argument => {
      if (child.type !== 'ExpressionReference') return this.value(child, subject);
      return (item: Json): Json => {
        const result = this.value(child.child, item);
        if (name !== 'map') this.requireRealNumbers([result]);
        return result;
      };
    });
    if (name !== 'to_string') this.requireRealNumbers(values);
    return callFunction(name, values, this.environment);
  }
}

function whole(subject: Subject): Json {
  return subject instanceof PartialMap ? giveUp('it reads the whole admission request') : subject;
}

export function evaluate(syntax: Syntax, subject: Subject, environment: Environment): Json {
  const result = new Evaluator(environment).visit(syntax, subject);
  if (!(result instanceof Missing)) return whole(result);
  return fail(`Unknown key ${quote(result.key)} in path; add a fallback with || for where it is missing`);
}
