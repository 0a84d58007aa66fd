import { toYaml } from '../../../manifests/write.js';
import type { Editor } from '../answer/editing.js';
import { button, codeBlock } from '../controls.js';
import type { Child } from '../dom.js';
import { profileTree } from '../pictures/profile-tree.js';
import { type Answered, badge, card, cards, folded, type ResultOf } from './parts.js';
import { manifestsProduct, product } from './products.js';

type Profile = ResultOf<'clusterProfilesCheck'>;

function readiness(ready: boolean): HTMLElement {
  return ready ? badge('good', 'ready') : badge('error', 'not ready');
}

/** With no editor it is only shown, as where every file in the editor would go into the profile. */
function roleProduct({ missingRole }: Pick<Profile, 'missingRole'>, editor?: Editor): Child {
  if (!missingRole) return undefined;
  const [name, text] = ['missing-role.yaml', toYaml(missingRole)];
  const add =
    editor && button('Add to the editor', () => editor.addFile(name, text), { icon: 'apply', class: 'button primary' });
  return product('The missing role', name, text, { action: add });
}

export function drawProfileCheck({ report, editor }: Answered<Profile>): Child {
  return cards(report.results, (result) => {
    const { resource, ready, objects, status, effectiveSpec } = result;
    const rendered = objects.flatMap(({ manifest }) => manifest ?? []);
    return card(
      resource,
      readiness(ready),
      profileTree(result),
      roleProduct(result, editor),
      manifestsProduct('Rendered manifests', `${resource.name}-objects.yaml`, rendered),
      folded(
        'Effective spec and status',
        codeBlock('Effective spec and status', toYaml({ spec: effectiveSpec, status })),
      ),
    );
  });
}

export function drawProfileBuild({ report, request }: Answered<ResultOf<'clusterProfilesBuild'>>): Child {
  const name = String(request.options.name);
  return cards(report.results, ({ manifests, ready, missingRole }) =>
    card(
      { kind: 'ClusterProfile', name },
      readiness(ready),
      roleProduct({ missingRole }),
      manifestsProduct('The profile and its Secrets', `${name}-profile.yaml`, manifests),
    ),
  );
}
