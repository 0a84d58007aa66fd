// `format.dns1123Label().validate(text)` and its relatives. The complaints are in Lotse's words.
import { dns1035LabelFault, dnsLabelFault, dnsSubdomainFault, labelKeyFault, labelValueFault } from '../../names.js';
import { matchesFormat } from '../../schema/formats.js';
import { Opaque, Optional } from '../values.js';
import { charged, overload } from './overload.js';

type Fault = (text: string) => string | undefined;

/** A prefix may end in "-". Kubernetes puts one letter in place of the last two characters, and checks that. */
function asPrefix(fault: Fault): Fault {
  return (text) => fault(text.length > 1 && text.endsWith('-') ? `${text.slice(0, -2)}a` : text);
}

function schemaFormat(format: string): Fault {
  return (text) => (matchesFormat(format, text) ? undefined : `must have the format ${format}`);
}

const FAULTS: Record<string, Fault> = {
  dns1123Label: dnsLabelFault,
  dns1123Subdomain: dnsSubdomainFault,
  dns1035Label: dns1035LabelFault,
  dns1123LabelPrefix: asPrefix(dnsLabelFault),
  dns1123SubdomainPrefix: asPrefix(dnsSubdomainFault),
  dns1035LabelPrefix: asPrefix(dns1035LabelFault),
  qualifiedName: labelKeyFault,
  labelValue: labelValueFault,
  ...Object.fromEntries(['uri', 'uuid', 'byte', 'date', 'datetime'].map((name) => [name, schemaFormat(name)])),
};

const FORMATS = new Map(Object.entries(FAULTS).map(([name, fault]) => [name, new Opaque('format', name, fault)]));

export const NAMED_FORMATS = [
  ...[...FORMATS].map(([name, format]) => overload(`format.${name}(): format`, () => format)),
  overload('format.named(string): optional<format>', (_, name: string) => new Optional(FORMATS.get(name))),
  overload('format::validate(string): optional<list<string>>', (run, { data }: Opaque<Fault>, text: string) => {
    const fault = charged(run, text, data);
    return new Optional(fault === undefined ? undefined : [fault]);
  }),
];
