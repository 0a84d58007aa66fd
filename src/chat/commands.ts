import type { Operation } from '../core/operation.js';
import { OPERATIONS, type OptionTexts, RESULTS } from '../pipeline/index.js';

export interface ChatCommand {
  readonly words: readonly string[];
  readonly operation: Operation;
  /** The options that the words after the command fill, in order. */
  readonly operands: readonly string[];
  /** The option that takes all further words, and every `key=value` but `scope`. */
  readonly rest?: string;
  /** Options that count unless the message gives them. */
  readonly defaults?: OptionTexts;
  readonly maxResults?: number;
}

type Shortcut = Partial<Omit<ChatCommand, 'words' | 'operation'>> & { path: string; usage: string; answers: string };

const SHORTCUTS: Shortcut[] = [
  { usage: 'check', path: '/v1/check', answers: 'every check on the pasted YAML' },
  { usage: 'memcached [class=...]', path: '/v1/memcached/validate', answers: 'will the class accept it?' },
  { usage: 'values <service>', path: '/v1/ssp/merge', operands: ['service'], answers: 'the merged values' },
  {
    usage: 'why <service> <path>',
    path: '/v1/ssp/merge',
    operands: ['service', 'path'],
    answers: 'who sets this value?',
  },
  {
    usage: 'set <service> a.b=1',
    path: '/v1/ssp/set',
    operands: ['service'],
    rest: 'set',
    answers: 'the patch that sets it',
  },
  { usage: 'profile <name>', path: '/v1/cluster-profiles/check', operands: ['profile'], answers: 'is it ready?' },
  {
    usage: 'csv <name> container=manager requests=cpu=400m',
    path: '/v1/csv/patch',
    operands: ['csv'],
    answers: 'the patch',
  },
  {
    usage: 'operators',
    path: '/v1/csv/inventory',
    defaults: [['csv', '*']],
    maxResults: 10,
    answers: 'the ten that reserve most in vain',
  },
  { usage: 'results [verdicts=invalid]', path: '/v1/results', answers: 'verdicts on the site context' },
];

function shortcutCommands({ usage, path, operands = [], rest, defaults, maxResults }: Shortcut): ChatCommand[] {
  const operations = [...OPERATIONS, RESULTS].filter((operation) => operation.path === path);
  return operations.map((operation) => ({
    words: usage.split(' ', 1),
    operation,
    operands,
    rest,
    defaults,
    maxResults,
  }));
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
  'status <name>  - the verdict on a manifest of the site context',
  ...SHORTCUTS.map(({ usage, answers }) => `${usage}  - ${answers}`),
  'rule <id>  - what a finding means',
  'share <command>  - post the reply to the channel',
  'help  - this list',
];
