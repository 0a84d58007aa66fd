// The Deployment that OLM makes from a CSV's entry and a Subscription's `spec.config`.

import type { Field } from '../../core/manifest.js';
import {
  childOf,
  countValues,
  isObject,
  type Json,
  type JsonObject,
  type Key,
  listAt,
  valueAt,
} from '../../kube/json.js';
import type { Meter } from '../../kube/meter.js';
import { formatQuantity, milliUnits, quantityFromMillis } from '../../kube/quantity.js';
import { amountsIn, quantityOf, resourcesOf, SECTIONS } from '../../kube/resources/block.js';
import { withCertificateMounts, withCertificateVolumes } from './certificates.js';
import { appendNew, mergeByName, mergeEnv, withConditionName } from './lists.js';

const AFFINITY_PARTS = ['nodeAffinity', 'podAffinity', 'podAntiAffinity'];
const STEPS_PER_PART = 10;
const CHARACTERS_PER_STEP = 256;

export interface RenderInput {
  /** An item of the CSV's `spec.install.spec.deployments`. Its resources have been checked. */
  readonly entry: Json | undefined;
  readonly csvMetadata: Json | undefined;
  readonly namespace: string | undefined;
  readonly hasCertificate: boolean;
  readonly config: Field | undefined;
}

/** The place in `spec.config` that a part of the Deployment comes from. */
export interface Origin {
  readonly at: Field;
  /** It repeats the name of an earlier variable, and OLM has left it empty. */
  readonly isRepeat?: boolean;
}

/** The config and the CSV's annotations are copied for every container or deployment, and checked each time. */
function stepsToCopy(value: JsonObject): number {
  return STEPS_PER_PART + countValues(value) + Math.floor(JSON.stringify(value).length / CHARACTERS_PER_STEP);
}

/** A null is no value to the API server. */
function mapOf(value: Json | undefined): JsonObject {
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)) : {};
}

/** A list's item as Go writes it again: without the fields that are empty or hold their zero value. */
function stored(item: Json | undefined): JsonObject {
  const entries = Object.entries(mapOf(item)).filter(([key, each]) => each !== '' && !(key === 'readOnly' && !each));
  return Object.fromEntries(entries.map(([key, each]) => [key, isObject(each) ? mapOf(each) : each]));
}

/** `target` with those fields, of which the empty ones are left out. */
function withFields(target: Json | undefined, fields: Record<string, Json[] | JsonObject>): JsonObject {
  const result = mapOf(target);
  for (const [key, value] of Object.entries(fields)) {
    if (Object.keys(value).length > 0) result[key] = value;
    else delete result[key];
  }
  return result;
}

/** The API server rounds each amount up to a thousandth, and spells it in one way. */
function canonical(block: Json | undefined): JsonObject {
  const resources = resourcesOf(block);
  const sections = SECTIONS.map((section) => {
    const amounts = amountsIn(resources, section).map(([name, amount]) => {
      const quantity = quantityOf(amount);
      return [name, formatQuantity(quantityFromMillis(milliUnits(quantity), quantity.format))];
    });
    return [section, Object.fromEntries(amounts)];
  });
  return withFields(block, Object.fromEntries(sections));
}

export class RenderedDeployment {
  readonly value: JsonObject;
  /** Volumes and mounts of the config that OLM drops without a word. */
  readonly lost: Field[] = [];

  private readonly origins = new Map<Json | undefined, Origin>();

  constructor(
    private readonly input: RenderInput,
    private readonly meter: Meter,
  ) {
    const { entry, csvMetadata, namespace = null, config } = input;
    const template = valueAt(entry, ['spec', 'template']);
    const given = mapOf(config?.at('annotations').value);
    const own = {
      ...mapOf(valueAt(template, ['metadata', 'annotations'])),
      ...mapOf(childOf(csvMetadata, 'annotations')),
    };
    meter.charge(stepsToCopy(own));
    const metadata = { name: childOf(entry, 'name') ?? null, namespace, labels: childOf(entry, 'label') ?? null };
    this.value = {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: withFields(metadata, { annotations: this.from(config?.at('annotations'), given) }),
      spec: {
        ...mapOf(childOf(entry, 'spec')),
        revisionHistoryLimit: 1,
        template: {
          metadata: withFields(childOf(template, 'metadata'), { annotations: { ...given, ...own } }),
          spec: this.podSpec(childOf(template, 'spec')),
        },
      },
    };
  }

  /** Undefined for a field that the CSV gives. Such a field has the same path in the CSV's entry. */
  originOf(path: readonly Key[]): Origin | undefined {
    for (let depth = path.length; depth > 0; depth -= 1) {
      const origin = this.origins.get(valueAt(this.value, path.slice(0, depth)));
      if (origin) return { ...origin, at: origin.at.at(...path.slice(depth)) };
    }
    return undefined;
  }

  /** Notes that `value`, which must be a fresh copy, stands for a field of the config. */
  private from(at: Field | undefined, value: JsonObject): JsonObject {
    if (!at) return value;
    this.meter.charge(stepsToCopy(value));
    this.origins.set(value, { at });
    return value;
  }

  private givenList(key: string): JsonObject[] {
    return (this.input.config?.at(key).items() ?? []).map((item) => this.from(item, stored(item.value)));
  }

  /** Undefined when the config leaves that field alone. An empty map erases it. */
  private givenMap(key: string, copy = mapOf): JsonObject | undefined {
    const at = this.input.config?.at(key);
    return isObject(at?.value) ? this.from(at, copy(at.value)) : undefined;
  }

  private ownList(parent: Json | undefined, key: string): Json[] {
    this.meter.charge(listAt(parent, key).length);
    return listAt(parent, key).map(stored);
  }

  private mergedByName(parent: Json | undefined, key: string, withCertificate: (own: Json[]) => Json[]): Json[] {
    const own = this.ownList(parent, key);
    const { merged, lost } = mergeByName(
      this.input.hasCertificate ? withCertificate(own) : own,
      this.givenList(key),
      own.length,
    );
    for (const at of lost.flatMap((item) => this.origins.get(item)?.at ?? [])) this.lost.push(at);
    return merged;
  }

  private container(container: Json): JsonObject {
    const blank = (repeat: Json): Json => {
      const [entry, origin] = [{}, this.origins.get(repeat)];
      if (origin) this.origins.set(entry, { ...origin, isRepeat: true });
      return entry;
    };
    const env = mergeEnv(this.ownList(container, 'env'), this.givenList('env'), blank);
    return withFields(container, {
      env: withConditionName(env, String(childOf(this.input.csvMetadata, 'name'))),
      envFrom: appendNew(this.ownList(container, 'envFrom'), this.givenList('envFrom')),
      volumeMounts: this.mergedByName(container, 'volumeMounts', withCertificateMounts),
      resources: this.givenMap('resources', canonical) ?? canonical(childOf(container, 'resources')),
    });
  }

  /** The config never reaches these. */
  private initContainer(container: Json): JsonObject {
    const lists = ['env', 'envFrom', 'volumeMounts'].map((key) => [key, this.ownList(container, key)]);
    return withFields(container, {
      ...Object.fromEntries(lists),
      resources: canonical(childOf(container, 'resources')),
    });
  }

  private affinity(own: JsonObject): JsonObject {
    const given = this.givenMap('affinity');
    if (!given) return own;
    if (Object.keys(own).length === 0 || Object.keys(given).length === 0) return given;
    const names = AFFINITY_PARTS.filter((name) => Object.hasOwn(given, name));
    const parts = Object.fromEntries(
      names.map((name) => [name, this.from(this.input.config?.at('affinity', name), mapOf(given[name]))]),
    );
    // In OLM, an empty podAntiAffinity erases the other two parts as well.
    return parts.podAntiAffinity && Object.keys(parts.podAntiAffinity).length === 0 ? {} : withFields(own, parts);
  }

  private podSpec(spec: Json | undefined): JsonObject {
    const name = String(childOf(this.input.entry, 'name'));
    return withFields(spec, {
      containers: listAt(spec, 'containers').map((each) => this.container(each)),
      initContainers: listAt(spec, 'initContainers').map((each) => this.initContainer(each)),
      volumes: this.mergedByName(spec, 'volumes', (own) => withCertificateVolumes(own, name)),
      tolerations: appendNew(this.ownList(spec, 'tolerations'), this.givenList('tolerations')),
      nodeSelector: this.givenMap('nodeSelector') ?? mapOf(childOf(spec, 'nodeSelector')),
      affinity: this.affinity(mapOf(childOf(spec, 'affinity'))),
    });
  }
}
