// Files of a GitOps repository that are not what the cluster receives.

import type { Budget } from '../../core/budget.js';
import type { Observation } from '../../core/findings.js';
import type { Field, Manifest, TextSource } from '../../core/manifest.js';
import type { Rule } from '../../core/rule.js';
import type { Location } from '../../core/wire.js';
import { childOf, isObject } from '../../kube/json.js';
import {
  type Contents,
  findTemplateAction,
  locateIn,
  manifestsIn,
  type Parsed,
  parseSource,
  sourceText,
} from '../../manifests/index.js';
import { OWN_KINDS } from '../domains.js';
import { repositoryRules } from '../rules.js';
import { normalPath, segmentsOf } from './globs.js';

export type FileFinding = [Rule, Observation];

const REASONS = {
  patch: {
    message: 'The file is a kustomize patch, and so only part of a manifest.',
    hint: 'To see its effect, run the command with the option render.',
  },
  encrypted: {
    message: 'The file is encrypted with SOPS.',
    hint: 'Check the output of "sops --decrypt" where the key is at hand.',
  },
  noManifest: {
    message: 'The file holds no manifest.',
    hint: 'If it configures Helm or kustomize, check the output of "helm template" or "kustomize build".',
  },
};

const NOTHING: Contents = { manifests: [], nonManifests: [] };

export function startOf({ name }: TextSource): Location | undefined {
  return locateIn('', name)(0, 0);
}

function skipped(reason: keyof typeof REASONS, source: TextSource): FileFinding {
  return [repositoryRules['file-skipped'], { ...REASONS[reason], location: startOf(source) }];
}

function isEncrypted(document: Field): boolean {
  return isObject(document.at('sops').value) && JSON.stringify(document.value).includes('ENC[');
}

/** kustomize passes encrypted objects on as they are. */
export function withoutEncrypted(built: readonly Field[]): [readable: Field[], notes: FileFinding[]] {
  const notes = built
    .filter(isEncrypted)
    .map((at): FileFinding => [repositoryRules['file-skipped'], { ...REASONS.encrypted, at }]);
  return [built.filter((document) => !isEncrypted(document)), notes];
}

/** Helm's built-in objects, and the functions that it adds to Go's templates. Other tools have `{{ }}` too. */
const HELM_SYNTAX =
  /\{\{[^{}]{0,200}?(?:(?<![\w)])\.(?:Values|Release|Chart|Capabilities|Template|Files|Subcharts)\b|(?<![\w.])(?:(?:include|template|define|required) +"|(?:tpl|toYaml|nindent)\b))/;

const KIND_LINE = /\bkind"?:[ \t]*["']?(\w+)/g;

/** Other projects have a Subscription too, so a kind is ours unless the file spells out only other groups. */
function ownKindIn(text: string): string | undefined {
  const named = new Set(Array.from(text.matchAll(KIND_LINE), ([, kind]) => kind));
  const isGroupOpen = !text.includes('apiVersion') || /apiVersion:[ \t]*["']?\{\{/.test(text);
  return OWN_KINDS.find(({ kind, group }) => named.has(kind) && (isGroupOpen || text.includes(group)))?.kind;
}

/** Helm renders a chart's templates also inside their strings, where `{{ }}` is plain text anywhere else. */
function skippedTemplate(source: TextSource, text: string, parsed: Parsed, inChart: boolean): FileFinding | undefined {
  const outsideStrings =
    parsed.faults.length > 0 && (inChart || HELM_SYNTAX.test(text)) ? findTemplateAction(text) : undefined;
  const action = outsideStrings ?? (inChart ? text.indexOf('{{') : -1);
  if (action === -1) return undefined;
  const kind = ownKindIn(text);
  const observation = {
    message: `The file is an unrendered template${kind === undefined ? '' : ` of a ${kind}, which was not checked`}.`,
    hint: 'Check the output of "helm template" instead.',
    location: locateIn(text, source.name)(action, action + 2),
  };
  return [repositoryRules[kind === undefined ? 'file-skipped' : 'file-not-rendered'], observation];
}

interface Tooling {
  readonly patches: ReadonlySet<TextSource | undefined>;
  readonly chartFolders: ReadonlySet<string>;
}

export function chartFoldersOf(sources: readonly TextSource[]): Set<string> {
  const charts = sources.filter(({ name = '' }) => segmentsOf(name).at(-1) === 'Chart.yaml');
  return new Set(charts.map(({ name }) => normalPath(`${name}/..`)));
}

/** What `helm package` writes. */
function isChartArchive(name: string): boolean {
  return name.endsWith('.tgz') && /-v?\d+\.\d/.test(name.slice(-256));
}

const CHART_ENTRY = /^(?:Chart\.(?:yaml|lock)|requirements\.yaml|values\.(?:yaml|schema\.json)|templates)$/;

/** A chart's own file, as opposed to a manifest that lies beside it. */
export function isChartFile(name: string, chartFolders: ReadonlySet<string>): boolean {
  const segments = chartFolders.size > 0 ? segmentsOf(name) : [];
  const isEntry = (segment: string, index: number): boolean =>
    CHART_ENTRY.test(segment) && chartFolders.has(segments.slice(0, index).join('/'));
  return isChartArchive(name) || segments.some(isEntry);
}

export function isChartTemplate(name: string, chartFolders: ReadonlySet<string>): boolean {
  const segments = segmentsOf(name);
  return segments.some(
    (segment, index) => segment === 'templates' && chartFolders.has(segments.slice(0, index).join('/')),
  );
}

/** Values files have a `kind` at times, and `Chart.yaml` has an `apiVersion`. Neither has both, nor `metadata`. */
function holdsManifests({ manifests, nonManifests }: Contents): boolean {
  const isMeant = ({ kind, value }: Manifest): boolean =>
    'apiVersion' in value || 'metadata' in value || ('spec' in value && OWN_KINDS.some((own) => own.kind === kind));
  const lacksOnlyKind = ({ value }: Field): boolean =>
    typeof childOf(value, 'apiVersion') === 'string' && !!childOf(value, 'metadata');
  return manifests.some(isMeant) || nonManifests.some(lacksOnlyKind);
}

export function readFile(source: TextSource, tooling: Tooling, budget: Budget): Contents & { findings: FileFinding[] } {
  if (isChartArchive(source.name ?? '')) return { ...NOTHING, findings: [] };
  if (tooling.patches.has(source)) return { ...NOTHING, findings: [skipped('patch', source)] };
  const parsed = parseSource(source, budget);
  const inChart = isChartTemplate(source.name ?? '', tooling.chartFolders);
  const text = inChart || parsed.faults.length > 0 ? sourceText(source) : undefined;
  const template = typeof text === 'string' ? skippedTemplate(source, text, parsed, inChart) : undefined;
  if (template) return { ...NOTHING, findings: [template] };

  const findings = parsed.faults.map((fault): FileFinding => [repositoryRules['yaml-syntax'], fault]);
  const readable = parsed.documents.filter((document) => !isEncrypted(document));
  const contents = manifestsIn(readable, budget);
  const isUseful = holdsManifests(contents);
  if (readable.length < parsed.documents.length) findings.push(skipped('encrypted', source));
  else if (!isUseful && parsed.faults.length === 0) findings.push(skipped('noManifest', source));
  return { ...(isUseful ? contents : NOTHING), findings };
}
