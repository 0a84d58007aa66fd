import { z } from 'zod';
import type { Manifest } from '../core/manifest.js';
import { didYouMean } from '../core/nearest.js';
import { defineOperation, type Input } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { listOf, quote } from '../core/words.js';
import { CRD, fieldValidationOption } from '../manifests/index.js';
import { SERVICE_KINDS } from '../ssp/index.js';
import { ProfileChecker } from './checker.js';
import { CLUSTER_ROLE, PROFILE, SECRET } from './platform-names.js';
import { toResult } from './result.js';
import { checkResultSchema, clusterNameOption } from './schemas.js';
import { profilesConcerned } from './touched.js';
import { viewProfiles } from './view.js';

function profilesNamed(name: string, { known, budget }: Input): Manifest[] {
  const profiles = known.ofKind(PROFILE);
  const named = profiles.filter((profile) => profile.name === name);
  if (named.length > 0) return named;
  const names = [...new Set(profiles.map((profile) => profile.name))];
  const suggestion = didYouMean(name, names, budget) ?? `The profiles are: ${listOf(names.map(quote)) || 'none'}.`;
  throw new Problem('nothing-to-do', `There is no ClusterProfile ${quote(name)}. ${suggestion}`);
}

export const clusterProfilesCheck = defineOperation({
  id: 'clusterProfilesCheck',
  path: '/v1/cluster-profiles/check',
  summary: 'Check whether a ClusterProfile will be ready',
  description:
    'Takes Shturval ClusterProfiles and their Secrets, and optionally ClusterRoles, CRDs, the default profile and ' +
    'the config and patches of `shturval-cluster-manager`. Gives for each profile its status, the objects that it ' +
    'creates, and the role that would end its denials. `format=raw` is that role, also when the report is not ok.',
  options: z.object({
    profile: z.string().optional().describe('The name of the only profile to check. It may be in the site context.'),
    clusterName: clusterNameOption,
    fieldValidation: fieldValidationOption,
    include: z
      .array(z.enum(['manifests']))
      .optional()
      .describe("`manifests` adds each object's rendered manifest, and so shows the values of the Secrets sent."),
  }),
  result: checkResultSchema,
  example: { files: ['profiles/edge.yaml'], options: { clusterName: 'kazan' } },
  needs: [PROFILE],
  uses: [SECRET, CLUSTER_ROLE, CRD, ...SERVICE_KINDS],
  selector: 'profile',
  masksByDefault: true,
  *run(input, { profile: name, clusterName, fieldValidation, include }) {
    const profiles = name === undefined ? profilesConcerned(input, false) : profilesNamed(name, input);
    const checker = new ProfileChecker(input, { clusterName, fieldValidation });
    const withManifests = include?.includes('manifests') ?? false;
    for (const profile of profiles) {
      const checked = checker.check(profile);
      input.findings.markChecked?.(profile, !checked.ready);
      yield toResult(checked, withManifests, input.budget);
    }
  },
  view: viewProfiles,
  raw: ({ missingRole }) => ({ format: 'yaml', value: missingRole }),
  rawDespiteErrors: true,
});
