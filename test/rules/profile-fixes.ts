import { podText, profileText, secretText, stream } from '../support/texts.js';
import { at, fixesOf } from './support.js';

const both = stream(profileText(), secretText(podText.replace('Pod', 'ConfigMap')));
const inSecret = (lines) => stream(profileText(), secretText(`apiVersion: v1\nkind: ConfigMap\nmetadata:\n${lines}`));
const onPlatform = (lines) => inSecret(`  name: "{{ .ClusterName }}-a"\n${lines}`).replace('clientM', 'platformM');
const kubelet = (name, key) => `${profileText(name)}  kubelet: {${key}: 1}\n`;
const manager = (value) => `${both.replace('clientM', 'platformM')}---
apiVersion: ops.shturval.tech/v1beta2
kind: ShturvalServiceConfig
metadata: {name: shturval-cluster-manager}
spec:
  customvalues: |
    roleAggregateLabels:
      custom/role: ${value} # ours
`;

export default [
  ...fixesOf('profile-wrong-namespace', at(both, 'kube-system'), [['unsafe', 'shop', 'kube-system']]),
  ...fixesOf('profile-unknown-phase', at(both, 'postsscdeploy'), [['safe', 'postSscDeploy', 'postsscdeploy']]),
  ...fixesOf('profile-secret-type', at(both, 'Opaque'), [['unsafe', 'custom', 'Opaque']]),
  ...fixesOf('profile-secret-ignored', at(both, 'cluster.shturval.tech/manifest: "", team: a'), [
    ['unsafe', 'team: a', 'team: a, cluster.shturval.tech/manifest: profile'],
  ]),
  ...fixesOf('profile-object-name', inSecret, [['unsafe', '  name: Web\n', '  name: web\n']]),
  ...fixesOf('profile-foreign-namespace', onPlatform, [['unsafe', '  namespace: shop\n', '']]),
  ...fixesOf(
    'profile-override-ignored',
    (key) => stream(kubelet('default-client-cluster-profile', 'maxPods'), kubelet('edge', key)),
    [['safe', 'maxpods', 'maxPods']],
  ),
  ...fixesOf('profile-aggregate-label-ignored', manager, [['safe', 'true', '"true"']]),
];
