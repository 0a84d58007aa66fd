// Reads the manifests in a Secret's values, as the platform does for either side.
import { limitExceeded } from '../core/limits.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { RequestState } from '../core/operation.js';
import type { Location } from '../core/wire.js';
import { quote } from '../core/words.js';
import { isObject } from '../kube/json.js';
import { manifestsIn, type Parsed, type readEmbedded, reportParseWarnings, sourceText } from '../manifests/index.js';
import { checkObjectName, headerFaults, inside, type SecretObject } from './objects.js';
import { fillPlaceholders, findTemplateText, hasTemplateText } from './placeholders.js';
import { profileRules } from './rules.js';
import { readSecretValues, type SecretValue } from './secret-values.js';

/** Each level reads the levels within it once more. */
const MAX_SECRET_NESTING = 4;
const STEPS_PER_DOCUMENT = 10;

export interface Rendering extends RequestState {
  readonly clusterName: string;
  readonly parse: typeof readEmbedded;
}

interface KeyContents {
  readonly key: string;
  readonly objects: readonly SecretObject[];
  /** Why the platform calls this key incorrect. */
  readonly errors: readonly string[];
  /** The value, if it has the placeholder for the cluster's name. */
  readonly placeholderAt?: Field;
}

export interface SecretContents {
  readonly keys: readonly KeyContents[];
  /** Faults of the Secret itself. */
  readonly errors: readonly string[];
}

class KeyReader {
  private readonly errors: string[] = [];

  constructor(
    private readonly value: SecretValue,
    private readonly rendering: Rendering,
  ) {}

  read(): KeyContents {
    const { key, field, content } = this.value;
    const { clusterName, parse, budget } = this.rendering;
    const isPlain = typeof content === 'string';
    const original = isPlain ? content : sourceText({ content });
    if (typeof original !== 'string') {
      this.refuse('the value is not UTF-8 text');
      return { key, objects: [], errors: this.errors };
    }
    const { text, hadPlaceholder, offsetInOriginal } = fillPlaceholders(original, clusterName, budget);
    const parsed = parse(field, budget, { text, offsetInHost: isPlain ? offsetInOriginal : undefined });
    if (hasTemplateText(text)) this.warnOfTemplateText(parsed);
    const objects = this.objectsIn(parsed);
    if (objects.length === 0 && this.errors.length === 0) this.refuse('the value holds no manifest');
    return { key, objects, errors: this.errors, placeholderAt: hadPlaceholder ? field : undefined };
  }

  private objectsIn({ documents, faults }: Parsed): SecretObject[] {
    const { budget } = this.rendering;
    for (const { message, location } of faults) this.refuseSyntax(message, location);
    for (const document of documents) reportParseWarnings(document, this.rendering);
    const [maps, others] = [documents.filter(isMap), documents.filter((document) => !isMap(document))];
    const { manifests, nonManifests } = manifestsIn(maps, budget);
    budget.charge(STEPS_PER_DOCUMENT * (manifests.length + nonManifests.length + others.length));
    for (const other of others.concat(nonManifests)) this.checkHeader(other);
    const objects = manifests
      .filter(({ root }) => this.checkHeader(root))
      .map((manifest) => ({ manifest, source: { key: this.value.key, field: this.value.field } }));
    for (const object of objects) checkObjectName(object, this.rendering);
    return objects;
  }

  private checkHeader(document: Field): boolean {
    const faults = isMap(document) ? headerFaults(document) : [{ field: document, fault: 'a document is not a map' }];
    for (const { field, fault } of faults) this.refuse(fault, field);
    return faults.length === 0;
  }

  private refuse(fault: string, inner?: Field): void {
    this.errors.push(fault);
    const message = `In the key ${quote(this.value.key)}, ${fault}.`;
    this.rendering.findings.add(profileRules['profile-manifest-invalid'], inside(this.value.field, inner, message));
  }

  private refuseSyntax(reason: string, location: Location | undefined): void {
    this.errors.push(reason);
    const message = `The key ${quote(this.value.key)} does not parse. ${reason}`;
    this.rendering.findings.add(profileRules['profile-manifest-invalid'], { message, at: this.value.field, location });
  }

  private warnOfTemplateText({ documents }: Parsed): void {
    const message = `The key ${quote(this.value.key)} has "{{ }}" text other than {{ .ClusterName }}, which stays as it is.`;
    const observation = inside(this.value.field, findTemplateText(documents), message);
    this.rendering.findings.add(profileRules['profile-unknown-placeholder'], observation);
  }
}

function isMap({ value }: Field): boolean {
  return isObject(value);
}

function nestingOf({ host }: Manifest): number {
  return host ? 1 + nestingOf(host) : 1;
}

export function readSecretContents(secret: Manifest, rendering: Rendering): SecretContents {
  if (nestingOf(secret) > MAX_SECRET_NESTING) throw limitExceeded(MAX_SECRET_NESTING, 'levels of Secrets in Secrets');
  const { values, errors } = readSecretValues(secret, rendering);
  return { keys: values.map((value) => new KeyReader(value, rendering).read()), errors };
}
