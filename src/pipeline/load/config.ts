// `.lotse.yaml`: the options of `check`, kept in the repository. A key that a release has read is never taken away.

import { z } from 'zod';
import { Budget } from '../../core/budget.js';
import type { Field, Source, TextSource } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import { Problem } from '../../core/problem.js';
import { quote } from '../../core/words.js';
import { isObject } from '../../kube/json.js';
import { UNMETERED } from '../../kube/meter.js';
import { parseSource } from '../../manifests/index.js';
import { placeOf } from '../../report/index.js';
import { check } from '../check-operations.js';
import { repositoryRules } from '../rules.js';
import { isConfig, Layout, layoutSchema } from './layout.js';
import { invalidOption, type OptionTexts, validateOptions, valueOfField, valuesOfTexts } from './option-values.js';
import { holdsFiles, optionsOf } from './options.js';
import type { FileFinding } from './skipping.js';

/** These describe one request, and not a repository. */
const REQUEST_OPTIONS = ['format', 'filename', 'context', 'scope', 'redact', 'include'];

const KEYS = new Map(
  [...optionsOf(check)].filter(([key, option]) => !holdsFiles(option) && !REQUEST_OPTIONS.includes(key)),
);

const configSchema = z.strictObject({
  $schema: z.string().optional().describe('For editors. Lotse does not read it.'),
  ...Object.fromEntries([...KEYS].map(([key, { schema }]) => [key, schema])),
});

export interface Config {
  readonly document: Field | undefined;
  readonly values: ReadonlyMap<string, unknown>;
}

/** Draft 7 is the latest that every editor reads. */
export function configJsonSchema(): object {
  const description = 'The options of "lotse check" for the folder that holds this file.';
  return z.toJSONSchema(configSchema.meta({ title: '.lotse.yaml', description }), { target: 'draft-7', io: 'input' });
}

function readDocument(source: TextSource, budget: Budget): Field | undefined {
  const { documents, faults } = parseSource(source, budget);
  const [fault] = faults;
  if (fault) throw new Problem('invalid-option', fault.message, [{ detail: fault.message, location: fault.location }]);
  const wrong = documents.find((document, index) => index > 0 || !isObject(document.value));
  if (wrong) throw invalidOption('The file must be one map of options, such as "allKinds: true".', wrong);
  return documents[0];
}

function readValues(document: Field | undefined, budget: Budget): Map<string, unknown> {
  const values = new Map<string, unknown>();
  for (const [key, field] of document?.entries() ?? []) {
    const option = KEYS.get(key);
    if (option && field.value !== null) values.set(key, valueOfField(option, field, budget));
    if (option || key === '$schema') continue;
    const suggestion = didYouMean(key, KEYS.keys()) ?? `The keys are ${[...KEYS.keys()].join(', ')}.`;
    throw invalidOption(`There is no key ${quote(key)}. ${suggestion}`, field);
  }
  validateOptions(configSchema, values, document);
  return values;
}

/** The file at the root of these sources. A mistake in it is an `invalid-option` problem that starts with its place. */
export function readConfig(sources: readonly Source[], budget: Budget): Config | undefined {
  const [source, second] = sources.filter(isConfig) as TextSource[];
  if (!source) return undefined;
  if (second) throw invalidOption(`There is both ${source.name} and ${second.name}. Keep one of them.`);
  try {
    const document = readDocument(source, budget);
    return { document, values: readValues(document, budget) };
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'invalid-option') throw error;
    throw new Problem(error.code, `${placeOf(error.errors[0] ?? {}) ?? source.name}: ${error.detail}`, error.errors);
  }
}

/** Lets the command apply `exclude`, as it is given or as the file has it, before it opens anything. */
export function exclusionTest(given: OptionTexts, configFiles: readonly TextSource[]): (source: Source) => boolean {
  const budget = new Budget();
  const own = given.filter(([name]) => name === 'exclude');
  const values = new Map([...(readConfig(configFiles, budget)?.values ?? []), ...valuesOfTexts(own, KEYS, budget)]);
  // The number of files on a disk has no limit.
  const layout = new Layout({ exclude: validateOptions(layoutSchema, values).exclude }, UNMETERED);
  return (source) => layout.excludes(source);
}

/** A glob from the file gets its line. Where only a part of the repository was read, it may match another part. */
export function unmatchedGlobs(layout: Layout, config: Config | undefined, isWhole = true): FileFinding[] {
  return layout.unmatched().flatMap(({ option, index, text }): FileFinding[] => {
    const list = config?.values.get(option);
    const isFromFile = Array.isArray(list) && list[index] === text;
    if (isFromFile && !isWhole) return [];
    const message = `The glob ${quote(text)} in ${option} matches no ${option === 'scopes' ? 'folder with files' : 'file or folder'}.`;
    const location = isFromFile ? config?.document?.at(option, index).location() : undefined;
    return [[repositoryRules['glob-unmatched'], { message, location }]];
  });
}
