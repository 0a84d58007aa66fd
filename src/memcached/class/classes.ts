import { discardFindings } from '../../core/findings.js';
import type { Field, Manifest } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import type { Input } from '../../core/operation.js';
import { Problem } from '../../core/problem.js';
import { clip, listOf, quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import { nameFix } from '../../manifests/index.js';
import { memcachedRules } from '../rules.js';
import { DEFAULT_CLASS_NAME, MEMCACHED_CLASS } from '../values.js';
import { builtInClass, noteMissingSafetyRules } from './built-in.js';
import { type ClassReading, readClass } from './read.js';
import type { MemcachedClass } from './schema.js';

const MAX_QUOTED_ERROR = 300;

/** The classes that one request knows. Those that it sent are judged at once; the others are read when needed. */
export class Classes {
  /** In input order, with the built-in class last. */
  readonly names: readonly string[];

  private readonly manifests: ReadonlyMap<string, Manifest>;
  private readonly readings = new Map<Manifest | undefined, ClassReading>();
  private readonly hints = new Map<string, string>();
  private hasNotedBuiltIn = false;

  constructor(private readonly input: Input) {
    const named = input.known.latest(MEMCACHED_CLASS).filter(({ name }) => name !== '');
    input.budget.charge(named.length);
    this.manifests = new Map(named.map((manifest) => [manifest.name, manifest]));
    this.names = [...new Set([...this.manifests.keys(), DEFAULT_CLASS_NAME])];
    for (const manifest of input.manifests.ofKind(MEMCACHED_CLASS)) {
      const reading = readClass(manifest, input);
      if (reading.found) noteMissingSafetyRules(reading.found, manifest.root.at('spec'), input);
      this.readings.set(manifest, reading);
    }
  }

  /** Undefined when no class has that name. */
  read(name: string): ClassReading | undefined {
    const manifest = this.manifests.get(name);
    if (!manifest && name !== DEFAULT_CLASS_NAME) return undefined;
    const { budget } = this.input;
    return cached(this.readings, manifest, () =>
      manifest ? readClass(manifest, { budget, findings: discardFindings }) : { found: builtInClass(budget) },
    );
  }

  /** Gives the class, or reports why there is none to use. `at` is where it is named. */
  resolve(name: string, at?: Field): ClassReading {
    const { findings } = this.input;
    const reading = this.read(name);
    if (reading?.found) {
      if (!this.manifests.has(name)) this.noteBuiltIn(at);
      return reading;
    }
    if (reading) {
      const message = `Class ${quote(name)} has errors, so nothing is deployed under it.`;
      const hint = `Fix the class. Its first error: ${clip(reading.error, MAX_QUOTED_ERROR)}`;
      findings.add(memcachedRules['memcached-class-broken'], { message, hint, at });
      return { error: message };
    }
    const message = `Class ${quote(name)} is not known. The cluster deploys nothing until it exists.`;
    findings.add(memcachedRules['memcached-class-not-found'], {
      message,
      hint: this.hintFor(name),
      at,
      fix: () => at && nameFix(at, this.names, this.input.budget),
    });
    return { error: message };
  }

  /** Refuses an option that names no class. */
  requireKnown(name: string): void {
    if (this.read(name)) return;
    throw new Problem(
      'invalid-option',
      `The option class names ${quote(name)}, which is not known. ${this.hintFor(name)}`,
    );
  }

  /** The classes with no errors. */
  *usable(): Generator<MemcachedClass> {
    for (const name of this.names) {
      this.input.budget.charge(1);
      const found = this.read(name)?.found;
      if (found) yield found;
    }
  }

  private hintFor(name: string): string {
    const hint =
      this.hints.get(name) ??
      didYouMean(name, this.names, this.input.budget) ??
      `Send the class too, or use a known one: ${listOf(this.names, 'or')}.`;
    this.hints.set(name, hint);
    return hint;
  }

  private noteBuiltIn(at: Field | undefined): void {
    if (this.hasNotedBuiltIn) return;
    this.hasNotedBuiltIn = true;
    const message = 'No class "default" was sent, so the one that the module installs was used.';
    this.input.findings.add(memcachedRules['memcached-built-in-class'], { message, at });
  }
}
