import * as p from '../profiles/support.js';

const { BUILD, CHECK, CONFIG_MAP, entry, object, POD, profile, profileWith, secret } = p;
const check = (...body) => ({ path: CHECK, body });
const onClient = (value) => check(profile('client'), secret({ a: value }));
const onPlatform = (value) => check(profile('platform'), secret({ a: value }));

export default {
  'profile-empty': check(profileWith({})),
  'profile-wrong-namespace': check({ ...profile('client'), metadata: { name: 'edge', namespace: 'shop' } }),
  'profile-unknown-phase': check(profileWith({ customManifests: [{ ...entry('client'), deployPhase: 'later' }] })),
  'profile-fallback': check(profile('client')),
  'profile-override-ignored': check(p.defaultProfile({ kubelet: { a: 1 } }), profileWith({ kubelet: { b: 1 } })),
  'profile-overrides-unchecked': check(profileWith({ kubelet: { b: 1 } })),
  'profile-secret-ignored': check(profile('client'), secret({ a: POD }, { namespace: 'shop' })),
  'profile-broad-selector': check(profile('client', {})),
  'profile-no-secrets': check(profile('client')),
  'profile-secret-both-sides': check(
    profileWith({ customManifests: [entry('client'), entry('platform')] }),
    secret({ a: CONFIG_MAP }),
  ),
  'profile-selector-misses-secret': { path: BUILD, body: { name: 'edge', client: POD, selector: { client: p.TEAM } } },
  'profile-secret-type': check(profile('client'), { ...secret({ a: POD }), type: 'example.org/manifests' }),
  'profile-secret-empty': check(profile('client'), secret({})),
  'profile-secret-too-large': onClient(`${POD}#${'.'.repeat(2 ** 20)}`),
  'profile-manifest-invalid': onClient(''),
  'profile-object-name': onClient(object('v1', 'Pod', 'Web')),
  'profile-kind-unchecked': onClient(object('example.com/v1', 'Gadget')),
  'profile-duplicate-object': onClient(`${POD}---\n${POD}`),
  'profile-unknown-placeholder': onClient(`${CONFIG_MAP}data: {a: "{{ .Region }}"}`),
  'profile-cluster-name-assumed': onClient(object('v1', 'Pod', '{{ .ClusterName }}')),
  'profile-group-not-allowed': onPlatform(object('batch/v1', 'Job')),
  'profile-permission-denied': onPlatform(POD),
  'profile-aggregate-label-ignored': check(
    profile('platform'),
    secret({ a: POD }),
    p.managerPatch('a', 1, { a: true }),
  ),
  'profile-role-overwritten': check(
    profile('platform'),
    secret({ a: POD }),
    p.role('r', p.AGGREGATED, { ...p.creates('', 'pods'), ...p.gathers({ part: 'a' }) }),
  ),
  'profile-foreign-namespace': onPlatform(object('v1', 'ConfigMap', 'one', 'shop')),
  'profile-resource-guessed': onPlatform(object('auth.shturval.tech/v1', 'Token')),
};
