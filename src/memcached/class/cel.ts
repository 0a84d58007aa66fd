// A class's validation rules, and the variables that they read.
import type { Budget } from '../../core/budget.js';
import { limitExceeded } from '../../core/limits.js';
import { clip } from '../../core/words.js';
import { type CelEnvironment, type CelVariables, celEnvironment } from '../../kube/cel/index.js';
import { DIMENSIONS, type Dimension, type InstanceSpec } from '../instance.js';
import { FULL_CORE } from '../values.js';
import type { ClassSpec } from './schema.js';

const MAX_BYTES_OF_ALL_RULES = 64 * 1024;
/** A message is repeated for every instance that fails its rule. */
const MAX_MESSAGE_LENGTH = 1024;

const environment = celEnvironment({
  instance: { memory: { size: 'int' }, cpu: { cores: 'int', coreFraction: 'int' } },
  configuration: {
    maxItemSize: 'int',
    threads: 'int',
    maxConnections: 'int',
    cpu: { coreFraction: 'int' },
    lockMemory: 'bool',
    slabMinSize: 'string',
  },
});

export const VARIABLES: ReadonlyMap<string, Dimension> = new Map([
  ['instance.memory.size', 'memory'],
  ['instance.cpu.cores', 'cores'],
  ['instance.cpu.coreFraction', 'coreFraction'],
  ['configuration.maxItemSize', 'maxItemSize'],
  ['configuration.threads', 'threads'],
  ['configuration.maxConnections', 'maxConnections'],
  ['configuration.cpu.coreFraction', 'coreFraction'],
  ['configuration.lockMemory', 'lockMemory'],
  ['configuration.slabMinSize', 'slabMinSize'],
]);

function integer(value: number | undefined): bigint | undefined {
  return value === undefined ? undefined : BigInt(value);
}

/** `settled` has the class's configuration under the instance's overrides. */
export function variablesOf(settled: InstanceSpec): CelVariables {
  const coreFraction = BigInt(settled.coreFraction ?? FULL_CORE);
  return {
    instance: { memory: { size: settled.memory.bytes }, cpu: { cores: BigInt(settled.cores), coreFraction } },
    configuration: {
      maxItemSize: settled.maxItemSize?.bytes,
      threads: integer(settled.threads),
      maxConnections: integer(settled.maxConnections),
      cpu: { coreFraction },
      lockMemory: settled.lockMemory,
      slabMinSize: settled.slabMinSize,
    },
  };
}

type Compilation = ReturnType<CelEnvironment['compile']>;

export type ClassRule = Compilation & {
  readonly expression: string;
  readonly message: string;
  readonly reads: readonly Dimension[];
};

interface Compiled {
  readonly byExpression: Map<string, Compilation>;
  bytes: number;
}

/** The classes and scopes of one request share what was compiled. */
function compileOnce(expression: string, isSent: boolean, budget: Budget): Compilation {
  const compiled = budget.once(compileOnce, (): Compiled => ({ byExpression: new Map(), bytes: 0 }));
  const known = compiled.byExpression.get(expression);
  if (known) return known;
  if (isSent) compiled.bytes += new TextEncoder().encode(expression).length;
  if (compiled.bytes > MAX_BYTES_OF_ALL_RULES) {
    throw limitExceeded(MAX_BYTES_OF_ALL_RULES, 'bytes (64 KiB) in all different CEL rules');
  }
  const compilation = environment.compile(expression, budget);
  compiled.byExpression.set(expression, compilation);
  return compilation;
}

/** Only rules that the request sent count towards the limit on all rules. */
export function compileRules(validations: ClassSpec['validations'], isSent: boolean, budget: Budget): ClassRule[] {
  return (validations ?? []).map(({ rule: expression, message }) => {
    const compilation = compileOnce(expression, isSent, budget);
    const read = compilation.program?.paths.map((path) => VARIABLES.get(path)) ?? [];
    const reads = DIMENSIONS.filter((dimension) => read.includes(dimension));
    return {
      ...compilation,
      expression,
      message: clip(message || `failed rule: ${expression}`, MAX_MESSAGE_LENGTH),
      reads,
    };
  });
}
