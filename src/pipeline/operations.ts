import type { Operation } from '../core/operation.js';
import type { JsonObject } from '../kube/json.js';
import { check } from './check-operations.js';
import { DOMAINS, type DomainOperation } from './domains.js';
import { fixOperation } from './fix/operation.js';
import { EXAMPLE_FILES } from './project.generated.js';

/** The operations that take a body. Routes, the OpenAPI document, subcommands and chat commands derive from them. */
export const OPERATIONS: readonly Operation[] = [
  ...DOMAINS.flatMap(({ operations }) => operations),
  check,
  fixOperation,
];

export type KnownOperation = DomainOperation | typeof check | typeof fixOperation;

function filesAt(paths: readonly string[]): { name: string; content: string }[] {
  return paths.flatMap((path) =>
    EXAMPLE_FILES.filter(([name]) => name === path || name.startsWith(`${path}/`)).map(([name, content]) => ({
      name: name === path ? name.slice(name.lastIndexOf('/') + 1) : name.slice(path.length + 1),
      content,
    })),
  );
}

/** A working request for an operation, as an envelope. */
export function exampleEnvelope({ example }: Operation): JsonObject {
  const { files, previous, options } = example;
  return { ...options, files: filesAt(files), ...(previous && { previous: filesAt(previous) }) };
}
