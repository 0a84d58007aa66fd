import { commonRules } from '../core/common-rules.js';
import type { Field } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import { isObject } from '../kube/json.js';
import { type Parsed, reportParseWarnings, typeNameOf } from '../manifests/index.js';

export interface ValuesReading {
  /** A map. Undefined when there are no values, or when they cannot be read. */
  readonly values: Field | undefined;
  readonly isReadable: boolean;
}

export const NO_VALUES: ValuesReading = { values: undefined, isReadable: true };
export const UNREADABLE: ValuesReading = { values: undefined, isReadable: false };

/** Takes parsed text as a Helm values file: one map, or nothing. `subject` starts the sentence of a finding. */
export function readValues(
  { documents, faults }: Parsed,
  subject: string,
  state: RequestState,
  host?: Field,
): ValuesReading {
  const invalid = commonRules['invalid-field'];
  for (const { message, location } of faults) {
    const hint = 'Correct the YAML at this place.';
    state.findings.add(invalid, { message: `${subject} cannot be read. ${message}`, hint, at: host, location });
  }
  if (faults.length > 0) return UNREADABLE;

  const [values, surplus] = documents;
  if (!values) return NO_VALUES;
  if (surplus) {
    const message = `${subject} must be one YAML document, not ${documents.length}`;
    state.findings.add(invalid, { message, hint: 'Join the documents into one map.', at: surplus });
    return UNREADABLE;
  }
  if (!isObject(values.value)) {
    const message = `${subject} must hold a map, not ${typeNameOf(values.value)}`;
    state.findings.add(invalid, { message, hint: 'Write "key: value" lines, as in a values file.', at: values });
    return UNREADABLE;
  }
  reportParseWarnings(values, state);
  return { values, isReadable: true };
}
