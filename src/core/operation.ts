import type { z } from 'zod';
import type { JsonObject } from '../kube/json.js';
import type { PatchOperation } from '../kube/json-patch.js';
import type { SchemaCatalog } from '../kube/schema/catalog.js';
import type { Budget } from './budget.js';
import type { FindingSink } from './findings.js';
import type { Field, Kind, Manifest, ManifestSet, Source, TextSource } from './manifest.js';
import type { Rule } from './rule.js';
import type { Block } from './view.js';
import type { Finding, ValueChanges } from './wire.js';

/** Where work is charged and findings go. */
export interface RequestState {
  readonly budget: Budget;
  readonly findings: FindingSink;
}

/** For a domain that masks the request's own values too. The site context comes masked already. */
export interface Masking {
  /** The option `redact`, after the format's default and the server's settings. Undefined when nothing decides. */
  readonly redact: boolean | undefined;
  /** Equal for equal credentials. */
  maskOf(credential: string | number): string;
}

export interface Input extends RequestState {
  /** What the request sent. Results and findings cover these, and what they touch. */
  readonly manifests: ManifestSet;
  /** The site context without what the request replaces or deletes, then `manifests`: for references. */
  readonly known: ManifestSet;
  /** The whole site context, for a look at what the request replaces. */
  readonly context: ManifestSet | undefined;
  /** The manifests as they were, when the caller sent them. */
  readonly previous: ManifestSet | undefined;
  readonly masking: Masking;
  /** The contents of the file options, by part name: `previous`, `client`, `chartDefaults.web`. */
  readonly attachments: ReadonlyMap<string, readonly Source[]>;
  /** The files among which charts may be: the request's, then the site context's. Those are not masked. */
  readonly files: readonly TextSource[];
}

export interface OperationInput extends Input {
  /** The request's manifests as they arrived. */
  readonly sources: readonly Source[];
  /** For an operation with `fixes`. */
  readonly fixedFiles?: readonly FixedFile[];
}

/** A source whose findings were fixed. The texts keep its byte order mark. */
export interface FixedFile {
  readonly source: TextSource;
  readonly before: string;
  readonly after: string;
  readonly fixed: { rule: string; title: string }[];
}

/** The bare product of a route, for a pipe. Nothing to apply is a null, or an empty stream. */
export type RawProduct =
  | { format: 'json' | 'yaml'; value: unknown }
  | { format: 'yaml-stream'; value: unknown[] }
  | { format: 'diff'; value: string };

/** Paths are relative to `examples/`, and a folder stands for all of its files. */
export interface Example {
  readonly files: readonly string[];
  readonly previous?: readonly string[];
  readonly options?: JsonObject;
}

export interface Operation<
  Id extends string = string,
  Options extends z.ZodObject = z.ZodObject,
  Result extends z.ZodType = z.ZodType,
> {
  /** The OpenAPI `operationId`, and the name in the library's `run`. */
  readonly id: Id;
  /** The subcommand is the path after `/v1/`, with spaces for slashes. */
  readonly path: `/v1/${string}`;
  readonly summary: string;
  readonly description: string;
  /** The route's own options, each with a description. Those of every route are added to them. */
  readonly options: Options;
  readonly result: Result;
  readonly example: Example;
  /** Without a manifest of one of these kinds there is nothing to do. Empty for a route that needs no body. */
  readonly needs: readonly Kind[];
  /** Further kinds that it reads. */
  readonly uses?: readonly Kind[];
  /** The option that can name something in the site context, in place of a body. */
  readonly selector?: string;
  /** The site context is masked in every format unless the caller says no, and not only in those for people. */
  readonly masksByDefault?: boolean;
  /**
   * Without it, the request is one list of manifests, and a syntax error ends it.
   * - `texts`: the request's texts are data, which the operation wraps in manifests of its own.
   * - `repository`: the request is files, with scopes and skipping, and every domain checks them.
   * - `context`: the site context is that repository.
   */
  readonly loads?: 'texts' | 'repository' | 'context';
  /** The fixes of a repository's findings are applied, and the report is that of the repaired files. */
  readonly fixes?: boolean;
  /**
   * Pure. Results are charged to the reply as they come, so a generator stops at the limit.
   * Without it, the results are the verdicts on the manifests.
   */
  run?(input: OperationInput, options: z.output<Options>): Iterable<z.output<Result>>;
  /** All results at once, so that many of them can share one table. */
  view(results: z.output<Result>[]): Block[];
  /** Gets the only result. It throws a `no-single-result` problem when that must not be used alone. */
  raw?(result: z.output<Result>): RawProduct;
  /** In place of `raw`, for a product that holds any number of results. */
  rawOfAll?(results: z.output<Result>[]): RawProduct;
  /** A sentence for the problem `limit-exceeded`, where usual input can be too large. */
  readonly whenTooLarge?: string;
  /** `raw` is a remedy, so it is given for a report that is not ok too. */
  readonly rawDespiteErrors?: boolean;
}

/** Infers the types of `run`, `view` and `raw` from the two schemas. */
export function defineOperation<const Id extends string, Options extends z.ZodObject, Result extends z.ZodType>(
  operation: Operation<Id, Options, Result>,
): Operation<Id, Options, Result> {
  return operation;
}

/** What a domain's check says of a manifest that it judged. Errors are told as findings on the manifest. */
export interface CheckedManifest {
  readonly manifest: Manifest;
  /** The cluster accepts it and waits for something else. */
  readonly pending?: boolean;
  /** The manifests that a Secret installs in another cluster. Each cluster's are checked together, apart from the rest. */
  readonly embedded?: { readonly cluster: string; readonly manifests: readonly Manifest[] };
}

/** A map of Helm values, or its YAML text. The layers of one service are laid over each other. */
export interface ValuesLayer {
  readonly service: string;
  readonly field: Field;
}

/** What the mutating webhook does to an object. */
export interface Mutation {
  readonly patch: readonly PatchOperation[];
  readonly warnings: readonly string[];
}

/** All that the pipeline knows of a domain. */
export interface Domain {
  /** The kinds that its check reads. */
  readonly kinds: readonly Kind[];
  readonly rules: Readonly<Record<string, Rule>>;
  readonly operations: readonly Operation[];
  /** Its share of `/v1/check`: every rule that needs no options. It may name a manifest more than once. */
  check(input: Input): Iterable<CheckedManifest>;
  /** With `previous`: what the change does to each service's merged values. */
  valueChanges?(input: Input): Iterable<ValueChanges>;
  /** For masking: one layer may name a password, and another hold its value. */
  valuesLayerOf?(manifest: Manifest): ValuesLayer | undefined;
  /**
   * For a manifest that a controller rewrites on its way to the API server: the object that arrives there. Its unknown
   * fields are only warned of. Text tells why the manifest never arrives.
   */
  submits?(manifest: Manifest, schemas: SchemaCatalog, budget: Budget): JsonObject | string | undefined;
  /** For the mutating webhook: the patches for the objects in `manifests`. */
  mutate?(input: Input): Mutation[];
  /** For the validating webhook: an error that must not deny a change of this object. */
  onlyWarns?(error: Finding, object: Manifest, isByController: boolean): boolean;
}
