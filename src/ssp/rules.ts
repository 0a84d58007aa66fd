import { defineRules } from '../core/rule.js';

export const sspRules = defineRules({
  'ssp-list-replaced': {
    severity: 'warning',
    title: 'A patch drops entries of a list',
    description: "Lists do not merge. A patch's value replaces a lower layer's list, and some of its entries are lost.",
    remedy: 'Repeat the entries that should stay in the patch that wins.',
    basis: 'inferred',
    fix: 'unsafe',
  },
  'ssp-unpredictable-conflict': {
    severity: 'warning',
    title: 'Patches disagree, and their order is not certain',
    description:
      'Patches set one path differently. One of them has no patchOrder, or their orders tie and no higher patch ' +
      'settles the path. The platform does not promise which wins.',
    remedy: 'Give each patch a patchOrder of its own. The highest wins.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'ssp-cannot-delete': {
    severity: 'warning',
    title: 'A patch cannot delete what the service config sets',
    description:
      'A patch can only add and override values. Lotse takes it that a null at a path which the ' +
      'ShturvalServiceConfig sets is passed over, and that the value stays.',
    remedy: 'Set a value that turns the setting off, or remove the key from the ShturvalServiceConfig itself.',
    basis: 'inferred',
    fix: 'unsafe',
  },
  'ssp-shadowed-by-system': {
    severity: 'warning',
    title: 'A system patch overrides a value',
    description: 'A patch that the platform made, with patchOrder 10000, sets the same path and wins.',
    remedy: 'Raise the patchOrder of your patch above that of the system patch.',
    basis: 'documented',
    fix: 'unsafe',
  },
  'ssp-system-patch-edited': {
    severity: 'error',
    title: 'A system patch was changed or removed',
    description:
      'The platform makes patches labelled generated-by: cluster-manager or shturval-update, and needs them.',
    remedy: 'Restore it, and put your values in a patch of your own with a patchOrder above 10000.',
    basis: 'documented',
  },
  'ssp-system-patches-unseen': {
    severity: 'note',
    title: 'System patches may override these values',
    description:
      'System patches are made in the cluster, so Git lacks them. None is in the input, and a patch has an order ' +
      'that would not beat them.',
    remedy: 'Use a patchOrder above 10000, or add the output of "kubectl get shturvalservicepatch -A -o yaml".',
    basis: 'documented',
  },
  'ssp-manual-mode': {
    severity: 'warning',
    title: 'The service is not in auto mode',
    description: 'Patches are promised to apply only in auto mode. Lotse takes it that they do not apply otherwise.',
    remedy: 'Set spec.mode to auto, in the ShturvalServiceConfig or in a patch.',
    basis: 'inferred',
    fix: 'unsafe',
  },
  'ssp-service-not-found': {
    severity: 'warning',
    title: "A patch's service config is not in the input",
    description: 'No ShturvalServiceConfig has the name that the patch gives, so the patch was merged over nothing.',
    remedy: 'Send the ShturvalServiceConfig too, or correct spec.shturvalServiceConfigName.',
    basis: 'documented',
    fix: 'mixed',
  },
  'ssp-plaintext-credential': {
    severity: 'warning',
    title: 'A credential stands in the values',
    description: 'A value looks like a password, a token or a key. Whoever can read the manifest can read it.',
    remedy: "Put it in a Secret in the service's namespace, and refer to that as the chart describes.",
    basis: 'documented',
  },
  'ssc-edited-directly': {
    severity: 'warning',
    title: "A service config's values were edited",
    description: 'An update of the platform or a system patch may override edits in a ShturvalServiceConfig.',
    remedy: 'Move the edits into a patch. POST /v1/ssp/extract writes it for you.',
    basis: 'documented',
  },
  'ssp-empty-map': {
    severity: 'warning',
    title: 'An empty map clears nothing',
    description: 'Maps merge, so {} leaves the keys of the chart or of a lower layer as they are.',
    remedy: 'Set each key that should go to null.',
    basis: 'observed',
    fix: 'unsafe',
  },
  'ssp-large-number': {
    severity: 'warning',
    title: 'A template prints a large number with an exponent',
    description:
      'Helm reads numbers as floats, and a template prints 1000000 as 1e+06, unless it converts the number first.',
    remedy: 'Put the number in quotes.',
    basis: 'observed',
    fix: 'unsafe',
  },
  'ssc-dependency-cycle': {
    severity: 'warning',
    title: 'Services wait for each other',
    description: 'The dependency lists of service configs form a cycle, so none of them can be the first.',
    remedy: 'Remove one of the dependencies.',
    basis: 'inferred',
  },
  'ssp-set-changes-more': {
    severity: 'warning',
    title: 'The updated patch changes other values too',
    description: 'With a higher patchOrder, all values of a patch beat those of the patches that it passes.',
    remedy: 'Use the option name to put the values in a new patch.',
    basis: 'documented',
  },
  'ssp-name-not-found': {
    severity: 'error',
    title: 'An option names something that is not in the input',
    description: 'The option service or without names a service or a patch that neither the request nor the site has.',
    remedy: 'Correct the name, or send the manifest.',
    basis: 'observed',
  },
  'ssp-path-not-set': {
    severity: 'note',
    title: 'The merged values lack the path',
    description: "The merged values have nothing at the path that was asked for, so only the chart's default counts.",
    remedy: 'Check the spelling and the indentation of the key, and the service that the patch names.',
    basis: 'observed',
  },
  'ssp-previous-unreadable': {
    severity: 'warning',
    title: 'An earlier manifest cannot be read',
    description: 'A config or a patch in previous has a wrong field, so its values were not compared.',
    remedy: 'Send the manifest as the cluster had it.',
    basis: 'observed',
  },
  'ssc-shipped-missing': {
    severity: 'error',
    title: 'The shipped service config is missing',
    description: 'Edits are found by comparing a ShturvalServiceConfig with the one of the same name in previous.',
    remedy: 'Send the ShturvalServiceConfig as the platform shipped it in previous.',
    basis: 'observed',
  },
  'ssc-edit-not-movable': {
    severity: 'warning',
    title: 'An edit lies outside the values',
    description: "A patch holds values. An edit of the config's chart, version or another field is not moved into it.",
    remedy: 'Keep this edit in the ShturvalServiceConfig.',
    basis: 'inferred',
  },
  'ssp-extract-changes-values': {
    severity: 'warning',
    title: 'The extracted patch changes the merged values',
    description: 'In a patch, an edit can beat another patch that overrides it today, so Helm gets another value.',
    remedy: 'Remove the key from the extracted patch, or choose a lower order with the option patchOrder.',
    basis: 'documented',
  },
  'ssp-name-taken': {
    severity: 'error',
    title: 'The name for the new patch is taken',
    description: 'Another patch has this name, and applying the new one would replace it.',
    remedy: 'Choose another name, or leave the option name out.',
    basis: 'observed',
  },
});
