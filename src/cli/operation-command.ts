import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { readSettings, textSetting } from '../http/settings.js';
import {
  type Answer,
  answer,
  fails,
  holdsFiles,
  loadSite,
  type OptionInfo,
  optionsOf,
  type Part,
  type PipelineConfig,
  render,
  type Submission,
} from '../pipeline/index.js';
import { renderText } from '../report/index.js';
import { EXIT, flagName, type LotseCommand } from './command.js';
import { readContextFolder } from './files.js';
import { Inputs } from './inputs.js';
import { Progress, terminalPaint } from './terminal.js';

/** Dense files have more nodes and documents per byte than the default limits expect. */
const BODY_BYTES_PER_FILE_BYTE = 4;

async function attach(option: OptionInfo, value: string, inputs: Inputs, mainPath?: string): Promise<Part[]> {
  if (option.form === 'manifests') {
    const sources = await inputs.openPrevious(value, mainPath);
    // An empty folder still says that there was nothing before.
    return (sources.length > 0 ? sources : [{ content: '' }]).map((source) => ({ name: option.name, source }));
  }
  const [, name, path] = /^([^=]+)=(.+)$/.exec(value) ?? [];
  if (!name || !path) throw new Problem('invalid-option', `--${flagName(option.name)} takes NAME=FILE.`);
  return (await inputs.open(path)).map((source) => ({ name: `${option.name}.${name}`, source }));
}

async function submissionOf({ args: paths, given }: LotseCommand, inputs: Inputs): Promise<Submission> {
  const fields: [string, string][] = [];
  let parts: Part[] = (await inputs.openAll(paths)).map((source) => ({ name: 'manifests', source }));
  for (const [option, text] of given) {
    if (holdsFiles(option)) parts = parts.concat(await attach(option, text, inputs, paths[0]));
    else fields.push([option.name, text]);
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
  const progress = new Progress();
  const inputs = new Inputs(progress);
  let result: Answer;
  try {
    const submission = await submissionOf(command, inputs);
    result = answer(operation, submission, localConfig(inputs.totalBytes));
  } finally {
    progress.clear();
  }
  process.stdout.write(outputOf(result));
  process.exitCode = fails(result.report, result.failOn ?? 'error') ? EXIT.notOk : EXIT.ok;
}

/** `/v1/csv/patch` becomes `lotse csv patch`. */
export function addOperationCommand(program: LotseCommand, operation: Operation): void {
  const command = program
    .subcommand(operation.path.split('/').slice(2))
    .summary(operation.summary)
    .description(operation.description)
    .argument('[path...]', 'A file, a folder of YAML and JSON files, or - for standard input.');
  for (const option of optionsOf(operation).values()) command.addFlag(option);
  command.action(() => runOperation(operation, command));
}
