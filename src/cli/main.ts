#!/usr/bin/env node
import { didYouMean } from '../core/nearest.js';
import { Problem } from '../core/problem.js';
import { quote } from '../core/words.js';
import { OPERATIONS, VERSION } from '../pipeline/index.js';
import { furtherCauses } from '../report/index.js';
import { parseArguments, usageProblem } from './arguments.js';
import { type Command, EXIT } from './command.js';
import { helpFor, overview } from './help.js';
import { commandFor } from './operation-command.js';
import { serveCommand } from './serve.js';
import { tell } from './terminal.js';

const COMMANDS: readonly Command[] = [serveCommand, ...OPERATIONS.map(commandFor)];

const NO_INPUT = 'There is no input, or it is empty. Name files, folders with YAML or JSON, or - for standard input.';

function print(text: string): number {
  process.stdout.write(text);
  return EXIT.ok;
}

function unknownCommand(args: readonly string[]): Problem {
  const names = COMMANDS.map(({ words }) => words.join(' '));
  const group = names.filter((name) => name.startsWith(`${args[0]} `));
  const typed = args.slice(0, group.length > 0 ? 2 : 1).join(' ');
  const otherwise = group.length > 0 ? `There are: ${group.join(', ')}.` : '"lotse --help" lists them.';
  return usageProblem(`There is no command ${quote(typed)}. ${didYouMean(typed, names) ?? otherwise}`);
}

async function main(args: readonly string[]): Promise<number> {
  if (args[0] === 'help') return main([...args.slice(1), '--help']);
  const wantsHelp = args.includes('--help') || args.includes('-h');
  const command = COMMANDS.find(({ words }) => words.every((word, index) => args[index] === word));
  if (command && wantsHelp) return print(helpFor(command));
  if (command) return command.run(parseArguments(args.slice(command.words.length), command.flags));
  if (wantsHelp) return print(overview(COMMANDS));
  if (args[0] === '--version') return print(`${VERSION}\n`);
  if (args.length > 0) throw unknownCommand(args);
  process.stderr.write(overview(COMMANDS));
  return EXIT.problem;
}

function reportFailure(error: unknown): number {
  if (!(error instanceof Problem)) {
    console.error(error);
    return EXIT.problem;
  }
  tell(error.code === 'empty-body' ? NO_INPUT : error.detail);
  for (const cause of furtherCauses(error)) tell(cause);
  return EXIT.problem;
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

process.exitCode = await main(process.argv.slice(2)).catch(reportFailure);
