import { MAX_NAME_LENGTH } from '../../kube/names.js';

const VERSION_SUFFIXES = [/\.v\d.*$/, /(?:-v|\.)\d+\.\d.*$/, /\.\d.*$/];

/** A CSV's name without its version: "demo" for "demo.v1.2.3", "demo.1.2.3" and "demo-v1.2.3". */
export function operatorNameOf(csvName: string, version?: string): string {
  if (csvName.length > MAX_NAME_LENGTH) return csvName;
  if (version && csvName.endsWith(version)) {
    const [, operator] = /^(.+)[.-]v?$/.exec(csvName.slice(0, -version.length)) ?? [];
    if (operator) return operator;
  }
  const suffix = VERSION_SUFFIXES.find((each) => each.test(csvName));
  return suffix ? csvName.replace(suffix, '') : csvName;
}
