// Which chart a service has: the one that an option gives, else the one among the files that its config names.

import type { Budget } from '../../core/budget.js';
import type { Field, Manifest, Source, TextSource } from '../../core/manifest.js';
import { didYouMean } from '../../core/nearest.js';
import type { Input } from '../../core/operation.js';
import { listOf, quote } from '../../core/words.js';
import { cached } from '../../kube/cached.js';
import { parseSource } from '../../manifests/index.js';
import { valuesOf } from '../layer.js';
import type { Services } from '../service.js';
import { readValues } from '../values.js';
import { ChartFault } from './archive.js';
import { type Chart, type ChartFiles, filesOfArchive, isArchive, readChart, readChartYaml } from './chart.js';
import { chartRules } from './rules.js';

export interface ServiceChart extends Chart {
  readonly fromContext?: boolean;
}

/** A `Chart.yaml` or an archive, with the name and version that it has. */
interface Candidate extends Pick<Chart, 'name' | 'version'> {
  readonly source: TextSource;
}

const folderOf = ({ name = '' }: TextSource): string => name.slice(0, name.lastIndexOf('/') + 1);
const isChartYaml = ({ name = '' }: TextSource): boolean => name === 'Chart.yaml' || name.endsWith('/Chart.yaml');

function orFault<Value>(read: () => Value): Value | ChartFault {
  try {
    return read();
  } catch (error) {
    if (error instanceof ChartFault) return error;
    throw error;
  }
}

/** `main` is a `Chart.yaml` among `sources`, or an archive. */
function readChartAt(main: TextSource, sources: readonly TextSource[], budget: Budget): Chart | ChartFault {
  const folder = folderOf(main);
  function filesBeside(): ChartFiles {
    budget.charge(sources.length >> 3);
    const own = sources.filter(({ name, fromContext }) => name?.startsWith(folder) && fromContext === main.fromContext);
    return own.map((source) => [source.name?.slice(folder.length) ?? '', source]);
  }
  return orFault(() => readChart(isChartYaml(main) ? filesBeside() : filesOfArchive(main, budget), budget));
}

function readGivenChart(given: readonly Source[], budget: Budget): Chart | ChartFault {
  const sources = given.flatMap((source) => ('field' in source ? [] : [source]));
  const [outermost] = sources.filter(isChartYaml).sort((left, right) => folderOf(left).length - folderOf(right).length);
  const main = outermost ?? sources.find(isArchive);
  return main ? readChartAt(main, sources, budget) : new ChartFault('it has no Chart.yaml, and is no .tgz archive');
}

/** A subchart is no candidate. An archive goes by its file's name, as `helm package` writes it. */
function candidatesAmong(files: readonly TextSource[], budget: Budget): Candidate[] {
  const chartFolders = new Set(files.filter(isChartYaml).map(folderOf));
  return files.flatMap((source) => {
    const [, name, version] = /([^/]+?)-(v?\d+\.\d+[^/]*)\.tgz$/.exec(source.name?.slice(-256) ?? '') ?? [];
    if (!isChartYaml(source) && !name) return [];
    const parent = folderOf(source).lastIndexOf('charts/');
    if (parent !== -1 && chartFolders.has(folderOf(source).slice(0, parent))) return [];
    const found = name && version ? { name, version } : orFault(() => readChartYaml(source, budget));
    return found instanceof ChartFault ? [] : [{ ...found, source }];
  });
}

function sharedLength(left = '', right = ''): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length += 1;
  return length;
}

/** Of several that fit, the request's beats the context's, and then the one nearest to the config. */
function candidateFor(config: Manifest, { files, budget }: Input): TextSource | undefined {
  const [{ value: name }, { value: version }] = [config.root.at('spec', 'chart'), config.root.at('spec', 'version')];
  if (typeof name !== 'string') return undefined;
  const candidates = budget.once(files, () => ({ all: candidatesAmong(files, budget) })).all;
  budget.charge(candidates.length);
  const bare = (text: unknown): string => String(text).replace(/^v/, '');
  const rank = ({ source }: Candidate): number => (source.fromContext ? -1 : sharedLength(source.name, config.file));
  const fitting = candidates.filter(
    (each) => each.name === name && (!version || !each.version || bare(each.version) === bare(version)),
  );
  return fitting.sort((left, right) => rank(right) - rank(left))[0]?.source;
}

function readChartDefaults(service: string, sources: readonly Source[], input: Input): Chart | undefined {
  const parsed = sources.map((source) => parseSource(source, input.budget));
  const all = { documents: parsed.flatMap((each) => each.documents), faults: parsed.flatMap((each) => each.faults) };
  const reading = readValues(all, `The chart defaults of ${quote(service)}`, input);
  return reading.isReadable ? { name: '', version: '', values: valuesOf(reading), subcharts: [] } : undefined;
}

function usable(chart: Chart | ChartFault, service: string, at: Field | undefined, input: Input): Chart | undefined {
  const isGiven = input.attachments.has(`charts.${service}`);
  const subject = `The chart of ${quote(service)}`;
  if (chart instanceof ChartFault) {
    input.findings.add(chartRules['ssp-chart-unreadable'], {
      message: `${subject} cannot be read: ${chart.message}.`,
      at,
    });
    return undefined;
  }
  const present = new Set(chart.subcharts.map(({ name }) => name));
  const missing = (chart.dependencies ?? []).filter(({ name }) => !present.has(name)).map(({ name }) => quote(name));
  if (missing.length === 0) return chart;
  // Repositories seldom hold a chart's dependencies, so that is no fault of a chart that was only found there.
  input.findings.add(chartRules[isGiven ? 'ssp-chart-unreadable' : 'ssp-chart-incomplete'], {
    message: `${subject} depends on ${listOf(missing)}, which its folder charts/ lacks, so it was not used.`,
    hint: chartRules['ssp-chart-incomplete'].remedy,
    at,
  });
  return undefined;
}

/** Undefined when there is none, or when it cannot be used. A finding then says why. */
export function findChart(service: string, config: Manifest | undefined, input: Input): ServiceChart | undefined {
  const { attachments, files, budget } = input;
  const [given, defaults] = [attachments.get(`charts.${service}`), attachments.get(`chartDefaults.${service}`)];
  const at = config?.root.at('spec', 'chart');
  if (given)
    return usable(
      budget.once(given, () => readGivenChart(given, budget)),
      service,
      at,
      input,
    );
  if (defaults) return readChartDefaults(service, defaults, input);
  const main = config && candidateFor(config, input);
  if (!main) return undefined;
  const read = budget.once(findChart, () => new Map<TextSource, Chart | ChartFault>());
  const found = cached(read, main, () => readChartAt(main, files, budget));
  const chart = usable(found, service, at, input);
  return chart && { ...chart, fromContext: main.fromContext };
}

/** With `onlyMisspelt`, a name that is like none here is taken for a service of another cluster. */
export function reportUnusedCharts(services: Services, input: Input, onlyMisspelt = false): void {
  let names: string[] | undefined;
  for (const part of input.attachments.keys()) {
    const [, option, service = ''] = /^(charts|chartDefaults)\.(.*)$/s.exec(part) ?? [];
    if (!option || services.has(service)) continue;
    names ??= services.allNames();
    const hint = didYouMean(service, names, input.budget);
    if (onlyMisspelt && !hint) continue;
    input.findings.add(chartRules['ssp-chart-defaults-unused'], {
      message: `The option ${option} has values for ${quote(service)}, and there is no such service.`,
      hint,
    });
  }
}
