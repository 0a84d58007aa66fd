import { Command, Help, InvalidArgumentError, Option, type ParseOptionsResult } from 'commander';
import { z } from 'zod';
import { type OptionInfo, singularName } from '../pipeline/index.js';

export const EXIT = { ok: 0, notOk: 1, problem: 2 } as const;

/** What stands for the value in the help. */
const PLACEHOLDERS: Record<Exclude<OptionInfo['form'], 'boolean'>, string> = {
  text: '<text>',
  number: '<number>',
  list: '<list>',
  structured: '<json>',
  manifests: '<path>',
  'named-values': '<name=file>',
  'named-files': '<name=path>',
};

/** Where the command line differs from HTTP. */
const DESCRIPTIONS = new Map([
  ['format', 'The form of the output: text by default. raw is the bare product, for a pipe.'],
  ['failOn', 'With warning, exit with 1 on warnings too.'],
  ['filename', 'The name of standard input, for the locations of findings.'],
  ['context', '--no-context leaves the site context in LOTSE_CONTEXT out.'],
]);

function choicesOf(schema: z.core.$ZodType): unknown[] {
  if (schema instanceof z.ZodEnum) return schema.options;
  if (schema instanceof z.ZodLiteral) return [...schema.values];
  if (schema instanceof z.ZodArray) return choicesOf(schema.element);
  return schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? choicesOf(schema.unwrap()) : [];
}

function describe({ name, schema }: OptionInfo): string {
  const description = DESCRIPTIONS.get(name) ?? schema.description ?? '';
  const choices = choicesOf(schema);
  return choices.length > 0 ? `${description} Takes ${choices.join(', ')}.` : description;
}

export function flagName(optionName: string): string {
  return optionName.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Commander would take the next flag for the missing value. */
function refuseFlag(value: string): string {
  if (value.startsWith('--')) throw new InvalidArgumentError('The option needs a value.');
  return value;
}

function runnableCommands(parent: Command): Command[] {
  return parent.commands.flatMap((command) => (command.commands.length > 0 ? runnableCommands(command) : [command]));
}

function fullName(command: Command): string {
  return command.parent?.parent ? `${fullName(command.parent)} ${command.name()}` : command.name();
}

/** Lists `csv patch` and its like in full, where commander would list only `csv`. */
function formatHelp(command: Command, help: Help): string {
  Object.assign(help, { visibleCommands: runnableCommands, subcommandTerm: fullName });
  return Help.prototype.formatHelp.call(help, command, help);
}

/** A command whose flags are an operation's options. */
export class LotseCommand extends Command {
  /** The options as text, in the order given. The pipeline joins and validates them, as it does a query. */
  readonly given: [option: OptionInfo, text: string][] = [];

  override createCommand(name?: string): LotseCommand {
    return new LotseCommand(name);
  }

  override createHelp(): Help {
    return Object.assign(super.createHelp(), { formatHelp });
  }

  /** Commander's switches take no value, so `--x=false` becomes `--no-x`. */
  override parseOptions(args: string[]): ParseOptionsResult {
    const respelled = args.map((arg) => {
      const [, flag, value] = /^--([a-z-]+)=(true|false)$/i.exec(arg) ?? [];
      if (!this.options.some(({ long }) => long === `--no-${flag}`)) return arg;
      return value?.toLowerCase() === 'true' ? `--${flag}` : `--no-${flag}`;
    });
    return super.parseOptions(respelled);
  }

  addFlag(option: OptionInfo): void {
    const flag = flagName(singularName(option));
    const keep = (text: string): number => this.given.push([option, text]);
    if (option.form === 'boolean') {
      this.option(`--${flag}`, describe(option), () => keep('true'));
      this.addOption(new Option(`--no-${flag}`).hideHelp().argParser(() => keep('false')));
    } else {
      this.option(`--${flag} ${PLACEHOLDERS[option.form]}`, describe(option), (text) => keep(refuseFlag(text)));
    }
  }

  /** The command that these words name. It is made if need be, with the groups above it. */
  subcommand([word, ...rest]: readonly string[]): LotseCommand {
    if (word === undefined) return this;
    const command = this.commands.find((each) => each.name() === word) ?? this.command(word);
    return (command as LotseCommand).subcommand(rest);
  }
}
