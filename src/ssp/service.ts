import { quietly } from '../core/findings.js';
import { groupBy } from '../core/grouping.js';
import type { Manifest, ManifestSet } from '../core/manifest.js';
import type { Input } from '../core/operation.js';
import { quote } from '../core/words.js';
import type { JsonObject } from '../kube/json.js';
import { isMasked, maskedField, withContext } from '../manifests/index.js';
import { layerMasker } from '../masking/index.js';
import { findChart, type ServiceChart } from './charts/find.js';
import {
  CONFIG,
  comparePatches,
  isSystemPatch,
  type Layer,
  PATCH,
  readLayer,
  SERVICE_KINDS,
  serviceNameOf,
  valuesOf,
} from './layer.js';
import { reportPlaintextCredentials } from './plaintext.js';
import { sspRules } from './rules.js';

export interface Service {
  readonly name: string;
  readonly config: Layer | undefined;
  /** Those that could be read, lowest priority first. */
  readonly patches: readonly Layer[];
}

/** The manifests that a cluster would keep. */
export function currentManifests(manifests: ManifestSet): Manifest[] {
  return [...manifests.latest(CONFIG), ...manifests.latest(PATCH)];
}

function groupByService(manifests: readonly Manifest[]): ReadonlyMap<string, readonly Manifest[]> {
  return groupBy(manifests, (manifest) => [serviceNameOf(manifest) || undefined]);
}

export function serviceOf(name: string, layers: readonly Layer[]): Service {
  return {
    name,
    config: layers.findLast(({ isPatch }) => !isPatch),
    patches: layers.filter(({ isPatch, isReadable }) => isPatch && isReadable).sort(comparePatches),
  };
}

/** Lowest priority first. */
export function layersOf({ config, patches }: Service): readonly Layer[] {
  return config ? [config, ...patches] : patches;
}

/** Tells whether the platform promises to apply the patches. */
export function isApplied({ config, patches }: Service): boolean {
  return (config?.mode ?? 'auto') === 'auto' || patches.some(({ mode }) => mode === 'auto');
}

export interface OpenService {
  readonly service: Service;
  /** The service as it was, when the request has `previous`. */
  readonly before: Service | undefined;
  readonly chart: ServiceChart | undefined;
  /** Masks further values of the service, if its layers are masked. */
  mask(values: JsonObject): JsonObject;
}

/** The services of one request. Their manifests are only read when a service is opened. */
export class Services {
  /** The request's configs and patches. */
  readonly sent: readonly Manifest[];
  readonly configNames: readonly string[];
  readonly hasSystemPatch: boolean;

  private readonly sentByService: ReadonlyMap<string, readonly Manifest[]>;
  private readonly knownByService: ReadonlyMap<string, readonly Manifest[]>;
  private readonly previousByService: ReadonlyMap<string, readonly Manifest[]> | undefined;

  constructor(private readonly input: Input) {
    const { manifests, known, previous, context, budget } = input;
    const current = currentManifests(known);
    budget.charge(current.length);
    this.sent = manifests.ofKinds(SERVICE_KINDS);
    this.configNames = known.latest(CONFIG).map(({ name }) => name);
    this.hasSystemPatch = known.latest(PATCH).some(isSystemPatch);
    this.sentByService = groupByService(this.sent);
    this.knownByService = groupByService(current);
    const earlier = previous && context ? withContext(context, previous) : previous;
    this.previousByService = earlier && groupByService(currentManifests(earlier));
    // Nobody opens a manifest that names no service, which is a fault in itself.
    for (const manifest of this.sent) {
      if (serviceNameOf(manifest) === '') this.check(manifest);
    }
  }

  /** The services that the request names, in order of first appearance, then those that only `previous` names. */
  touchedNames(): string[] {
    const earlier = groupByService(this.input.previous?.ofKinds(SERVICE_KINDS) ?? []);
    return [...new Set([...this.sentByService.keys(), ...earlier.keys()])];
  }

  allNames(): string[] {
    return [...new Set([...this.knownByService.keys(), ...(this.previousByService?.keys() ?? [])])];
  }

  has(name: string): boolean {
    return this.knownByService.has(name) || this.previousByService?.has(name) === true;
  }

  /**
   * Reads a service, and reports the faults that lie within single manifests. Call it once for a name.
   * When it is to be masked, that happens here, so no result can hold a credential.
   */
  open(name: string, withChart = false): OpenService {
    const { masking, budget } = this.input;
    const read = new Map(this.sentByService.get(name)?.map((manifest) => [manifest, this.check(manifest)]));
    const [current = [], earlier = []] = [this.knownByService.get(name), this.previousByService?.get(name)];
    for (const manifest of current) read.set(manifest, read.get(manifest) ?? this.check(manifest));
    for (const manifest of earlier) read.set(manifest, read.get(manifest) ?? this.readEarlier(manifest));

    const layers = [...read.values()];
    const config = current.findLast(({ kind }) => kind === CONFIG.kind);
    const chart = withChart ? findChart(name, config, this.input) : undefined;
    const isRedacted = masking.redact ?? layers.some(({ manifest }) => isMasked(manifest.root));
    const mask = isRedacted ? layerMasker([...layers.map(valuesOf), chart?.values], budget) : undefined;
    for (const layer of layers) {
      if (!mask || !layer.values) continue;
      read.set(layer.manifest, { ...layer, values: maskedField(layer.values, mask(valuesOf(layer), masking.maskOf)) });
    }
    const layersIn = (manifests: readonly Manifest[]): Layer[] => manifests.flatMap((each) => read.get(each) ?? []);
    return {
      service: serviceOf(name, layersIn(current)),
      before: this.previousByService && serviceOf(name, layersIn(earlier)),
      chart,
      mask: (values) => mask?.(values, masking.maskOf) ?? values,
    };
  }

  private check(manifest: Manifest): Layer {
    const layer = readLayer(manifest, this.input);
    reportPlaintextCredentials(layer, this.input);
    return layer;
  }

  /** What was wrong with an earlier state is not this request's fault, unless it spoils the comparison. */
  private readEarlier(manifest: Manifest): Layer {
    const layer = readLayer(manifest, quietly(this.input));
    if (!layer.isReadable) {
      const message = `The ${manifest.kind} ${quote(manifest.name)} in previous has a wrong spec, so it was not compared.`;
      this.input.findings.add(sspRules['ssp-previous-unreadable'], { message, at: manifest.root.at('spec') });
    }
    return layer;
  }
}
