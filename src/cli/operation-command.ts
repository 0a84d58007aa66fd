import { BODY_BYTES_PER_FILE_BYTE } from '../core/limits.js';
import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { readSettings, textSetting } from '../http/settings.js';
import {
  type Answer,
  answer,
  exclusionTest,
  fails,
  holdsFiles,
  loadSite,
  type OptionInfo,
  optionsOf,
  type Part,
  type PipelineConfig,
  render,
  type Submission,
  singularName,
  withCommandsInHints,
} from '../pipeline/index.js';
import { renderText } from '../report/index.js';
import { EXIT, flagName, type LotseCommand } from './command.js';
import { readContextFolder, statOf } from './files.js';
import { fixFiles } from './fix.js';
import { Inputs } from './inputs.js';
import { Kustomize } from './kustomize.js';
import { Progress, print, terminalPaint } from './terminal.js';

async function attach(option: OptionInfo, value: string, inputs: Inputs, mainPath?: string): Promise<Part[]> {
  if (option.form === 'manifests') {
    const sources = await inputs.openPrevious(value, mainPath);
    // An empty folder still says that there was nothing before.
    return (sources.length > 0 ? sources : [{ content: '' }]).map((source) => ({ name: option.name, source }));
  }
  const [, name, path] = /^([^=]+)=(.+)$/.exec(value) ?? [];
  if (!name || !path) throw new Problem('invalid-option', `--${flagName(singularName(option))} takes NAME=FILE.`);
  const sources = await inputs.open(path);
  if (sources.length === 0) throw new Problem('unreadable-input', `The folder ${path} has no YAML file.`);
  return sources.map((source) => ({ name: `${option.name}.${name}`, source }));
}

/** A folder that is the only path is the root of its repository. Other paths have theirs in the working folder. */
function rootOf([first = '.', ...rest]: readonly string[]): string | undefined {
  if (rest.length > 0) return '.';
  if (first === '-') return undefined;
  return statOf(first).isDirectory() ? first : '.';
}

async function submissionOf(
  paths: string[],
  root: string | undefined,
  given: LotseCommand['given'],
  inputs: Inputs,
): Promise<Submission> {
  const fields = given.flatMap(([option, text]) => (holdsFiles(option) ? [] : [[option.name, text] as const]));
  const config = root === undefined ? [] : inputs.openConfig(root);
  if (root !== undefined) inputs.excludes = exclusionTest(fields, config);
  const sources = [...config, ...(await inputs.openAll(paths))];
  let parts: Part[] = sources.map((source) => ({ name: 'manifests', source }));
  for (const [option, text] of given) {
    if (holdsFiles(option)) parts = parts.concat(await attach(option, text, inputs, paths[0]));
  }
  return { fields, parts };
}

function localConfig(inputBytes: number): PipelineConfig {
  // Whoever runs the command can read the context's folder anyway, so it needs no token.
  const settings = readSettings(process.env, false);
  const folder = textSetting(process.env, 'LOTSE_CONTEXT');
  const site = folder ? loadSite(readContextFolder(folder), settings.contextScopes, settings.maxBodyBytes) : undefined;
  const maxBodyBytes = Math.max(settings.maxBodyBytes, BODY_BYTES_PER_FILE_BYTE * inputBytes);
  return { site, maxBodyBytes, alwaysRedact: settings.alwaysRedact, defaultFormat: 'text' };
}

function outputOf(result: Answer): string {
  const output = result.format === 'text' ? renderText(result, terminalPaint()) : render(result).body;
  return output === '' || output.endsWith('\n') ? output : `${output}\n`;
}

async function runOperation(operation: Operation, command: LotseCommand): Promise<void> {
  const isRepository = operation.loads === 'repository';
  const paths = isRepository && command.args.length === 0 ? ['.'] : command.args;
  const root = isRepository ? rootOf(paths) : undefined;
  const progress = new Progress();
  const inputs = new Inputs(progress);
  let result: Answer;
  try {
    const submission = await submissionOf(paths, root, command.given, inputs);
    const isPartOfRepository = paths.length > 1 || root !== paths[0];
    const workspace = new Kustomize(inputs, root ?? '.');
    const config = { ...localConfig(inputs.totalBytes), workspace, isPartOfRepository };
    result = operation.fixes
      ? fixFiles(operation, submission, config, { paths, isDryRun: command.opts().dryRun === true })
      : answer(operation, submission, config);
  } finally {
    progress.clear();
  }
  print(outputOf(withCommandsInHints(result, 'lotse ')));
  process.exitCode = fails(result.report, result.failOn ?? 'error') ? EXIT.notOk : EXIT.ok;
}

/** `/v1/csv/patch` becomes `lotse csv patch`. */
export function addOperationCommand(program: LotseCommand, operation: Operation): void {
  const byDefault = operation.loads === 'repository' ? ' By default, the working folder.' : '';
  const command = program
    .subcommand(operation.path.split('/').slice(2))
    .summary(operation.summary)
    .description(operation.description)
    .argument('[path...]', `A file, a folder of YAML and JSON files, or - for standard input.${byDefault}`);
  for (const option of optionsOf(operation).values()) command.addFlag(option);
  if (operation.fixes) command.option('--dry-run', 'Print the diff, and change no file.');
  command.action(() => runOperation(operation, command));
}
