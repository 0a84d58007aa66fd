// What each Secret delivers to each side. It is worked out and reported once, however many profiles pick the Secret.

import { discardFindings } from '../core/findings.js';
import { groupBy } from '../core/grouping.js';
import type { Field, Manifest } from '../core/manifest.js';
import type { Input } from '../core/operation.js';
import { countOf, quote } from '../core/words.js';
import { cached } from '../kube/cached.js';
import { type FieldValidation, readEmbedded } from '../manifests/index.js';
import { readClusterRole, warnOfOverwrittenRules } from './cluster-roles.js';
import type { SecretObject } from './objects.js';
import { checkAggregateLabels, ManagerPermissions } from './permissions.js';
import { STAND_IN_NAME } from './placeholders.js';
import { CLUSTER_ROLE, SECRET, type Side } from './platform-names.js';
import { type Denial, platformNamespace, refusalOf } from './platform-side.js';
import { type ResourceOf, resourceFinder } from './resources.js';
import { profileRules } from './rules.js';
import { type Rendering, readSecretContents, type SecretContents } from './secret-contents.js';
import { isInSystemNamespace } from './selection.js';

export interface PlacedObject extends SecretObject {
  readonly namespace: string | undefined;
  /** Equal for two copies of one object. */
  readonly identity: string;
}

export interface Delivery {
  readonly secret: Manifest;
  readonly objects: readonly PlacedObject[];
  readonly denials: readonly Denial[];
  /** Why the Secret is incorrect, if it is. */
  readonly message: string | undefined;
}

export interface DeliveryOptions {
  readonly clusterName?: string;
  readonly fieldValidation?: FieldValidation;
  /** `/v1/check` has no option `clusterName` for a note to point to, and judges the services by itself. */
  readonly isAmongAllChecks?: boolean;
  readonly parse?: typeof readEmbedded;
}

/** The layout of Go's multierror, without its blank lines. */
function multiError(entries: readonly string[]): string {
  return `${countOf(entries.length, 'error')} occurred:${entries.map((entry) => `\n\t* ${entry}`).join('')}`;
}

export class Deliveries {
  /** The Secrets and roles of the request that were read on the way. */
  readonly judged: Manifest[] = [];

  private readonly rendering: Rendering;
  private readonly resourceOf: ResourceOf;
  private readonly sentCopies: ReadonlyMap<string, readonly Manifest[]>;
  private readonly contents = new Map<Manifest, SecretContents>();
  private readonly bySide: Record<Side, Map<Manifest, Delivery>> = { client: new Map(), platform: new Map() };
  private grant: ManagerPermissions | undefined;
  private owesStandInNote: boolean;

  constructor(
    private readonly input: Input,
    private readonly options: DeliveryOptions,
  ) {
    const { clusterName, isAmongAllChecks, parse = readEmbedded } = options;
    const { budget, findings, known, manifests } = input;
    this.rendering = { budget, findings, clusterName: clusterName ?? STAND_IN_NAME, parse };
    this.resourceOf = resourceFinder(known);
    this.sentCopies = groupBy(manifests.ofKind(SECRET).filter(isInSystemNamespace), ({ name }) => [name]);
    this.owesStandInNote = clusterName === undefined && !isAmongAllChecks;
  }

  of(secret: Manifest, side: Side): Delivery {
    return cached(this.bySide[side], secret, () => this.deliver(secret, side));
  }

  private deliver(secret: Manifest, side: Side): Delivery {
    const contents = this.contents.get(secret) ?? this.read(secret);
    const errors = [...contents.errors];
    const denials: Denial[] = [];
    for (const { key, objects, errors: faults, placeholderAt } of contents.keys) {
      if (placeholderAt) this.noteStandIn(placeholderAt);
      const gated = side === 'platform' ? objects : [];
      const refusals = gated.flatMap(
        (object) => refusalOf(object, this.resourceOf(object.manifest), this.managerPermissions(), this.input) ?? [],
      );
      for (const { denial } of refusals) if (denial) denials.push(denial);
      const reasons = faults.concat(refusals.map(({ message }) => message));
      if (reasons.length > 0) errors.push(`key ${key}: validate key manifests error: ${multiError(reasons)}`);
    }
    const objects = contents.keys.flatMap((each) => each.objects).map((object) => this.place(object, side));
    return { secret, objects, denials, message: errors.length > 0 ? multiError(errors) : undefined };
  }

  /** Only the last copy of a Secret is picked, but each is judged. */
  private read(secret: Manifest): SecretContents {
    const copies = secret.name === '' ? [secret] : (this.sentCopies.get(secret.name) ?? []);
    for (const copy of copies) {
      if (copy !== secret) readSecretContents(copy, this.rendering);
      this.judged.push(copy);
    }
    const contents = readSecretContents(secret, this.rendering);
    this.contents.set(secret, contents);
    return contents;
  }

  private place(object: SecretObject, side: Side): PlacedObject {
    const { group, kind, name, namespace: written } = object.manifest;
    const info = this.resourceOf(object.manifest);
    if (side === 'client') {
      const home = info.namespaced === false ? '' : (written ?? 'default');
      return { ...object, namespace: written, identity: `${group}/${kind}/${home}/${name}` };
    }
    const namespace = platformNamespace(object, info, this.rendering.clusterName, this.input);
    if (namespace !== undefined) this.noteStandIn(object.source.field);
    return { ...object, namespace, identity: `${group}/${kind}/${name}` };
  }

  /** Roles are read only once an object needs one. */
  private managerPermissions(): ManagerPermissions {
    if (this.grant) return this.grant;
    const grant = new ManagerPermissions(this.input);
    checkAggregateLabels(this.input, this.options.isAmongAllChecks ? discardFindings : this.input.findings);
    for (const role of this.input.manifests.ofKind(CLUSTER_ROLE).filter((each) => grant.involves(each))) {
      readClusterRole(role, this.input);
      warnOfOverwrittenRules(role, this.input);
      this.judged.push(role);
    }
    this.grant = grant;
    return grant;
  }

  private noteStandIn(at: Field): void {
    if (!this.owesStandInNote) return;
    this.owesStandInNote = false;
    const message = `No clusterName was given, so ${quote(STAND_IN_NAME)} stands in for the new cluster's name.`;
    this.input.findings.add(profileRules['profile-cluster-name-assumed'], { message, at });
  }
}
