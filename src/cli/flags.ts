import { z } from 'zod';
import type { OptionInfo } from '../pipeline/index.js';
import type { Flag } from './arguments.js';

const PLACEHOLDERS: Record<OptionInfo['form'], string | undefined> = {
  boolean: undefined,
  text: 'TEXT',
  number: 'NUMBER',
  list: 'LIST',
  structured: 'JSON',
  manifests: 'PATH',
  'named-values': 'NAME=FILE',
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

export function flagName(optionName: string): string {
  return optionName.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

export function flagFor({ name, schema, form }: OptionInfo): Flag {
  const description = DESCRIPTIONS.get(name) ?? schema.description ?? '';
  const choices = choicesOf(schema);
  return {
    name: flagName(name),
    placeholder: PLACEHOLDERS[form],
    description: choices.length > 0 ? `${description} Takes ${choices.join(', ')}.` : description,
  };
}
