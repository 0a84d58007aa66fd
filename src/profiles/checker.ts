import type { Manifest } from '../core/manifest.js';
import type { Input } from '../core/operation.js';
import { quote } from '../core/words.js';
import type { JsonObject } from '../kube/json.js';
import { ClusterSchemas, manifestSetOf } from '../manifests/index.js';
import { Deliveries, type Delivery, type DeliveryOptions, type PlacedObject } from './deliveries.js';
import type { Entry } from './entries.js';
import { checkAgainstApiServer, describeObject, onObject } from './objects.js';
import { SECRET, SIDES, type Side } from './platform-names.js';
import { profileRules } from './rules.js';
import { SecretPicker } from './selection.js';
import { type Defaults, isDefaultProfile, readDefaults, readSpec } from './spec.js';

const STEPS_PER_PROFILE = 50;
const STEPS_PER_PICKED_SECRET = 10;
const STEPS_PER_OBJECT = 3;

export interface CheckedEntry {
  readonly deployPhase: string;
  /** One for each side that has a selector, client first. */
  readonly picks: readonly { side: Side; deliveries: readonly Delivery[] }[];
}

export interface CheckedProfile {
  readonly profile: Manifest;
  readonly ready: boolean;
  readonly effectiveSpec: JsonObject;
  readonly entries: readonly CheckedEntry[];
  /** What all entries deliver to each side. */
  readonly sides: Record<Side, readonly Delivery[]>;
}

function placeOf({ source }: PlacedObject): string {
  return `the key ${quote(source.key)} of Secret ${quote(source.field.manifest?.name ?? '')}`;
}

/** Checks the profiles of one management cluster, and reports what it finds. */
export class ProfileChecker {
  readonly deliveries: Deliveries;

  private readonly defaults: Defaults | undefined;
  private readonly picker: SecretPicker;
  private readonly reportedDuplicates = new Set<PlacedObject>();
  private readonly reportedOnBothSides = new Set<Manifest>();
  private readonly uncheckedKinds = new Set<string>();
  private readonly schemas: ClusterSchemas;
  /** The Secrets whose objects have the API server's verdict, or get it from the pipeline's own check. */
  private readonly judgedSecrets: Set<Manifest>;

  constructor(
    private readonly input: Input,
    private readonly options: DeliveryOptions,
  ) {
    this.deliveries = new Deliveries(input, options);
    this.defaults = readDefaults(input);
    this.picker = new SecretPicker(input);
    this.schemas = new ClusterSchemas(input.known);
    this.judgedSecrets = new Set(options.isAmongAllChecks ? input.manifests.ofKind(SECRET) : []);
  }

  check(profile: Manifest): CheckedProfile {
    this.input.budget.charge(STEPS_PER_PROFILE);
    const spec = readSpec(profile, this.defaults, this.input);
    const entries = spec.entries.map((entry) => this.checkEntry(entry));
    const picks = entries.flatMap((entry) => entry.picks);
    const deliveredTo = (side: Side): Delivery[] =>
      picks.flatMap((pick) => (pick.side === side ? pick.deliveries : []));
    const sides = { client: deliveredTo('client'), platform: deliveredTo('platform') };
    for (const side of SIDES) this.reportDuplicates(sides[side], side, profile);
    for (const side of SIDES) this.checkObjects(sides[side]);
    this.warnOfBothSides(sides, profile);

    const isCorrect = SIDES.every((side) => sides[side].every(({ message }) => message === undefined));
    const ready = isDefaultProfile(profile) || (isCorrect && !spec.hasErrors);
    return { profile, ready, effectiveSpec: spec.effectiveSpec, entries, sides };
  }

  /** The objects of one side see the CRDs among them. */
  checkObjects(deliveries: readonly Delivery[]): void {
    if (deliveries.every(({ secret }) => this.judgedSecrets.has(secret))) return;
    const manifests = deliveries.flatMap(({ objects }) => objects.map(({ manifest }) => manifest));
    const schemas = new ClusterSchemas(manifestSetOf(manifests), this.schemas);
    for (const { secret, objects } of deliveries) {
      if (this.judgedSecrets.has(secret)) continue;
      this.judgedSecrets.add(secret);
      for (const object of objects) {
        const reason = checkAgainstApiServer(object, schemas, this.options.fieldValidation, this.input);
        if (reason !== undefined) this.noteUncheckedKind(object, reason);
      }
    }
  }

  private noteUncheckedKind(object: PlacedObject, reason: string): void {
    const { apiVersion, kind } = object.manifest.resource;
    const key = `${apiVersion} ${kind}`;
    if (this.uncheckedKinds.has(key)) return;
    this.uncheckedKinds.add(key);
    const message = `Only the metadata of ${describeObject(object)}, and of any other of its kind, was checked.`;
    this.input.findings.add(profileRules['profile-kind-unchecked'], onObject(object, ['kind'], message, reason));
  }

  private checkEntry({ deployPhase, selectors }: Entry): CheckedEntry {
    const picks = selectors.map((selector) => {
      const secrets = this.picker.pick(selector);
      this.input.budget.charge(STEPS_PER_PICKED_SECRET * secrets.length);
      return { side: selector.side, deliveries: secrets.map((secret) => this.deliveries.of(secret, selector.side)) };
    });
    return { deployPhase, picks };
  }

  private reportDuplicates(deliveries: readonly Delivery[], side: Side, profile: Manifest): void {
    const firstCopies = new Map<string, PlacedObject>();
    for (const { objects } of deliveries) {
      this.input.budget.charge(STEPS_PER_OBJECT * objects.length);
      for (const object of objects) {
        const first = firstCopies.get(object.identity);
        if (!first) firstCopies.set(object.identity, object);
        if (!first || this.reportedDuplicates.has(object)) continue;
        this.reportedDuplicates.add(object);
        const cause = first === object ? 'two entries pick its Secret' : `it is also in ${placeOf(first)}`;
        const message = `${describeObject(object)} is on the ${side} side of profile ${quote(profile.name)} twice: ${cause}.`;
        this.input.findings.add(
          profileRules['profile-duplicate-object'],
          onObject(object, ['metadata', 'name'], message),
        );
      }
    }
  }

  private warnOfBothSides({ client, platform }: CheckedProfile['sides'], profile: Manifest): void {
    const clientSecrets = new Set(client.map(({ secret }) => secret));
    for (const { secret } of platform) {
      if (!clientSecrets.has(secret) || this.reportedOnBothSides.has(secret)) continue;
      this.reportedOnBothSides.add(secret);
      this.input.findings.add(profileRules['profile-secret-both-sides'], {
        message: `Profile ${quote(profile.name)} picks Secret ${quote(secret.name)} for both sides.`,
        at: secret.root.at('metadata', 'labels'),
      });
    }
  }
}
