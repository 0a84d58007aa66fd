// Reads a cluster through the user's own kubectl or oc, which knows how to log in.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { Problem } from '../../core/problem.js';
import { clip } from '../../core/words.js';
import type { JsonObject } from '../../kube/json.js';

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 500 * 1024 * 1024;
const MAX_QUOTED_ERROR = 500;

/** kubectl lists the other kinds all the same when the server of an added API, such as metrics, is down. */
const PARTLY_DISCOVERED = /unable to retrieve the complete list of server APIs: (.*)/;

interface Failure {
  code?: string | number;
  killed?: boolean;
  stdout?: string;
  stderr?: string;
}

export interface Discovery {
  /** From `Kind.group` to `resource.group`. */
  readonly resources: ReadonlyMap<string, string>;
  /** The API groups that did not answer. */
  readonly unavailable: ReadonlySet<string>;
}

export function qualified(name: string, group: string): string {
  return group === '' ? name : `${name}.${group}`;
}

export class Kubectl {
  constructor(
    private readonly program: string,
    private readonly flags: readonly string[],
    private readonly signal: AbortSignal,
  ) {}

  async discover(): Promise<Discovery> {
    const args = ['api-resources', '--no-headers', '--verbs=list'];
    const { stdout = '', stderr = '' } = await this.run(args).catch((failure: Failure) => {
      if (failure.stdout && PARTLY_DISCOVERED.test(failure.stderr ?? '')) return failure;
      throw this.problemOf(args, failure);
    });
    // A row is the name, any short names, the API version, whether it is namespaced, and the kind.
    const rows = stdout.split('\n').map((line) => line.trim().split(/\s+/));
    const resources = rows.map((row): [string, string] => {
      const group = /^(.*)\//.exec(row.at(-3) ?? '')?.[1] ?? '';
      return [qualified(row.at(-1) ?? '', group), qualified(row[0] ?? '', group)];
    });
    const groups = PARTLY_DISCOVERED.exec(stderr)?.[1]?.match(/[\w.-]+(?=\/v\d)/g);
    return { resources: new Map(resources), unavailable: new Set(groups) };
  }

  async get(...what: string[]): Promise<JsonObject[]> {
    const args = ['get', ...what, '--output=json'];
    const { stdout } = await this.run(args).catch((failure: Failure) => Promise.reject(this.problemOf(args, failure)));
    if (stdout.trim() === '') return [];
    const found = JSON.parse(stdout);
    return found.items ?? [found];
  }

  private run(args: readonly string[]): Promise<{ stdout: string; stderr: string }> {
    const options = { timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, signal: this.signal };
    return promisify(execFile)(this.program, [...args, ...this.flags], options);
  }

  private problemOf(args: readonly string[], { code, killed, stderr = '' }: Failure): Problem {
    if (code === 'ENOENT') {
      return new Problem('misconfigured', `${this.program} is not on PATH. Install it, or name another with --cli.`);
    }
    const cause = killed
      ? 'it took too long'
      : clip(stderr.trim().split('\n').at(-1) || String(code), MAX_QUOTED_ERROR);
    return new Problem('unreadable-input', `"${[this.program, ...args.slice(0, 2)].join(' ')}" failed: ${cause}`);
  }
}
