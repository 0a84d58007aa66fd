// What a policy or a script is written from. All of its text has passed Kubernetes' grammars, so none needs escaping.
import type { JsonObject } from '../../kube/json.js';
import type { Group } from './groups.js';

/** The names of an operator's CSVs, whatever their version, in each language that an engine needs. */
export interface CsvNames {
  /** It has no backslash, so it needs no escaping inside quotes, and means the same to RE2 and `grep -E`. */
  readonly regex: string;
  /** For a shell's `case`. */
  readonly globs: readonly string[];
  /** Wider than the others, since `*` is all that they have. */
  readonly wildcards: readonly string[];
}

/** `*` becomes any text. */
export function regexOf(pattern: string): string {
  return pattern.replaceAll('.', '[.]').replaceAll('*', '.*');
}

function dotted(operator: string): CsvNames {
  return {
    regex: `^${regexOf(operator)}[.]v?[0-9]`,
    globs: [`${operator}.v[0-9]*`, `${operator}.[0-9]*`],
    wildcards: [`${operator}.*`],
  };
}

/** After a dash, only "1.2" tells a version from the rest of a longer name, such as "demo-2.v1.0.0". */
function dashed(prefix: string): CsvNames {
  return {
    regex: `^${regexOf(prefix)}[0-9]{1,4}[.][0-9]`,
    globs: [1, 2, 3, 4].map((digits) => `${prefix}${'[0-9]'.repeat(digits)}.[0-9]*`),
    wildcards: [`${prefix}*`],
  };
}

function formOf(name: string, operator: string): CsvNames {
  const version = name.slice(operator.length);
  if (/^\.v?\d/.test(version)) return dotted(operator);
  const [, dash] = /^(-v?)\d{1,4}\.\d/.exec(version) ?? [];
  return dash ? dashed(operator + dash) : { regex: `^${regexOf(name)}$`, globs: [name], wildcards: [name] };
}

/** "demo.v1.2.3" is the usual form, so it is always among them. */
export function csvNamesOf(operator: string, names: readonly string[]): CsvNames {
  const seen = [dotted(operator), ...names.map((name) => formOf(name, operator))];
  const forms = [...new Map(seen.map((form) => [form.regex, form])).values()];
  return {
    regex: forms.map(({ regex }) => regex).join('|'),
    globs: forms.flatMap(({ globs }) => globs),
    wildcards: forms.flatMap(({ wildcards }) => wildcards),
  };
}

const HASH_LENGTH = 7;

export interface Target {
  readonly operator: string;
  readonly namespace: string;
  /** A ClusterExtension has no CSV, so its Deployments are changed instead. */
  readonly isExtension: boolean;
  readonly csvNames: CsvNames;
  readonly groups: readonly Group[];
}

/** The three marks of a CSV that OLM copied from another namespace. */
export const COPY_LABEL = 'olm.copiedFrom';
export const COPY_REASON = 'Copied';
export const HOME_ANNOTATION = 'olm.operatorNamespace';

/** A name that is cut ends in a hash of the whole, so that two long names stay apart. */
export function shortened(name: string, maxLength: number): string {
  if (name.length <= maxLength) return name;
  const hash = [...name].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0);
  const start = name.slice(0, maxLength - HASH_LENGTH - 1).replace(/[-.]+$/, '');
  return `${start}-${hash.toString(36)}`;
}

export function descriptionOf({ operator, namespace }: Target): string {
  return `Keeps container resources in every version of ${operator} in ${namespace}.`;
}

/** Policies have no namespace, so it is part of their name. Kyverno uses that name as a label's value. */
export function policyNameOf({ operator, namespace, isExtension }: Target): string {
  return shortened(`${operator}${isExtension ? '-extension' : ''}-resources-in-${namespace}`, 63);
}

export function policyMetadata(target: Target, descriptionKey: string): JsonObject {
  return { name: policyNameOf(target), annotations: { [descriptionKey]: descriptionOf(target) } };
}
