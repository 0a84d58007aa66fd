import { defineRules } from '../core/rule.js';

const specRules = defineRules({
  'profile-empty': {
    severity: 'error',
    title: 'A profile sets nothing',
    description: 'A ClusterProfile needs at least one parameter in its spec.',
    remedy: 'Add customManifests or a setting, or use the default profile instead.',
    basis: 'documented',
  },
  'profile-wrong-namespace': {
    severity: 'warning',
    title: 'A profile lies outside kube-system',
    description: 'Profiles belong in kube-system of the management cluster. The platform may not see one elsewhere.',
    remedy: 'Set metadata.namespace to kube-system.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'profile-unknown-phase': {
    severity: 'note',
    title: 'A deploy phase is not known',
    description: 'The only phase that the vendor names is postsscdeploy, so Lotse cannot tell whether this one exists.',
    remedy: 'Use postsscdeploy, unless your platform has this phase.',
    basis: 'inferred',
    fix: 'mixed',
  },
  'profile-fallback': {
    severity: 'note',
    title: 'The platform fills in unset settings',
    description: "Unset, the time zone is Europe/Moscow, and logs and metrics go to the platform's own services.",
    remedy: 'Set them in the profile if the fallback does not suit the cluster.',
    basis: 'documented',
  },
  'profile-override-ignored': {
    severity: 'warning',
    title: 'An override has no effect',
    description: 'Of the Kubelet, Kubeadm and Cluster API parameters, only those of the default profile can be set.',
    remedy: 'Correct the name of the parameter, or remove it.',
    basis: 'documented',
    fix: 'mixed',
  },
  'profile-overrides-unchecked': {
    severity: 'note',
    title: 'Overrides were not checked',
    description: 'Which Kubelet, Kubeadm and Cluster API parameters take effect depends on the default profile.',
    remedy: 'Send default-client-cluster-profile too, or put it in the site context.',
    basis: 'inferred',
  },
});

const selectionRules = defineRules({
  'profile-secret-ignored': {
    severity: 'warning',
    title: 'A matching Secret is not used',
    description: 'A selector picks only Secrets in kube-system that have the label cluster.shturval.tech/manifest.',
    remedy: 'Add the label, and put the Secret in kube-system.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'profile-broad-selector': {
    severity: 'warning',
    title: 'A selector picks every labelled Secret',
    description: 'It is empty or has only the label that all manifest Secrets carry, so it picks those of others too.',
    remedy: "Select by a label of the profile's own, such as cluster.shturval.tech/profile.",
    basis: 'inferred',
  },
  'profile-no-secrets': {
    severity: 'warning',
    title: 'A selector picks no Secret',
    description: 'No Secret that Lotse was given is picked, so no manifests were checked and none may be deployed.',
    remedy: "Send the Secrets too, or compare their labels with the profile's selector.",
    basis: 'inferred',
  },
  'profile-secret-both-sides': {
    severity: 'warning',
    title: 'A Secret feeds both sides',
    description: 'Its manifests are created in the new cluster and in the management cluster.',
    remedy: 'Give each side Secrets and labels of its own.',
    basis: 'inferred',
  },
  'profile-selector-misses-secret': {
    severity: 'warning',
    title: 'A built Secret is not picked by its profile',
    description: 'The Secret would be created, but its labels do not match the selector of its side.',
    remedy: 'Make the options secretLabels and selector agree.',
    basis: 'documented',
  },
});

const secretRules = defineRules({
  'profile-secret-type': {
    severity: 'warning',
    title: 'A Secret is not Opaque',
    description: 'The platform expects manifests in Secrets of the type Opaque.',
    remedy: 'Set type to Opaque, or keep the selector from picking this Secret.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'profile-secret-empty': {
    severity: 'warning',
    title: 'A Secret has no keys',
    description: 'A picked Secret has neither data nor stringData, so it adds nothing to the cluster.',
    remedy: 'Put manifests under stringData.',
    basis: 'inferred',
  },
  'profile-secret-too-large': {
    severity: 'error',
    title: 'A Secret is over 1 MiB',
    description: 'The API server refuses a Secret whose values add up to more than 1,048,576 bytes.',
    remedy: 'Split the manifests over several Secrets with the same labels.',
    basis: 'observed',
  },
  'profile-manifest-invalid': {
    severity: 'error',
    title: "A Secret's value is not a manifest",
    description: 'Each value must be non-empty, valid YAML, and each document needs apiVersion, kind and a name.',
    remedy: 'Correct the value, or move it to a Secret that no profile picks.',
    basis: 'documented',
  },
  'profile-object-name': {
    severity: 'error',
    title: 'Kubernetes refuses the name of an object',
    description: 'The profile can be ready all the same, and fails when it is applied.',
    remedy: 'Rename the object.',
    basis: 'inferred',
    fix: 'unsafe',
  },
  'profile-duplicate-object': {
    severity: 'error',
    title: 'An object is deployed twice',
    description: 'One side has the same object more than once. The profile is ready, and fails when it is applied.',
    remedy: 'Remove one copy, or narrow the selector.',
    basis: 'documented',
  },
  'profile-unknown-placeholder': {
    severity: 'warning',
    title: 'Template text is not replaced',
    description: 'The only placeholder is {{ .ClusterName }}. Other text in double braces stays as it is.',
    remedy: 'Write {{ .ClusterName }} or the value itself, unless the braces are meant for another tool.',
    basis: 'inferred',
  },
  'profile-cluster-name-assumed': {
    severity: 'note',
    title: "A stand-in took the place of the cluster's name",
    description: 'The name of the new cluster fills the placeholder, and is its namespace in the management cluster.',
    remedy: 'Set the option clusterName to see the real names.',
    basis: 'inferred',
  },
});

const platformRules = defineRules({
  'profile-group-not-allowed': {
    severity: 'error',
    title: 'An API group is not allowed in the management cluster',
    description: 'The platform side takes only the API groups that the vendor lists. No role changes that.',
    remedy: 'Move the object to the client side, or create it by other means.',
    basis: 'inferred',
  },
  'profile-permission-denied': {
    severity: 'error',
    title: 'The cluster manager may not create an object',
    description: 'shturval-cluster-manager-role must allow "create" on each resource of the platform side.',
    remedy: 'Apply the ClusterRole that /v1/cluster-profiles/check gives as missingRole in the management cluster.',
    basis: 'inferred',
  },
  'profile-aggregate-label-ignored': {
    severity: 'warning',
    title: 'A label for aggregating roles is not text',
    description: 'Lotse counts a label in roleAggregateLabels of shturval-cluster-manager only if its value is text.',
    remedy: 'Write roleAggregateLabels as a map, with each value in quotes, such as custom/role: "true".',
    basis: 'inferred',
    fix: 'safe',
  },
  'profile-role-overwritten': {
    severity: 'warning',
    title: 'An aggregated role loses its own rules',
    description:
      'Kubernetes overwrites the rules of a ClusterRole with those of the roles that its aggregationRule selects.',
    remedy: 'Remove the aggregationRule, or move the rules to a role of their own.',
    basis: 'observed',
  },
  'profile-foreign-namespace': {
    severity: 'warning',
    title: "An object names a namespace that is not the new cluster's",
    description: "The platform side creates objects in the new cluster's namespace of the management cluster.",
    remedy: 'Leave the namespace out, or write {{ .ClusterName }}.',
    basis: 'inferred',
    fix: 'unsafe',
  },
  'profile-kind-unchecked': {
    severity: 'note',
    title: 'An object in a Secret has no known schema',
    description: 'Lotse cannot tell whether the cluster serves its kind, or takes its fields.',
    remedy: "Send the kind's CustomResourceDefinition too.",
    basis: 'observed',
  },
  'profile-resource-guessed': {
    severity: 'note',
    title: "A kind's resource name was guessed",
    description: 'Roles name resources, not kinds, and Lotse has neither a CRD nor a table entry for this kind.',
    remedy: "Send the kind's CustomResourceDefinition too.",
    basis: 'inferred',
  },
});

export const profileRules = { ...specRules, ...selectionRules, ...secretRules, ...platformRules };
