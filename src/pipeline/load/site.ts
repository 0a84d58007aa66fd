import { Budget } from '../../core/budget.js';
import { limitsFor } from '../../core/limits.js';
import type { ManifestSet, TextSource } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import { Problem } from '../../core/problem.js';
import { listOf, quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import { compareText } from '../../kube/json.js';
import { manifestSetOf } from '../../manifests/index.js';
import { type MaskedContext, maskContext } from '../../masking/index.js';
import { hashOf, placeOf } from '../../report/index.js';
import { DOMAINS } from '../domains.js';
import { type Config, readConfig, unmatchedGlobs } from './config.js';
import { type Snapshot, snapshotsIn } from './freshness.js';
import { Layout } from './layout.js';
import { invalidOption } from './option-values.js';
import { manifestsOf, narrowedTo, type Repository, readRepository, sourcesOf, withFindings } from './repository.js';

export interface ContextFile {
  /** The path within the context's folder. */
  name: string;
  content: string | Uint8Array;
}

/** The site context: manifests that every request can refer to. It never changes; a reload makes a new one. */
export interface Site {
  readonly revision: string;
  readonly configFile: Config | undefined;
  readonly snapshots: readonly Snapshot[];
  /** Without a scope, only the shared files. */
  manifests(scope: string | undefined, isMasked: boolean): ManifestSet;
  files(scope: string | undefined): readonly TextSource[];
  masked(): MaskedContext;
  /** A scope may be named by the end of its path, such as `prod` for `clusters/prod`, if only one ends so. */
  scopeNamed(name: string): string;
  /** One scope with the shared files, or everything without a scope. */
  repository(scope: string | undefined): Repository;
  /** Does some work on the context once for each key. It has a budget of its own, as no one request asked for it. */
  once<Value>(key: string, work: (budget: Budget) => Value): Value;
}

function refuseUnreadable({ files }: Repository): void {
  const [, fault] = files.flatMap(({ findings }) => findings).find(([{ severity }]) => severity === 'error') ?? [];
  if (!fault) return;
  const detail = `The site context does not parse: ${placeOf(fault)}: ${fault.message}`;
  throw new Problem('misconfigured', detail, [{ detail: fault.message, location: fault.location }]);
}

function findScope(name: string, known: readonly string[]): string {
  const [scope, ...others] = known.includes(name) ? [name] : known.filter((each) => each.endsWith(`/${name}`));
  if (scope && others.length === 0) return scope;
  if (scope) throw invalidOption(`Several scopes end in ${quote(name)}. Name ${listOf([scope, ...others], 'or')}.`);
  const all = known.length > 0 ? `Its scopes are ${listOf(known)}.` : 'It has none: see LOTSE_CONTEXT_SCOPES.';
  const names = known.flatMap((each) => [each, each.slice(each.lastIndexOf('/') + 1)]);
  throw invalidOption(`The site context has no scope ${quote(name)}. ${didYouMean(name, names) ?? all}`);
}

function asMisconfigured<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    if (error.code !== 'limit-exceeded')
      throw new Problem('misconfigured', `In the site context: ${error.detail}`, error.errors);
    const cause = error.detail.replace('The request', 'The site context');
    throw new Problem('misconfigured', `${cause} Most limits grow with LOTSE_MAX_BODY_BYTES.`);
  }
}

const sourcesByFile = new WeakMap<ContextFile, TextSource>();

/** A file that an earlier revision had too gets the same source, which is not parsed again. */
function sourceOf(file: ContextFile): TextSource {
  const { name, content } = file;
  const earlier = sourcesByFile.get(file);
  if (earlier?.name === name && earlier.content === content) return earlier;
  const source = { name, content, fromContext: true };
  sourcesByFile.set(file, source);
  return source;
}

/** Throws a `misconfigured` problem, with file and line, when a file does not parse. */
export function loadSite(files: readonly ContextFile[], scopes: readonly string[], maxBodyBytes: number): Site {
  const sorted = files.toSorted((left, right) => compareText(left.name, right.name));
  const sources = sorted.map(sourceOf);
  const done = new Map<string, unknown>();

  function once<Value>(key: string, work: (budget: Budget) => Value): Value {
    return cached(done, key, () => asMisconfigured(() => work(new Budget(limitsFor(maxBodyBytes))))) as Value;
  }

  const configFile = once('config', (budget) => readConfig(sources, budget));
  const whole = once('files', (budget) => {
    const options = {
      ...Object.fromEntries(configFile?.values ?? []),
      ...(scopes.length > 0 && { scopes: [...scopes] }),
    };
    const layout = new Layout(options, budget);
    return withFindings(readRepository(sources, { layout, budget }), unmatchedGlobs(layout, configFile));
  });
  refuseUnreadable(whole);

  function repository(scope: string | undefined): Repository {
    if (scope === undefined) return whole;
    return once(`files of ${scope}`, () => narrowedTo(whole, scope));
  }

  function masked(): MaskedContext {
    return once('masks', (budget) => {
      const manifests = whole.files.flatMap((file) => file.manifests);
      const layers = manifests.flatMap((each) => DOMAINS.flatMap((domain) => domain.valuesLayerOf?.(each) ?? []));
      return maskContext(manifests, layers, budget);
    });
  }

  return {
    revision: hashOf([scopes.join(), ...sorted.flatMap(({ name, content }) => [name, content])]),
    manifests: (scope, isMasked) =>
      once(`manifests of ${JSON.stringify([scope, isMasked])}`, () => {
        const manifests = manifestsOf(repository(scope), scope);
        return manifestSetOf(isMasked ? manifests.flatMap((each) => masked().copies.get(each) ?? []) : manifests);
      }),
    files: (scope) =>
      once(`sources of ${JSON.stringify(scope)}`, () =>
        sourcesOf(whole.files.filter((file) => file.scope === undefined || file.scope === scope)),
      ),
    masked,
    configFile,
    snapshots: snapshotsIn(sorted, [...whole.scopes.keys()]),
    scopeNamed: (name) => findScope(name, [...whole.scopes.keys()]),
    repository,
    once,
  };
}
