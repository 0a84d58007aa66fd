// What the memcached server itself takes. Each function gets a spec with its class's settings.
import type { SizingPolicy } from './class/schema.js';
import type { Dimension, InstanceSpec } from './instance.js';
import { memcachedRules } from './rules.js';
import { decimalSuffixHint, type Fault } from './stages/fault.js';
import { type Grid, gridOf } from './stages/sizing.js';
import { MIB, sizeOf } from './values.js';

export const CHUNK_BYTES = 512n * 1024n;
const MAX_ITEM_BYTES = 1024n * MIB;

/** What the server does without the flag. */
export const SERVER_DEFAULTS = { threads: 4, maxConnections: 1024, maxItemSize: sizeOf(MIB) };

const SLAB_BYTES = { Short: 50, Medium: 100, Long: 200 };

/** A second address family, UDP or a TLS port would each listen on a further socket. */
const POSSIBLE_FURTHER_SOCKETS = 5;

/** The item sizes that the server takes with the most memory that a policy allows. */
export function itemSizeGrid({ memory }: SizingPolicy): Grid | undefined {
  const half = memory.max.bytes / 2n;
  return gridOf(CHUNK_BYTES, half < MAX_ITEM_BYTES ? half : MAX_ITEM_BYTES, CHUNK_BYTES);
}

export function serverArgs({
  memory,
  threads,
  maxConnections,
  maxItemSize,
  slabMinSize,
  lockMemory,
}: InstanceSpec): string[] {
  const args = ['-m', `${memory.bytes / MIB}`];
  if (threads !== undefined) args.push('-t', `${threads}`);
  if (maxConnections !== undefined) args.push('-c', `${maxConnections}`);
  if (maxItemSize !== undefined) args.push('-I', `${maxItemSize.bytes}`);
  if (slabMinSize !== undefined) args.push('-n', `${SLAB_BYTES[slabMinSize]}`);
  if (lockMemory) args.push('-k');
  return args;
}

function refusal(cause: string, reads: Dimension[], hint: () => string): Fault {
  return {
    rule: memcachedRules['memcached-will-not-start'],
    message: `memcached will not start: ${cause}`,
    reads,
    hint,
  };
}

function itemFaults({ memory, maxItemSize = SERVER_DEFAULTS.maxItemSize }: InstanceSpec): Fault[] {
  const { bytes, text } = maxItemSize;
  const faults: Fault[] = [];
  if (bytes === 0n || bytes % CHUNK_BYTES !== 0n) {
    const hint = (): string => `Use a size such as 512Ki, 1Mi or 4Mi.${decimalSuffixHint(maxItemSize)}`;
    faults.push(refusal(`maxItemSize ${text} is not a positive multiple of 512Ki`, ['maxItemSize'], hint));
  }
  if (bytes > MAX_ITEM_BYTES) {
    faults.push(refusal(`maxItemSize ${text} is above 1Gi`, ['maxItemSize'], () => 'Use 1Gi or less.'));
  }
  if (2n * bytes > memory.bytes) {
    const hint = (): string => `Lower maxItemSize, or raise the memory to ${sizeOf(2n * bytes).text}.`;
    faults.push(refusal(`maxItemSize ${text} is above half of ${memory.text}`, ['maxItemSize', 'memory'], hint));
  }
  return faults;
}

/** `-c` also caps the server's open files, so its threads and its one listening socket must fit within it. */
function connectionFaults(settled: InstanceSpec): Fault[] {
  const { threads = SERVER_DEFAULTS.threads, maxConnections = SERVER_DEFAULTS.maxConnections } = settled;
  const needed = Math.max(4 * threads + 7, 5 * threads + 2) + 1;
  const safe = needed + POSSIBLE_FURTHER_SOCKETS;
  if (maxConnections >= safe) return [];
  const cause = `maxConnections is ${maxConnections}, and with threads at ${threads} the server itself uses ${needed}`;
  const hint = (): string => `Use a class with fewer threads, or with maxConnections well above ${safe}.`;
  if (maxConnections < needed) return [refusal(cause, [], hint)];
  const message = `memcached may not start: ${cause}, plus one for each further listening socket`;
  return [{ rule: memcachedRules['memcached-few-connections'], message, reads: [], hint }];
}

/** Errors for what the server refuses, and a warning for what it may refuse. */
export function serverFaults(settled: InstanceSpec): Fault[] {
  return [...itemFaults(settled), ...connectionFaults(settled)];
}

export function isError({ rule }: Fault): boolean {
  return rule.severity === 'error';
}
