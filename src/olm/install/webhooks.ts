// A CSV's webhooks: OLM's own rules for them, and the API server's for the configurations that OLM makes.

import type { Field } from '../../core/manifest.js';
import { isObject, type Json } from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { dns1035LabelFault, labelValueFault } from '../../kube/names.js';
import { validateObject } from '../../kube/validation/index.js';
import type { Csv } from '../operators/csv.js';
import { serviceNameOf, servingReferences } from './certificates.js';
import type { CsvFault } from './csv-faults.js';

const DEFAULT_PORT = 443;
const ADMISSION_GROUP = 'admissionregistration.k8s.io';
const PROTECTED_RESOURCES: unknown[] = ['*', 'MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'];
const CONFIGURATION_KINDS = new Map<Json | undefined, string>([
  ['ValidatingAdmissionWebhook', 'ValidatingWebhookConfiguration'],
  ['MutatingAdmissionWebhook', 'MutatingWebhookConfiguration'],
]);

/** The fields that have another name in the CSV than in the configuration. */
const CSV_KEYS = new Map([
  ['name', 'generateName'],
  ['clientConfig/service/path', 'webhookPath'],
  ['clientConfig/service/port', 'containerPort'],
]);

/** No webhook may stand between OLM and its own objects, or between an admin and the webhook itself. */
function* ruleFaults(webhook: Field): Generator<CsvFault> {
  for (const rule of webhook.at('rules').items()) {
    const isProtected = rule
      .at('resources')
      .items()
      .some(({ value }) => PROTECTED_RESOURCES.includes(value));
    for (const group of rule.at('apiGroups').items()) {
      if (group.value === '*') yield [group, 'must not be "*": OLM allows no webhook for all groups'];
      if (group.value === 'operators.coreos.com') yield [group, "must not be OLM's own group"];
      if (group.value === ADMISSION_GROUP && isProtected)
        yield [rule.at('resources'), 'must not include webhook configurations'];
    }
  }
}

function* admissionFaults(webhook: Field, kind: string, meter: Meter): Generator<CsvFault> {
  if (!isObject(webhook.value)) return;
  const { generateName: name = '', webhookPath: path = null, containerPort } = webhook.value;
  const labelFault = typeof name === 'string' && labelValueFault(name);
  if (labelFault) yield [webhook.at('generateName'), `${labelFault}, since it goes into a label`];
  const clientConfig = { service: { name: 'any', namespace: 'any', path, port: containerPort || DEFAULT_PORT } };
  const configuration = { metadata: { name: 'any' }, webhooks: [{ ...webhook.value, name, clientConfig }] };
  for (const error of validateObject(configuration, { group: ADMISSION_GROUP, kind }, meter)) {
    const keys = error.path.slice(2);
    const renamed = CSV_KEYS.get(keys.join('/'));
    yield [renamed ? webhook.at(renamed) : webhook.at(...keys), error.detail];
  }
}

function conversionChecker({ manifest: { root } }: Csv): (webhook: Field) => Generator<CsvFault> {
  const modes = root.at('spec', 'installModes').items();
  const isGlobal = modes.every((mode) => (mode.at('type').value === 'AllNamespaces') === !!mode.at('supported').value);
  const owned = new Set(
    root
      .at('spec', 'customresourcedefinitions', 'owned')
      .items()
      .map((each) => each.at('name').value),
  );
  return function* (webhook) {
    const crds = webhook.at('conversionCRDs');
    if (!isGlobal)
      yield [
        webhook.at('type'),
        'can be ConversionWebhook only in a CSV that supports AllNamespaces and no other mode',
      ];
    if (crds.items().length === 0) yield [crds, 'must name at least one CRD'];
    for (const crd of crds.items()) if (!owned.has(crd.value)) yield [crd, 'must be a CRD that the CSV owns'];
  };
}

function* serverFaults({ manifest, deployments }: Csv): Generator<CsvFault> {
  const names = new Set<Json | undefined>(deployments.map(({ name }) => name));
  for (const reference of servingReferences(manifest)) {
    const fault = dns1035LabelFault(serviceNameOf(String(reference.value)));
    if (!names.has(reference.value)) yield [reference, "must name one of the CSV's deployments"];
    else if (fault) yield [reference, `becomes the name of a Service with "-service" added, which ${fault}`];
  }
}

/** A deployment's webhooks share one Service, in which a port can have only one target. */
function* portFaults(webhooks: readonly Field[]): Generator<CsvFault> {
  const targets = new Map<string, Json>();
  for (const webhook of webhooks) {
    const port = webhook.at('containerPort').value || DEFAULT_PORT;
    const [key, target] = [
      JSON.stringify([webhook.at('deploymentName').value, port]),
      webhook.at('targetPort').value ?? port,
    ];
    if (!targets.has(key)) targets.set(key, target);
    else if (targets.get(key) !== target)
      yield [webhook.at('targetPort'), 'must be that of the other webhooks with this deployment and containerPort'];
  }
}

export function* webhookFaults(csv: Csv, meter: Meter): Generator<CsvFault> {
  const conversionFaults = conversionChecker(csv);
  const names = new Set<Json>();
  const webhooks = csv.manifest.root.at('spec', 'webhookdefinitions').items();
  for (const webhook of webhooks) {
    meter.charge(10);
    const [name, type] = [webhook.at('generateName'), webhook.at('type').value];
    if (names.has(name.value ?? '')) yield [name, 'must differ from that of the other webhooks'];
    names.add(name.value ?? '');
    yield* ruleFaults(webhook);
    const kind = CONFIGURATION_KINDS.get(type);
    if (kind) yield* admissionFaults(webhook, kind, meter);
    if (type === 'ConversionWebhook') yield* conversionFaults(webhook);
  }
  yield* portFaults(webhooks);
  yield* serverFaults(csv);
}
