import type { Operation } from '../core/operation.js';
import { OPERATIONS, RESULTS } from '../pipeline/index.js';

export interface ChatCommand {
  readonly words: readonly string[];
  readonly operation: Operation;
  /** The options that the words after the command fill, in order. */
  readonly operands: readonly string[];
}

interface Shortcut {
  word: string;
  path: string;
  operands: string[];
  usage: string;
  answers: string;
}

const SHORTCUTS: Shortcut[] = [
  { word: 'check', path: '/v1/check', operands: [], usage: 'check', answers: 'every check on the pasted YAML' },
  {
    word: 'memcached',
    path: '/v1/memcached/validate',
    operands: [],
    usage: 'memcached [class=...]',
    answers: 'will the class accept it?',
  },
  {
    word: 'values',
    path: '/v1/ssp/merge',
    operands: ['service'],
    usage: 'values <service>',
    answers: 'the merged values',
  },
  {
    word: 'why',
    path: '/v1/ssp/merge',
    operands: ['service', 'path'],
    usage: 'why <service> <path>',
    answers: 'who sets this value?',
  },
  {
    word: 'profile',
    path: '/v1/cluster-profiles/check',
    operands: ['profile'],
    usage: 'profile <name>',
    answers: 'is it ready?',
  },
  {
    word: 'csv',
    path: '/v1/csv/patch',
    operands: ['csv'],
    usage: 'csv <name> container=manager requests=cpu=400m',
    answers: 'the patch',
  },
  {
    word: 'results',
    path: '/v1/results',
    operands: [],
    usage: 'results [verdicts=invalid]',
    answers: 'verdicts on the site context',
  },
];

function shortcutCommands({ word, path, operands }: Shortcut): ChatCommand[] {
  const operations = [...OPERATIONS, RESULTS].filter((operation) => operation.path === path);
  return operations.map((operation) => ({ words: [word], operation, operands }));
}

function tableCommand(operation: Operation): ChatCommand {
  return {
    words: operation.path.split('/').slice(2),
    operation,
    operands: operation.selector ? [operation.selector] : [],
  };
}

/** Each operation by its full name, as on the command line, before the shortcuts that start with the same word. */
export const CHAT_COMMANDS: readonly ChatCommand[] = [
  ...OPERATIONS.map(tableCommand),
  ...SHORTCUTS.flatMap(shortcutCommands),
];

export const USAGE: readonly string[] = [
  ...SHORTCUTS.map(({ usage, answers }) => `${usage}  - ${answers}`),
  'rule <id>  - what a finding means',
  'help  - this list',
];
