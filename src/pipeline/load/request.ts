import { Budget } from '../../core/budget.js';
import { Findings } from '../../core/findings.js';
import { DEFAULT_MAX_BODY_BYTES, limitsFor } from '../../core/limits.js';
import type { Field, Source, TextSource } from '../../core/manifest.js';
import type { Operation } from '../../core/operation.js';
import type { Format } from '../../report/index.js';
import { type Config, readConfig } from './config.js';
import { attachmentsIn, filesIn, findEnvelope, manifestSourcesIn } from './envelope.js';
import { reasonsForStaleness } from './freshness.js';
import type { Workspace } from './kustomize/render.js';
import {
  findOption,
  invalidOption,
  type OptionTexts,
  validateOptions,
  valueOfField,
  valuesOfTexts,
} from './option-values.js';
import {
  type CommonOptions,
  commonOptionsSchema,
  holdsFiles,
  type OptionInfo,
  optionsOf,
  singularName,
} from './options.js';
import type { Site } from './site.js';

/** One part of a form, or one path on a command line. */
export interface Part {
  /** The name of a file option, such as `previous` or `chartDefaults.web`. Any other name means manifests. */
  readonly name: string;
  readonly source: Source;
}

/** A request as any transport hands it over. Where options clash, the later kind in this list wins. */
export interface Submission {
  readonly query?: OptionTexts;
  readonly fields?: OptionTexts;
  readonly parts?: readonly Part[];
  /** Manifests, or an envelope. */
  readonly body?: TextSource;
}

/** What an answer depends on besides the request. */
export interface PipelineConfig {
  readonly site?: Site;
  /** The other limits scale with it. */
  readonly maxBodyBytes?: number;
  readonly alwaysRedact?: boolean;
  /** Why `site` is not what its folder holds now. */
  readonly reloadError?: string;
  readonly maxSnapshotAgeMs?: number;
  /** Used when the request names no `format`. */
  readonly defaultFormat?: Format;
  readonly workspace?: Workspace;
  /** The files are some of a repository's, and the `.lotse.yaml` among them speaks of all. */
  readonly isPartOfRepository?: boolean;
  /** The API server has taken the manifests already, so only the domains can still object. */
  readonly isAdmitted?: boolean;
  /** The annotation `lotse/ignore` drops only warnings and notes. */
  readonly annotationsKeepErrors?: boolean;
}

/** A submission sorted into texts and valid options. No manifest has been read yet. */
export interface ParsedRequest {
  readonly operation: Operation;
  readonly sources: readonly Source[];
  /** The contents of the file options, by part name. */
  readonly attachments: ReadonlyMap<string, readonly Source[]>;
  readonly options: Record<string, unknown>;
  readonly common: CommonOptions;
  readonly format: Format;
  /** Undefined when neither the caller, the format nor the server decides. */
  readonly redact: boolean | undefined;
  readonly site: Site | undefined;
  /** Why the site context may no longer show the cluster. */
  readonly staleness: readonly string[];
  /** The `.lotse.yaml` that filled in the options. */
  readonly configFile: Config | undefined;
  readonly workspace: Workspace | undefined;
  readonly isPartOfRepository: boolean;
  readonly isAdmitted: boolean;
  readonly budget: Budget;
  /** The findings of the report. */
  readonly findings: Findings;
}

interface Collected {
  sources: Source[];
  attachments: Map<string, Source[]>;
  values: Map<string, unknown>;
}

/** The attachment that a part of this name belongs to, if it fills a file option. */
export function attachmentOf(partName: string, operation: Operation): string | undefined {
  const [name = '', ...rest] = partName.split('.');
  const option = [...optionsOf(operation).values()].find((each) => each.name === name || singularName(each) === name);
  if (!option || !holdsFiles(option)) return undefined;
  if (option.form === 'manifests') return rest.length === 0 ? name : undefined;
  if (rest.length > 0) return [option.name, ...rest].join('.');
  throw invalidOption(`A file for ${name} must say what it is for: call its part ${name}.<name>.`);
}

function collectParts(parts: readonly Part[], operation: Operation, collected: Collected): void {
  for (const part of parts) {
    const name = attachmentOf(part.name, operation);
    const sources = name === undefined ? collected.sources : (collected.attachments.get(name) ?? []);
    sources.push(part.source);
    if (name !== undefined) collected.attachments.set(name, sources);
  }
}

function collectOption(option: OptionInfo, field: Field, collected: Collected, budget: Budget): void {
  if (field.value === null) return;
  if (holdsFiles(option)) {
    for (const [name, sources] of attachmentsIn(field, option)) collected.attachments.set(name, sources);
    return;
  }
  collected.values.set(option.name, valueOfField(option, field, budget));
}

function collectEnvelope(envelope: Field, operation: Operation, collected: Collected, budget: Budget): void {
  for (const [key, field] of envelope.entries()) {
    if (key !== 'manifests' && key !== 'files') {
      collectOption(findOption(key, optionsOf(operation), field), field, collected, budget);
    } else if (field.value !== null) {
      collected.sources = collected.sources.concat(key === 'files' ? filesIn(field) : manifestSourcesIn(field));
    }
  }
}

/** In an envelope, `filename` names the texts that have no name. */
function withFileName(source: Source, name: string | undefined): Source {
  return name === undefined || 'field' in source || source.name !== undefined ? source : { ...source, name };
}

function chooseSite({ context, scope }: CommonOptions, { site }: PipelineConfig): Site | undefined {
  const chosen = context === false ? undefined : site;
  if (!chosen && scope !== undefined) throw invalidOption('The option scope needs a site context, and none is in use.');
  return chosen;
}

export function readRequest(operation: Operation, submission: Submission, config: PipelineConfig): ParsedRequest {
  const budget = new Budget(limitsFor(config.maxBodyBytes ?? DEFAULT_MAX_BODY_BYTES));
  const options = optionsOf(operation);
  const values = new Map([
    ...valuesOfTexts(submission.query ?? [], options, budget),
    ...valuesOfTexts(submission.fields ?? [], options, budget),
  ]);
  const collected: Collected = { sources: [], attachments: new Map(), values };
  collectParts(submission.parts ?? [], operation, collected);

  const filename = values.get('filename');
  const body = submission.body && { name: typeof filename === 'string' ? filename : undefined, ...submission.body };
  const envelope = body && findEnvelope(body, options, budget);
  if (envelope) collectEnvelope(envelope, operation, collected, budget);
  else if (body) collected.sources.push(body);

  const ownConfig = operation.loads === 'repository' ? readConfig(collected.sources, budget) : undefined;
  const configFile = operation.loads === 'context' ? config.site?.configFile : ownConfig;
  for (const [name, value] of configFile?.values ?? []) {
    if (!values.has(name)) values.set(name, value);
  }

  const common = validateOptions(commonOptionsSchema, values, envelope);
  const ownOptions = validateOptions(operation.options, values, envelope);
  const format = common.format ?? config.defaultFormat ?? 'json';
  const site = chooseSite(common, config);
  const scope = common.scope === undefined ? undefined : site?.scopeNamed(common.scope);
  const isUsed = (each: string): boolean => each === scope || (scope === undefined && operation.loads === 'context');
  if (format === 'raw' && !operation.raw && !operation.rawOfAll)
    throw invalidOption(`${operation.path} has no raw format.`);
  return {
    operation,
    sources: collected.sources.map((source) => withFileName(source, common.filename)),
    attachments: collected.attachments,
    options: ownOptions,
    common: { ...common, scope },
    format,
    redact: config.alwaysRedact || (common.redact ?? (format === 'text' || format === 'markdown' || undefined)),
    site,
    staleness: site ? reasonsForStaleness(site, config, isUsed) : [],
    configFile,
    workspace: config.workspace,
    isPartOfRepository: !!config.isPartOfRepository,
    isAdmitted: !!config.isAdmitted,
    budget,
    findings: new Findings(new Set(common.ignore), config.annotationsKeepErrors),
  };
}
