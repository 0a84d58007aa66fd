// An OperatorGroup says which namespaces the operators in its own namespace watch. Each CSV must support that.
import { groupBy } from '../../core/grouping.js';
import type { Field, Manifest } from '../../core/manifest.js';
import type { Input, RequestState } from '../../core/operation.js';
import { listOf, quote } from '../../core/words.js';
import { isObject } from '../../kube/json.js';
import { readSelector } from '../../kube/selector.js';
import { reportInvalid } from '../../manifests/index.js';
import { OPERATOR_GROUP } from '../kinds.js';
import type { Installation } from '../operators/installations.js';
import { installRules } from './rules.js';

const ALL_NAMESPACES = '';
const NAMESPACED_MODES = ['OwnNamespace', 'SingleNamespace', 'MultiNamespace'];

function namesIn(list: Field): string[] {
  return [...new Set(list.items().map(({ value }) => String(value ?? '')))];
}

/** `targetNamespaces` beats the selector. Undefined for a selector whose matches only the cluster knows. */
function targetsOf({ root }: Manifest): string[] | undefined {
  const named = namesIn(root.at('spec', 'targetNamespaces'));
  if (named.length > 0) return named;
  const selector = root.at('spec', 'selector');
  if (selector.at('matchLabels').entries().length + selector.at('matchExpressions').items().length === 0)
    return [ALL_NAMESPACES];
  const selected = namesIn(root.at('status', 'namespaces'));
  return selected.length > 0 ? selected : undefined;
}

function modesFor(targets: readonly string[], own: string): string[] {
  if (targets.length > 1) return targets.includes(own) ? ['MultiNamespace', 'OwnNamespace'] : ['MultiNamespace'];
  if (targets[0] === ALL_NAMESPACES) return ['AllNamespaces'];
  return targets[0] === own ? ['OwnNamespace'] : ['SingleNamespace'];
}

function checkTargets({ root }: Manifest, state: RequestState): void {
  const [targets, selector] = [root.at('spec', 'targetNamespaces'), root.at('spec', 'selector')];
  const names = namesIn(targets);
  if (names.length > 1 && names.includes(ALL_NAMESPACES)) {
    reportInvalid(targets, 'must not list "", which stands for all namespaces, beside others', state);
  }
  if (isObject(selector.value) && !readSelector(selector.value).selector) {
    reportInvalid(selector, 'must be a valid label selector', state);
  }
}

function reportConflict(groups: readonly Manifest[], { root }: Manifest, { findings }: RequestState): void {
  const names = listOf(groups.slice(0, 20).map(({ name }) => quote(name)));
  findings.add(installRules['operator-group-conflict'], {
    message: `Namespace ${quote(groups[0]?.namespace ?? '')} has the OperatorGroups ${names}, so OLM installs nothing there.`,
    at: root.at('metadata', 'name'),
  });
}

function checkInstallModes({ manifest, namespace = '' }: Installation, group: Manifest, state: RequestState): void {
  const modes = manifest.root.at('spec', 'installModes');
  const supported = modes
    .items()
    .filter((mode) => mode.at('supported').value === true)
    .map((mode) => String(mode.at('type').value));
  const targets = targetsOf(group);
  state.budget.charge(supported.length + (targets?.length ?? 0));
  const needed = targets ? modesFor(targets, namespace) : NAMESPACED_MODES;
  const lacking = needed.filter((mode) => !supported.includes(mode));
  if (targets ? lacking.length === 0 : lacking.length < needed.length) return;
  state.findings.add(installRules['csv-install-mode-unsupported'], {
    message:
      `OperatorGroup ${quote(group.name)} needs the install mode ${listOf(lacking, targets ? 'and' : 'or')}. ` +
      `${manifest.name} supports ${listOf(supported) || 'none'}.`,
    at: manifest.fromContext ? group.root.at('spec', 'targetNamespaces') : modes,
  });
}

/** The OperatorGroups of the request and the site context. One that names no namespace could go anywhere. */
export class OperatorGroups {
  private readonly byNamespace: ReadonlyMap<string, readonly Manifest[]>;
  /** The namespaces for which the request has one. */
  private readonly sent: ReadonlySet<string | undefined>;

  constructor(private readonly input: Input) {
    this.byNamespace = groupBy(input.known.latest(OPERATOR_GROUP), ({ namespace }) => [namespace]);
    this.sent = new Set(input.manifests.ofKind(OPERATOR_GROUP).flatMap(({ namespace }) => namespace ?? []));
  }

  isSentFor(namespace: string | undefined): boolean {
    return this.sent.has(namespace);
  }

  checkGroup(group: Manifest): void {
    checkTargets(group, this.input);
    const groups = this.byNamespace.get(group.namespace ?? '') ?? [];
    if (groups.length > 1) reportConflict(groups, group, this.input);
  }

  /** With no OperatorGroup in the input nothing is said, since the cluster may well have one. */
  checkOperator(installation: Installation): void {
    const { manifest, namespace } = installation;
    const groups = this.byNamespace.get(namespace ?? '') ?? [];
    if (groups.length > 1 && !this.isSentFor(namespace)) reportConflict(groups, manifest, this.input);
    if (groups.length === 1 && groups[0]) checkInstallModes(installation, groups[0], this.input);
  }
}
