// What makes OLM fail a CSV that the API server has stored, apart from its Deployments.

import { groupBy } from '../../core/grouping.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { Input } from '../../core/operation.js';
import { quote } from '../../core/words.js';
import { equalJson, type Json } from '../../kube/json.js';
import { parseVersion } from '../../kube/semver.js';
import { CRD, dottedPath } from '../../manifests/index.js';
import { type Csv, isFromCluster } from '../operators/csv.js';
import { installRules } from './rules.js';
import { webhookFaults } from './webhooks.js';

/** OLM puts the CSV's name into the label `olm.owner`. */
const MAX_CSV_NAME_LENGTH = 63;

/** A field, and the rest of a sentence that starts with its name. */
export type CsvFault = [at: Field, fault: string];

/** OLM is tolerant here: it takes "v1.2" and "01.2.3" too, but no suffix on a short version. */
function isVersion(text: string): boolean {
  const [numbers, suffix = ''] = /^v?\d+(?:\.\d+){0,2}(?=([-+].*)?$)/.exec(text.trim()) ?? [];
  if (numbers === undefined) return false;
  return suffix === '' || (numbers.split('.').length === 3 && parseVersion(`1.0.0${suffix}`) !== undefined);
}

function* fieldFaults({ root, name }: Manifest): Generator<CsvFault> {
  if (name.length > MAX_CSV_NAME_LENGTH) {
    yield [
      root.at('metadata', 'name'),
      `must be at most ${MAX_CSV_NAME_LENGTH} characters, since it goes into a label`,
    ];
  }
  const [version, minimum] = [root.at('spec', 'version'), root.at('spec', 'minKubeVersion')];
  if (typeof version.value === 'string' && !isVersion(version.value)) {
    yield [version, 'must be a version such as 1.2.3. While this CSV exists, OLM stops working in the whole cluster'];
  }
  if (typeof minimum.value === 'string' && !/^(v?\d+\.\d+\.\d+([-+][-+.\da-zA-Z]*)?)?$/.test(minimum.value)) {
    yield [minimum, 'must have three numbers, as in 1.30.0'];
  }
  const strategy = root.at('spec', 'install', 'strategy');
  if (strategy.value !== 'deployment') yield [strategy, 'must be "deployment"'];
}

function* installModeFaults({ root }: Manifest): Generator<CsvFault> {
  const list = root.at('spec', 'installModes');
  const seen = new Set<Json | undefined>();
  for (const type of list.items().map((mode) => mode.at('type'))) {
    if (seen.has(type.value)) yield [type, 'must not repeat an install mode'];
    seen.add(type.value);
  }
  if (seen.size > 0 && list.items().every((mode) => !mode.at('supported').value))
    yield [list, 'must support at least one mode'];
}

/** OLM writes both to one Deployment in turn, and never finds it finished. Equal entries do no harm. */
function* repeatedDeployments({ deployments }: Csv): Generator<CsvFault> {
  for (const [first, ...others] of groupBy(deployments, ({ name }) => [name]).values()) {
    for (const { field } of others) {
      if (!equalJson(field.at('spec').value, first.field.at('spec').value)) {
        yield [field.at('name'), 'must differ from that of the other deployments'];
      }
    }
  }
}

function servedVersions({ root }: Manifest): (Json | undefined)[] {
  const served = root
    .at('spec', 'versions')
    .items()
    .filter((each) => each.at('served').value === true);
  return [root.at('spec', 'version').value, ...served.map((each) => each.at('name').value)];
}

/** A bundle brings its own CRDs, so those of the site context say nothing about it. */
function crdChecker({ manifests, known, budget }: Input): (csv: Manifest) => Generator<CsvFault> {
  const byName = groupBy(known.ofKind(CRD), ({ name }) => [name]);
  const sent = new Set(manifests.ofKind(CRD));
  return function* (csv) {
    for (const entry of ['owned', 'required'].flatMap((key) =>
      csv.root.at('spec', 'customresourcedefinitions', key).items(),
    )) {
      const [name, version] = [String(entry.at('name').value), entry.at('version')];
      const named = byName.get(name) ?? [];
      const served = named.filter((each) => sent.has(each) || isFromCluster(csv)).flatMap(servedVersions);
      budget.charge(1 + named.length + served.length);
      if (served.length === 0 || served.includes(version.value)) continue;
      yield [version, `must be a version that the CRD ${quote(name)} serves`];
    }
  };
}

/** Gives a function that reports the faults of one CSV. */
export function csvChecker(input: Input): (csv: Csv) => void {
  const crdFaults = crdChecker(input);
  return (csv) => {
    const { manifest } = csv;
    const kinds = [
      fieldFaults(manifest),
      installModeFaults(manifest),
      repeatedDeployments(csv),
      crdFaults(manifest),
      webhookFaults(csv, input.budget),
    ];
    for (const faults of kinds) {
      for (const [at, fault] of faults) {
        input.findings.add(installRules['csv-install-fails'], { message: `${dottedPath(at.path())} ${fault}.`, at });
      }
    }
  };
}
