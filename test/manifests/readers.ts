// Both readers of YAML on one document: all that each builds, records and charges.
import { Budget } from '../../src/core/budget.js';
import { readBlockYaml } from '../../src/manifests/block-reader.js';
import { NodeBuilder } from '../../src/manifests/nodes.js';
import { Positions } from '../../src/manifests/positions.js';
import { readYaml } from '../../src/manifests/yaml-reader.js';

const OFFSET = 7;

function outcomeOf(text, read) {
  const [positions, budget] = [new Positions(text.length), new Budget()];
  try {
    const nodes = read(text, OFFSET, new NodeBuilder(positions, budget));
    const rows = Array.from({ length: positions.size }, (_, row) => positions.span(row));
    const warnings = positions.warnings.toSorted((left, right) => left.offset - right.offset);
    return JSON.stringify({ nodes, rows, warnings, spent: budget.spent });
  } catch (error) {
    return error.message;
  }
}

/** `isQuick` tells whether the block reader took the document. */
export function readBothWays(text) {
  let isQuick = true;
  const actual = outcomeOf(text, (...parameters) => {
    const nodes = readBlockYaml(...parameters);
    isQuick = nodes !== undefined;
    return nodes ?? readYaml(...parameters);
  });
  return { actual, expected: outcomeOf(text, readYaml), isQuick };
}
