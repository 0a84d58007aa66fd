// Policies in CEL that Lotse did not write. test/cluster/simulate-cel.test.ts puts them to the real tools.
import jsonPatch from 'fast-json-patch';
import { manifest } from '../../support/manifests.js';
import { CONTAINERS } from './support.js';

const C = 'object.spec.install.spec.deployments[0].spec.template.spec.containers';
const FIRST = `${CONTAINERS}/0`;
const TYPE = 'Object.spec.install.spec.deployments.spec.template.spec.containers';

export const CSV_RULE = {
  apiGroups: ['operators.coreos.com'],
  apiVersions: ['v1alpha1'],
  resources: ['clusterserviceversions'],
  operations: ['CREATE', 'UPDATE'],
};

const patching = (...expressions) => ({
  mutations: expressions.map((expression) => ({ patchType: 'JSONPatch', jsonPatch: { expression } })),
});
const applying = (expression) => ({
  mutations: [{ patchType: 'ApplyConfiguration', applyConfiguration: { expression } }],
});
const op = (name, path, value) => `JSONPatch{op: "${name}", path: "${path}"${value ? `, value: ${value}` : ''}}`;
const ops = (...operations) => patching(`[${operations.join(', ')}]`);
const noting = (value) => `[${op('add', '/spec/description', value)}]`;
const note = (value) => patching(noting(value));
const MARK = note('"marked"');
const FAILS = noting('object.spec.nothing');
const when = (...expressions) => ({
  ...MARK,
  matchConditions: expressions.map((expression, index) => ({ name: `c${index}`, expression })),
});
const withVariables = (variables, spec) => ({
  ...spec,
  variables: Object.entries(variables).map(([name, expression]) => ({ name, expression })),
});
const matching = (rule, more = {}) => ({
  ...MARK,
  matchConstraints: { resourceRules: [{ ...CSV_RULE, ...rule }], ...more },
});
const appending = (word) => note(`object.spec.displayName + object.spec.?description.orValue("") + "${word}"`);

const PATCHES = {
  'a request by position': ops(op('replace', `${FIRST}/resources/requests/cpu`, '"400m"')),
  'a container by indexOf': patching(
    `[JSONPatch{op: "add", path: "${CONTAINERS}/" + string(${C}.map(c, c.name).indexOf("proxy")) + "/resources", value: {"limits": {"memory": "64Mi"}}}]`,
  ),
  'a container that is not there, by indexOf': patching(
    `[JSONPatch{op: "add", path: "${CONTAINERS}/%d/workingDir".format([${C}.map(c, c.name).indexOf("gone")]), value: "/a"}]`,
  ),
  'every container': patching(
    `${C}.transformList(i, c, JSONPatch{op: "add", path: "${CONTAINERS}/%d/workingDir".format([i]), value: "/" + c.name})`,
  ),
  'no container has the name': patching(`${C}.transformList(i, c, c.name == "gone", ${op('remove', FIRST)})`),
  'large requests only': patching(
    `${C}.transformList(i, c, quantity(c.?resources.requests.cpu.orValue("0")).isGreaterThan(quantity("500m")), JSONPatch{op: "replace", path: "${CONTAINERS}/" + string(i) + "/resources/requests/cpu", value: "500m"})`,
  ),
  'a halved request': ops(
    op(
      'add',
      `${FIRST}/resources/requests/memory`,
      `string(quantity(${C}[0].resources.requests.memory).asInteger() / 2)`,
    ),
  ),
  'a mirror for images': ops(
    op('replace', `${FIRST}/image`, `${C}[0].image.replace("example.com", "mirror.example.com")`),
  ),
  'an escaped key': patching(
    '[JSONPatch{op: "add", path: "/metadata/labels/" + jsonpatch.escapeKey("example.com/a"), value: "b"}]',
  ),
  'a tilde': note('jsonpatch.escapeKey("~/~1")'),
  'a number': ops(op('add', '/spec/install/spec/deployments/0/spec/replicas', '1 + 1')),
  'a whole double': ops(op('add', '/spec/install/spec/deployments/0/spec/replicas', '2.0')),
  'a list': ops(op('add', `${FIRST}/args`, '["--a", "--b"]')),
  'a part of the object': ops(op('add', `${CONTAINERS}/1/resources`, `${C}[0].resources`)),
  'an initialiser': ops(op('add', `${FIRST}/resources`, `${TYPE}.resources{requests: {"cpu": "1"}}`)),
  'initialisers within each other': ops(
    op(
      'add',
      `${CONTAINERS}/-`,
      `${TYPE}{name: "x", image: "x", ?workingDir: optional.none(), env: [${TYPE}.env{name: "A"}], resources: ${TYPE}.resources{}}`,
    ),
  ),
  'an initialiser of the wrong name inside another': ops(
    op('add', `${CONTAINERS}/-`, `${TYPE}{name: "x", resources: Object.wrong{}}`),
  ),
  'initialisers in a list': ops(op('add', `${FIRST}/env`, `[${TYPE}.env{name: "A", value: "b"}]`)),
  'an initialiser in a map': ops(op('add', `${FIRST}/resources`, `{"limits": ${TYPE}.resources.limits{cpu: "1"}}`)),
  'a list of maps in an initialiser': ops(
    op('add', `${CONTAINERS}/-`, `${TYPE}{name: "x", env: [{"name": "A"}], resources: {"limits": {"cpu": "1"}}}`),
  ),
  'a reserved word as a field': ops(op('add', '/metadata/annotations', 'Object.metadata.annotations{namespace: "a"}')),
  'a map of mixed values': ops(op('add', `${FIRST}/securityContext`, '{"runAsUser": 1, "privileged": false}')),
  'a map of dyn values': ops(op('add', `${FIRST}/securityContext`, '{"runAsUser": dyn(1), "privileged": dyn(false)}')),
  'a duration': note('duration("90s")'),
  'a quantity': note('quantity("1")'),
  'an optional': note('object.spec.?displayName'),
  'a null': ops(op('add', `${FIRST}/resources`, 'null')),
  'no value': ops(op('add', `${FIRST}/resources`)),
  remove: ops(op('remove', `${FIRST}/resources/limits`)),
  'remove what is missing': ops(op('remove', `${CONTAINERS}/1/resources`)),
  'replace what is missing': ops(op('replace', '/spec/description', '"a"')),
  'add below what is missing': ops(op('add', `${CONTAINERS}/1/resources/requests/cpu`, '"1"')),
  'an index past the end': ops(op('add', `${CONTAINERS}/3`, '{"name": "x"}')),
  'insert at a negative index': ops(op('add', `${CONTAINERS}/-1`, '{"name": "x"}')),
  'remove at a negative index': ops(op('remove', `${CONTAINERS}/-2`)),
  'replace at a negative index': ops(op('replace', `${CONTAINERS}/-1`, '{"name": "x"}')),
  'copy and move': ops(
    `JSONPatch{op: "copy", from: "${FIRST}/resources", path: "${CONTAINERS}/1/resources"}`,
    'JSONPatch{op: "move", from: "/spec/displayName", path: "/spec/description"}',
    op('add', '/spec/displayName', '"b"'),
  ),
  'copy what is missing': ops(`JSONPatch{op: "copy", from: "/spec/nothing", path: "${FIRST}/resources"}`),
  'a test that holds': ops(op('test', `${FIRST}/name`, '"manager"'), op('remove', `${FIRST}/resources`)),
  'a test that fails': ops(op('remove', `${FIRST}/resources`), op('test', `${FIRST}/name`, '"proxy"')),
  'a test of a missing key': ops(op('test', '/spec/description', '"a"'), op('remove', `${FIRST}/resources`)),
  'a test for null': ops(op('test', '/spec/description', 'null'), op('remove', `${FIRST}/resources`)),
  'a test below a missing key': ops(op('test', '/spec/provider/name', '"a"'), op('remove', `${FIRST}/resources`)),
  'a test past the end': ops(op('test', `${CONTAINERS}/5`, '"a"'), op('remove', `${FIRST}/resources`)),
  'an unknown operation': ops(op('merge', '/spec/description', '"a"')),
  'a path without a slash': ops(op('add', 'description', '"a"')),
  'a misspelt field of the CSV': ops(
    op('add', `${FIRST}/resource`, '{"a": "b"}'),
    op('add', '/spec/description', '"a"'),
  ),
  'a wrong type for the CSV': ops(op('add', `${FIRST}/args`, '"--a"')),
  'the same value': ops(op('replace', `${FIRST}/name`, '"manager"')),
  'a choice with an empty list': patching(`has(object.spec.description) ? [] : ${noting('"a"')}`),
  'the empty side of a choice': patching(`has(object.spec.displayName) ? [] : ${noting('"a"')}`),
  'two mutations': patching(noting('"a"'), noting('object.spec.description + "b"')),
  'the second mutation fails': patching(noting('"a"'), FAILS),
  'a missing key': patching(FAILS),
  'a failure that is ignored': {
    ...patching(noting('"a"'), FAILS, `[${op('remove', `${FIRST}/resources`)}]`),
    failurePolicy: 'Ignore',
  },
};

const EXPRESSIONS = {
  'a syntax error': patching('[JSONPatch{op: "add"'),
  'an unknown field of JSONPatch': patching('[JSONPatch{op: "add", pth: "/a"}]'),
  'a patch that is no list': patching(op('remove', '/spec/description')),
  'a patch of maps': patching('[{"op": "remove", "path": "/spec/displayName"}]'),
  'an empty patch': patching('[]'),
  'a patch of type dyn': patching(`dyn(${noting('"a"')})`),
  'an unknown variable': note('self.name'),
  'an unknown function': note('"a".shout()'),
  'newer list functions': note(
    '([[3, 1], [1]].flatten().distinct().sort().reverse() + lists.range(4).slice(1, 3)).sortBy(x, -x).map(x, string(x)).join()',
  ),
  'the request': note('[request.operation, request.name].join(" ")'),
  'the namespace of the request': note('string(request.namespace == object.metadata.namespace)'),
  'who asks': note('string(request.userInfo.username != "")'),
  'no old object': note('string(oldObject == null)'),
  variables: withVariables({ all: C, names: 'variables.all.map(c, c.name)' }, note('variables.names.join(",")')),
  'a variable that fails and is not read': withVariables({ a: 'object.spec.nothing' }, MARK),
  'a variable before its definition': withVariables({ a: 'variables.b', b: '"x"' }, note('variables.a')),
  'a variable keeps its type': withVariables({ a: '1' }, note('variables.a + "x"')),
  'a variable in two mutations': withVariables(
    { a: 'object.spec.?description.orValue("")' },
    patching(noting('variables.a + "a"'), noting('variables.a + "b"')),
  ),
  'a patch in a variable': withVariables({ a: noting('"a"') }, patching('variables.a')),
  'a patch from a variable, and another': withVariables(
    { a: noting('"a"') },
    patching(`[${op('remove', `${FIRST}/resources`)}] + variables.a`),
  ),
  'conditions that hold': when('object.metadata.name.startsWith("demo.")', `${C}.exists(c, c.name == "proxy")`),
  'a condition that does not hold': when('true', 'object.metadata.labels.tier == "gold"'),
  'a condition that fails': when('object.spec.nothing == 1'),
  'a failing condition before a false one': when('object.spec.nothing == 1', 'false'),
  'a failing condition that is ignored': { ...when('object.spec.nothing == 1'), failurePolicy: 'Ignore' },
  'a condition of type dyn': when('dyn(true)'),
  'a variable in a condition': withVariables({ a: 'true' }, when('variables.a == true')),
};

/** Kyverno's CLI lacks a CSV's schema, which these need. */
const APPLY_CONFIGURATIONS = {
  'apply a label': applying('Object{metadata: Object.metadata{labels: {"a": "b"}}}'),
  'apply a text': applying('Object{spec: Object.spec{displayName: object.spec.displayName + "!"}}'),
  'apply a new map': applying('Object{spec: Object.spec{provider: Object.spec.provider{name: "a"}}}'),
  'apply a new list': applying('Object{spec: Object.spec{keywords: ["a"]}}'),
  'apply into the deployments': applying(
    'Object{spec: Object.spec{install: Object.spec.install{spec: Object.spec.install.spec{deployments: [Object.spec.install.spec.deployments{name: "demo"}]}}}}',
  ),
  'apply an unknown field': applying('Object{spec: Object.spec{nothing: "a"}}'),
  'apply a wrong initialiser': applying('Object{spec: Object.metadata{displayName: "a"}}'),
  'apply a map': applying('{"spec": {"displayName": "a"}}'),
};

const LABELLED = { matchLabels: { tier: 'silver' } };
const CONFIG_MAP = { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' } };
const sized = { ...note('params.data.size'), ...CONFIG_MAP };
const referring = (paramRef, parameterNotFoundAction = 'Deny') => ({
  paramRef: { ...paramRef, parameterNotFoundAction },
});
const RENAMING = ops(op('replace', `${FIRST}/name`, '"operator"'));
const again = (spec) => ({ ...spec, reinvocationPolicy: 'IfNeeded' });

/** `binding` is more of the binding's spec, and `next` a second policy. Only the API server is asked about these. */
const ADMISSION = {
  'the kind in the request': note('request.kind.kind + request.resource.resource'),
  wildcards: matching({ apiGroups: ['*'], apiVersions: ['*'], resources: ['*'], operations: ['*'] }),
  'all subresources': matching({ resources: ['clusterserviceversions/*'] }),
  'the status': matching({ resources: ['clusterserviceversions/status'] }),
  'the kind for the resource': matching({ resources: ['ClusterServiceVersion'] }),
  'another version': matching({ apiVersions: ['v1'] }),
  'updates only': matching({ operations: ['UPDATE'] }),
  'cluster scope': matching({ scope: 'Cluster' }),
  'its name': matching({ resourceNames: ['demo.v1.0.0'] }),
  'a star for its name': matching({ resourceNames: ['demo.*'] }),
  Deployments: matching({ apiGroups: ['apps'], apiVersions: ['v1'], resources: ['deployments'] }),
  'an exclusion': matching({}, { excludeResourceRules: [{ ...CSV_RULE, resourceNames: ['demo.v1.0.0'] }] }),
  'its label': matching({}, { objectSelector: LABELLED }),
  'another label': matching({}, { objectSelector: { matchExpressions: [{ key: 'tier', operator: 'DoesNotExist' }] } }),
  "its namespace's label": matching({}, { namespaceSelector: LABELLED }),
  "another namespace's name": matching(
    {},
    { namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'other' } } },
  ),
  'the namespace object': note('namespaceObject.metadata.labels.tier'),
  'no binding': { ...MARK, binding: null },
  'a binding for another label': {
    ...MARK,
    binding: { matchResources: { objectSelector: { matchLabels: { a: 'b' } } } },
  },
  'a binding for updates': {
    ...MARK,
    binding: { matchResources: { resourceRules: [{ ...CSV_RULE, operations: ['UPDATE'] }] } },
  },
  'no reinvocationPolicy': { ...MARK, reinvocationPolicy: undefined },
  'no mutations': { mutations: [] },
  'parameters by name': { ...sized, binding: referring({ name: 'sizes' }) },
  'parameters by label': { ...sized, binding: referring({ selector: LABELLED }) },
  'parameters that are missing': { ...sized, binding: referring({ name: 'gone' }, 'Allow') },
  'parameters without a reference': { ...note('string(params == null)'), ...CONFIG_MAP },
  'parameters without a kind': note('string(params == null)'),
  // The order of two policies is not fixed, so these give the same in both.
  'two policies': { ...appending('a'), next: RENAMING },
  'reinvocation after a change': { ...again(appending('a')), next: RENAMING },
  'reinvocation of a lone policy': again(appending('a')),
};

const casesOf = (specs, isForKyverno) => Object.entries(specs).map(([title, spec]) => ({ title, spec, isForKyverno }));

export const CASES = [
  ...casesOf({ ...PATCHES, ...EXPRESSIONS }, true),
  ...casesOf({ ...APPLY_CONFIGURATIONS, ...ADMISSION }, false),
].map((each, index) => ({ ...each, name: `case-${index}` }));

export function csvOf({ name }) {
  const resources = { requests: { cpu: '800m', memory: '256Mi' }, limits: { memory: '512Mi' } };
  const containers = [
    { name: 'manager', image: 'example.com/demo:1', resources },
    { name: 'proxy', image: 'example.com/proxy:1' },
  ];
  const labels = { app: 'demo' };
  const spec = { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } };
  const install = { strategy: 'deployment', spec: { deployments: [{ name: 'demo', spec }] } };
  const metadata = { name: 'demo.v1.0.0', namespace: name, labels: { tier: 'silver' } };
  return manifest('operators.coreos.com/v1alpha1', 'ClusterServiceVersion', metadata, {
    spec: { displayName: 'Demo', install },
  });
}

const DEFAULTS = {
  failurePolicy: 'Fail',
  reinvocationPolicy: 'Never',
  matchConstraints: { resourceRules: [CSV_RULE] },
};

function policyAndBinding({ binding = {}, next: _, ...spec }, name, namespace) {
  const of = (kind, spec) => manifest('admissionregistration.k8s.io/v1beta1', kind, { name }, { spec });
  const policy = of('MutatingAdmissionPolicy', { ...DEFAULTS, ...spec });
  if (!binding) return [policy];
  const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': namespace } };
  const matchResources = { namespaceSelector, ...binding.matchResources };
  return [policy, of('MutatingAdmissionPolicyBinding', { policyName: name, ...binding, matchResources })];
}

/** The case's own namespace, its parameters, and policies that reach no other namespace. */
export function nativeManifestsOf({ name, spec }) {
  const labels = { tier: 'silver' };
  const configMap = manifest(
    'v1',
    'ConfigMap',
    { name: 'sizes', namespace: name, labels },
    { data: { size: 'small' } },
  );
  return [
    manifest('v1', 'Namespace', { name, labels }),
    ...(spec.paramKind ? [configMap] : []),
    ...policyAndBinding(spec, name, name),
    ...(spec.next ? policyAndBinding(spec.next, `${name}-next`, name) : []),
  ];
}

export function kyvernoPolicyOf({ name, spec }) {
  return manifest('policies.kyverno.io/v1', 'MutatingPolicy', { name }, { spec: { ...DEFAULTS, ...spec } });
}

export function changesOf(before, after) {
  const written = ({ metadata: { labels, annotations }, spec }) => ({ metadata: { labels, annotations }, spec });
  const changes = jsonPatch.compare(...[before, after].map((csv) => JSON.parse(JSON.stringify(written(csv)))));
  return changes.sort((left, right) => left.path.localeCompare(right.path));
}
