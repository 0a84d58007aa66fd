// A Helm chart, as far as it bears on values. Its templates are never read.
import { z } from 'zod';
import type { Budget } from '../../core/budget.js';
import { groupBy } from '../../core/grouping.js';
import type { TextSource } from '../../core/manifest.js';
import { quote } from '../../core/words.js';
import { isObject, type Json, type JsonObject } from '../../kube/json.js';
import { dottedPath, parseSource } from '../../manifests/index.js';
import { ChartFault, unpack } from './archive.js';

/** Helm reads `version: 1.0` as text too. */
const text = z.union([z.string(), z.number().transform(String)]);

const dependencySchema = z.object({
  name: text,
  version: text.nullish(),
  alias: text.nullish(),
  condition: text.nullish(),
  tags: z.array(text).nullish(),
  'import-values': z.array(z.union([z.string(), z.object({ child: text, parent: text })])).nullish(),
});
export type Dependency = z.infer<typeof dependencySchema>;

export interface Chart {
  readonly name: string;
  readonly version: string;
  readonly values: JsonObject;
  /** `values.schema.json`. Null when it does not parse. */
  readonly schema?: Json;
  /** Undefined when `Chart.yaml` has no such list. Helm then looks at no condition or alias further down either. */
  readonly dependencies?: readonly Dependency[];
  readonly subcharts: readonly Chart[];
}

/** Each with its path within the chart. */
export type ChartFiles = readonly (readonly [path: string, source: TextSource])[];

const MAX_NESTING = 10;
const STEPS_PER_CHART = 200;
const BEARS_ON_VALUES = /(?:^|\/)(?:Chart\.yaml|requirements\.yaml|values\.yaml|values\.schema\.json|[^/]*\.tgz)$/;

function readMap(source: TextSource | undefined, budget: Budget): JsonObject {
  if (!source) return {};
  const { documents, faults } = parseSource(source, budget);
  const [fault] = faults;
  const place = `${quote(source.name ?? '')}${fault?.location ? `, line ${fault.location.line},` : ''}`;
  if (fault) throw new ChartFault(`${place} does not parse. ${fault.message.replace(/\.$/, '')}`);
  const value = documents[0]?.value ?? {};
  if (!isObject(value)) throw new ChartFault(`${place} must hold a map`);
  return value;
}

export function readChartYaml(source: TextSource, budget: Budget): Pick<Chart, 'name' | 'version'> {
  const { name, version } = readMap(source, budget);
  if (typeof name !== 'string' || name === '') throw new ChartFault(`${quote(source.name ?? '')} has no name`);
  return { name, version: text.safeParse(version).data ?? '' };
}

function readDependencies(source: TextSource, budget: Budget): Dependency[] | undefined {
  const { dependencies } = readMap(source, budget);
  if (dependencies === undefined || dependencies === null) return undefined;
  // One at a time, since zod would collect the faults of all.
  return [dependencies].flat().map((dependency, index) => {
    budget.charge(STEPS_PER_CHART);
    const { data, error } = dependencySchema.safeParse(dependency);
    if (data) return data;
    const path = dottedPath(['dependencies', index, ...(error.issues[0]?.path.slice(0, 1).map(String) ?? [])]);
    throw new ChartFault(`${quote(source.name ?? '')} has a wrong ${path}`);
  });
}

export function isArchive({ name = '', content }: TextSource): boolean {
  return /\.(?:tgz|tar\.gz)$/.test(name) || (typeof content !== 'string' && content[0] === 0x1f);
}

export function filesOfArchive({ name = 'the archive', content }: TextSource, budget: Budget): ChartFiles {
  if (typeof content === 'string')
    throw new ChartFault(`${quote(name)} came as text. Send it as a file part of a form`);
  try {
    const files = unpack(content, (path) => BEARS_ON_VALUES.test(path), budget);
    return [...files].map(([path, bytes]) => [path, { name: `${name}/${path}`, content: bytes }]);
  } catch (error) {
    throw error instanceof ChartFault ? new ChartFault(`${quote(name)} ${error.message}`) : error;
  }
}

/** Helm passes over what starts with `_` or `.` in the folder `charts`. */
function subchartFiles(files: ChartFiles, budget: Budget): ChartFiles[] {
  const groups = groupBy(files, ([path]) => [/^charts\/([^/_.][^/]*(?:\/|\.tgz$))/.exec(path)?.[1]]);
  return [...groups].map(([entry, members]) => {
    const archive = entry.endsWith('/') ? undefined : members[0]?.[1];
    if (archive) return filesOfArchive(archive, budget);
    return members.map(([path, source]) => [path.slice('charts/'.length + entry.length), source]);
  });
}

/** Throws a `ChartFault`. */
export function readChart(files: ChartFiles, budget: Budget, nesting = 0): Chart {
  if (nesting > MAX_NESTING) throw new ChartFault(`its subcharts are nested more than ${MAX_NESTING} deep`);
  budget.charge(STEPS_PER_CHART + files.length);
  const byPath = new Map(files);
  const [metadata, schemaFile] = [byPath.get('Chart.yaml'), byPath.get('values.schema.json')];
  if (!metadata) throw new ChartFault(`${nesting > 0 ? 'one of its subcharts' : 'it'} has no Chart.yaml`);
  return {
    ...readChartYaml(metadata, budget),
    values: readMap(byPath.get('values.yaml'), budget),
    schema: schemaFile && (parseSource(schemaFile, budget).documents[0]?.value ?? null),
    dependencies: readDependencies(byPath.get('requirements.yaml') ?? metadata, budget),
    subcharts: subchartFiles(files, budget).map((each) => readChart(each, budget, nesting + 1)),
  };
}
