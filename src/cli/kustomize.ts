// Runs the real kustomize for the pipeline. Nothing is written into the repository.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, parse, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TextSource } from '../core/manifest.js';
import { Problem } from '../core/problem.js';
import type { Build, BuildRequest, Workspace } from '../pipeline/index.js';
import { causeOf, realPathOf } from './files.js';
import { type Inputs, isWithin } from './inputs.js';
import type { Job, JobResult } from './kustomize-jobs.js';

const JOBS_SCRIPT = fileURLToPath(new URL('./kustomize-jobs.js', import.meta.url));
const NOT_INSTALLED = 'The option render needs kustomize or kubectl on the PATH. Install one, or pass --no-render.';

/** kustomize says "recursed accumulation of path '/a/b': " for each folder on its way to a failure. */
const FOLDER_ON_THE_WAY = /(?:recursed accumulation of path|couldn't make target for path) '([^']*)': /g;

interface PreparedJob extends Job {
  /** The folder in which a copy of the file system's root lies, when the build reads a copy. */
  readonly copy: string;
}

/** Leaves out the way to the failure, which starts in a temporary folder, and shortens paths. */
function failureOf(stderr: string, { copy }: PreparedJob): Build['failure'] {
  const text = stderr.replace(/^# Warning:.*\n/gm, '').replaceAll(copy, '');
  const steps = [...text.matchAll(FOLDER_ON_THE_WAY)];
  const last = steps.at(-1);
  const cause = last ? text.slice(last.index + last[0].length) : text.replace(/^error: /i, '');
  return {
    message: cause
      .replaceAll(process.cwd() + sep, '')
      .replace(/\s+/g, ' ')
      .trim(),
    folders: steps.map(([, folder = '']) => folder),
  };
}

export class Kustomize implements Workspace {
  /** `lotse fix` checks again and again, and most overlays do not change. */
  private readonly unchanged = new Map<string, Build>();

  constructor(
    private readonly inputs: Inputs,
    private readonly root: string,
  ) {}

  open(path: string): TextSource | undefined {
    return this.inputs.find(path);
  }

  build(requests: readonly BuildRequest[]): Build[] {
    const changed = new Set(
      requests.filter(({ files }) => [...files.values()].some((file) => !this.inputs.isOnDisk(file))),
    );
    const waiting = requests.filter((request) => changed.has(request) || !this.unchanged.has(request.folder));
    const builds = waiting.length > 0 ? this.run(waiting, changed) : new Map<BuildRequest, Build>();
    for (const [request, build] of builds) {
      if (!changed.has(request)) this.unchanged.set(request.folder, build);
    }
    return requests.map((request) => (builds.get(request) ?? this.unchanged.get(request.folder)) as Build);
  }

  private run(requests: readonly BuildRequest[], changed: ReadonlySet<BuildRequest>): Map<BuildRequest, Build> {
    let scratch: string | undefined;
    try {
      scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lotse-')));
      const jobs = requests.map((request, index) =>
        this.prepare(request, `${scratch}${sep}${index}`, changed.has(request)),
      );
      this.inputs.progress.clear();
      const results = runJobs(jobs);
      return new Map(requests.map((request, index) => [request, buildOf(jobs[index] as PreparedJob, results[index])]));
    } catch (error) {
      if (error instanceof Problem) throw error;
      throw new Problem('misconfigured', `Cannot build the kustomizations in ${tmpdir()}: ${causeOf(error)}.`);
    } finally {
      if (scratch) rmSync(scratch, { recursive: true, force: true });
    }
  }

  /** A kustomization of our own includes the overlay, and asks for the origin of each object. */
  private prepare({ folder, files, isForFlux }: BuildRequest, wrapper: string, isChanged: boolean): PreparedJob {
    const copy = `${wrapper}-copy`;
    const inCopy = (path: string): string => join(copy, resolve(path).slice(parse(resolve(path)).root.length));
    for (const [path, { content }] of isChanged ? files : []) {
      mkdirSync(dirname(inCopy(path)), { recursive: true });
      writeFileSync(inCopy(path), content);
    }
    const overlay = isChanged ? inCopy(folder) : realPathOf(folder);
    const kustomization = { resources: [relative(wrapper, overlay)], buildMetadata: ['originAnnotations'] };
    mkdirSync(wrapper);
    writeFileSync(join(wrapper, 'kustomization.yaml'), JSON.stringify(kustomization));

    // Flux lets a kustomization read any file of its repository, but none outside.
    const roots = [this.root, '.'].map(realPathOf);
    const isInside = (path: string): boolean => roots.some((root) => isWithin(root, realPathOf(path)));
    const readsAnyFile = isForFlux && [...files.keys()].every(isInside);
    return { folder: wrapper, copy, flags: readsAnyFile ? ['--load-restrictor', 'LoadRestrictionsNone'] : [] };
  }
}

/** The pipeline cannot wait for a promise, so a second process runs the builds side by side. */
function runJobs(jobs: readonly Job[]): JobResult[] {
  const { stdout, status, error } = spawnSync(process.execPath, [JOBS_SCRIPT], {
    input: JSON.stringify(jobs),
    stdio: ['pipe', 'pipe', 'inherit'],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (status !== 0) throw error ?? new Error('the builds were cut short');
  const { results, failure } = JSON.parse(String(stdout));
  if (failure?.code === 'ENOENT') throw new Problem('misconfigured', NOT_INSTALLED);
  if (failure) throw failure;
  return results;
}

function buildOf(job: PreparedJob, result: JobResult | undefined): Build {
  const pathOf = (origin: string): string => relative('.', resolve(job.folder, origin).replace(job.copy, ''));
  if (result?.outputFile) return { output: readFileSync(result.outputFile, 'utf8'), pathOf };
  return { output: '', failure: failureOf(result?.stderr ?? '', job), pathOf };
}
