#!/usr/bin/env node
import { CommanderError, InvalidArgumentError } from 'commander';
import { Problem } from '../core/problem.js';
import { OPERATIONS, VERSION, withCommandNames } from '../pipeline/index.js';
import { furtherCauses } from '../report/index.js';
import { EXIT, LotseCommand } from './command.js';
import { addOperationCommand } from './operation-command.js';
import { cannotWrite, tell } from './terminal.js';

const NO_INPUT = 'There is no input, or it is empty. Name files, folders with YAML or JSON, or - for standard input.';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('--port must be a number from 0 to 65535.');
}

function reportFailure(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.ok : EXIT.problem;
  if (error instanceof Problem) {
    tell(error.code === 'empty-body' ? NO_INPUT : withCommandNames(error.detail, 'lotse '));
    for (const cause of furtherCauses(error)) tell(cause);
  } else if (!(error instanceof CommanderError)) {
    console.error(error);
  }
}

const program = new LotseCommand('lotse')
  .description('Lotse tells you what the cluster will do with your manifests, before you apply them.')
  .version(VERSION, '--version')
  .addHelpText('afterAll', '\nExit codes: 0 when the report is ok, 1 when it is not, 2 when there is no report.')
  .configureOutput({ outputError: (text) => tell(text.replace('error: ', '').trim().replaceAll('\n', ' ')) })
  .enablePositionalOptions()
  .exitOverride();

program
  .command('serve')
  .summary('Serve the API, the playground and the reference')
  .description(
    'Serves until SIGTERM, and then finishes the requests under way. Each request is one line of JSON on standard ' +
      'output. Settings are environment variables: LOTSE_CONTEXT, LOTSE_API_TOKENS and the others in the manual.',
  )
  .option('--port <number>', 'The port, or 0 for any free one.', parsePort, 8787)
  .option('--host <address>', 'The address to listen on.', '127.0.0.1')
  .option('--tls-cert <file>', 'Serve HTTPS with this certificate, in PEM. A renewed one is picked up.')
  .option('--tls-key <file>', "The certificate's private key.")
  // The server brings megabytes of pages with it, which no other command needs.
  .action(async (options) => (await import('./serve/index.js')).serve(options));

program
  .command('snapshot')
  .summary('Copy what Lotse reads from a cluster into a folder')
  .description(
    "Runs kubectl, and writes Lotse's own kinds with their CRDs, the operators' Deployments, Pods and PodMetrics, " +
      'LimitRanges and ClusterRoles to one file in the folder. Use the folder as a site context, or as a scope of one.',
  )
  .argument('<folder>', 'Its other files are left alone.')
  .option('--every <duration>', 'Repeat after this pause, such as 60s, until SIGTERM.')
  .option('--secrets', 'Add the Secrets of cluster profiles. Only you can then read the file.')
  .option('--cli <program>', 'The program to run, such as oc.', 'kubectl')
  .option('--kubeconfig <file>', 'Passed on to it.')
  .option('--context <name>', "Passed on to it: the kubeconfig's context.")
  .action(async (folder, options) => (await import('./snapshot/index.js')).snapshot(folder, options));

for (const operation of OPERATIONS) addOperationCommand(program, operation);

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  reportFailure(cannotWrite(error));
  process.exit();
});

// Commander's own `help` takes one word, and most commands have two.
const args = process.argv.slice(2);
await program
  .parseAsync(args[0] === 'help' ? [...args.slice(1), '--help'] : args, { from: 'user' })
  .catch(reportFailure);
