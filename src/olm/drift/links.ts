// Which Deployments, Pods and samples of use belong to which operator. Many operators share one label selector, so
// names and owners decide.
import type { Budget } from '../../core/budget.js';
import { groupBy } from '../../core/grouping.js';
import type { Manifest, ManifestSet } from '../../core/manifest.js';
import { extensionNameOf, isExtension } from '../extensions/read.js';
import { DEPLOYMENT, POD } from '../kinds.js';
import { operatorNameOf, textAt } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { deploymentNamesOf, hasEnded, mayShareNamespace, ownerName, withoutLastWord } from '../operators/pods.js';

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

export class Links {
  readonly deployments: readonly Link[];
  /** Without those that have ended. */
  readonly pods: readonly Link[];

  private readonly installations: ReadonlyMap<string, readonly Installation[]>;
  private readonly deploymentsByName: ReadonlyMap<string, readonly Link[]>;

  constructor(
    manifests: ManifestSet,
    installations: readonly Installation[],
    private readonly budget: Budget,
  ) {
    this.installations = groupBy(installations, ({ deployments }) => deployments.map(({ name }) => name));
    this.deployments = manifests.ofKind(DEPLOYMENT).map((each) => this.linkDeployment(each));
    this.deploymentsByName = groupBy(this.deployments, ({ name }) => [name]);
    this.pods = manifests
      .ofKind(POD)
      .filter((pod) => !hasEnded(pod))
      .map((pod) => this.link(pod, deploymentNamesOf(pod)));
  }

  /** For a sample whose Pod is not there: a Deployment's pods are named `<deployment>-<hash>-<five letters>`. */
  linkByName(sample: Manifest): Link {
    const { name } = sample;
    const start = name.slice(0, MAX_GENERATED_PREFIX);
    const usual = withoutLastWord(withoutLastWord(name));
    if (name.length !== MAX_GENERATED_PREFIX + 5) return this.link(sample, [usual]);
    this.budget.charge(this.installations.size);
    const longer = [...this.installations.keys()].filter((each) => each.startsWith(start));
    return this.link(sample, longer.length === 1 ? longer : [withoutLastWord(start), usual]);
  }

  private linkDeployment(manifest: Manifest): Link {
    const { name, namespace } = manifest;
    const extension = extensionNameOf(manifest);
    const csv = ownerName(manifest, 'ClusterServiceVersion') ?? textAt(manifest, 'metadata', 'labels', 'olm.owner');
    const near = this.near(name, namespace).filter((each) => isExtension(each.manifest) === (extension !== undefined));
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
    const isKnown = (name: string): boolean =>
      this.deploymentsByName.has(name) || this.near(name, manifest.namespace).length > 0;
    const name = names.find(isKnown) ?? names[0] ?? '';
    const named = this.deploymentsByName.get(name) ?? [];
    this.budget.charge(1 + named.length);
    const sent = named.findLast((each) => mayShareNamespace(each.manifest.namespace, manifest.namespace));
    const installation = sent ? sent.installation : this.near(name, manifest.namespace).at(-1);
    return { manifest, name, installation, deployment: sent?.manifest };
  }

  private near(name: string, namespace: string | undefined): Installation[] {
    const named = this.installations.get(name) ?? [];
    this.budget.charge(1 + named.length);
    return named.filter((each) => mayShareNamespace(each.namespace, namespace));
  }
}
