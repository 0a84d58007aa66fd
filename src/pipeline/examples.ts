import type { Operation } from '../core/operation.js';
import type { JsonObject } from '../kube/json.js';
import { EXAMPLE_FILES } from './project.generated.js';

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
