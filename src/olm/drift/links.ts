// Which Deployments, Pods and samples of use belong to which operator. Many operators share one label selector, so
// names and owners decide.
import type { Budget } from '../../core/budget.js';
import { groupBy } from '../../core/grouping.js';
import type { Manifest, ManifestSet } from '../../core/manifest.js';
import { extensionNameOf, isExtension } from '../extensions/read.js';
import { DEPLOYMENT, POD } from '../kinds.js';
import { operatorNameOf, textAt } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { deploymentNamesOf, hasEnded, ownerName, withoutLastWord } from '../operators/pods.js';

/** The API server cuts a generated name to this length, and then adds five letters. */
const MAX_GENERATED_PREFIX = 58;

export interface Link {
  readonly manifest: Manifest;
  /** The name of its deployment. Empty when it has none. */
  readonly name: string;
  readonly installation: Installation | undefined;
  /** For a Pod, its Deployment when that is there. */
  readonly deployment?: Manifest;
}

/** Finds things by a deployment's name and its namespace. Many operators call theirs "controller-manager". */
class NameIndex<Item> {
  private readonly items: ReadonlyMap<string, readonly Item[]>;

  constructor(
    items: readonly Item[],
    placeOf: (item: Item) => { readonly names: readonly string[]; readonly namespace: string | undefined },
    private readonly budget: Budget,
  ) {
    this.items = groupBy(items, (item) => {
      const { names, namespace = '' } = placeOf(item);
      return names.flatMap((name) => [`/${namespace}/${name}`, `*/${name}`]);
    });
  }

  /** An unknown namespace, on either side, fits any. Those that name the same one come last. */
  find(name: string, namespace: string | undefined): Item[] {
    const keys = namespace === undefined ? [`*/${name}`] : [`//${name}`, `/${namespace}/${name}`];
    const found = keys.flatMap((key) => this.items.get(key) ?? []);
    this.budget.charge(1 + found.length);
    return found;
  }
}

export class Links {
  readonly deployments: readonly Link[];
  /** Without those that have ended. */
  readonly pods: readonly Link[];
  /** A pod that has ended runs nothing, but may still tell of a lack of memory. */
  readonly allPods: readonly Link[];

  private readonly installations: NameIndex<Installation>;
  private readonly longNames: readonly string[];
  private readonly deploymentsByName: NameIndex<Link>;

  constructor(
    manifests: ManifestSet,
    installations: readonly Installation[],
    private readonly budget: Budget,
  ) {
    const namesOf = ({ deployments }: Installation): string[] => deployments.map(({ name }) => name);
    this.installations = new NameIndex(
      installations,
      (each) => ({ names: namesOf(each), namespace: each.namespace }),
      budget,
    );
    this.longNames = [...new Set(installations.flatMap(namesOf))].filter(
      ({ length }) => length >= MAX_GENERATED_PREFIX,
    );
    this.deployments = manifests.ofKind(DEPLOYMENT).map((each) => this.linkDeployment(each));
    this.deploymentsByName = new NameIndex(
      this.deployments,
      ({ name, manifest }) => ({ names: [name], namespace: manifest.namespace }),
      budget,
    );
    this.allPods = manifests.ofKind(POD).map((pod) => this.link(pod, deploymentNamesOf(pod)));
    this.pods = this.allPods.filter(({ manifest }) => !hasEnded(manifest));
  }

  /** For a sample whose Pod is not there: a Deployment's pods are named `<deployment>-<hash>-<five letters>`. */
  linkByName(sample: Manifest): Link {
    const { name } = sample;
    const start = name.slice(0, MAX_GENERATED_PREFIX);
    const usual = withoutLastWord(withoutLastWord(name));
    if (name.length !== MAX_GENERATED_PREFIX + 5) return this.link(sample, [usual]);
    this.budget.charge(this.longNames.length);
    const longer = this.longNames.filter((each) => each.startsWith(start));
    return this.link(sample, longer.length === 1 ? longer : [withoutLastWord(start), usual]);
  }

  private linkDeployment(manifest: Manifest): Link {
    const { name, namespace } = manifest;
    const extension = extensionNameOf(manifest);
    const csv = ownerName(manifest, 'ClusterServiceVersion') ?? textAt(manifest, 'metadata', 'labels', 'olm.owner');
    const near = this.installations
      .find(name, namespace)
      .filter((each) => isExtension(each.manifest) === (extension !== undefined));
    const owner = extension ?? csv;
    if (owner === undefined) return { manifest, name, installation: near.at(-1) };
    // During an upgrade there are two CSVs, and the owner tells which.
    const operator = operatorNameOf(owner);
    const installation =
      near.findLast((each) => each.manifest.name === owner) ?? near.findLast((each) => each.operator === operator);
    return { manifest, name, installation };
  }

  /** The likeliest name of its deployment comes first. */
  private link(manifest: Manifest, names: readonly string[]): Link {
    const { namespace } = manifest;
    const candidates = names.map((name) => {
      const sent = this.deploymentsByName.find(name, namespace).at(-1);
      const installation = sent ? sent.installation : this.installations.find(name, namespace).at(-1);
      return { manifest, name, installation, deployment: sent?.manifest };
    });
    const known = candidates.find(({ installation, deployment }) => installation ?? deployment);
    return known ?? { manifest, name: names[0] ?? '', installation: undefined };
  }
}
