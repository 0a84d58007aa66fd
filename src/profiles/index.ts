import type { CheckedManifest, Domain, Input } from '../core/operation.js';
import { clusterProfilesBuild } from './build.js';
import { clusterProfilesCheck } from './check.js';
import { ProfileChecker } from './checker.js';
import { CLUSTER_ROLE, PROFILE, SECRET, SIDES } from './platform-names.js';
import { profileRules } from './rules.js';
import { profilesConcerned } from './touched.js';

function* checkProfiles(input: Input): Generator<CheckedManifest> {
  const concerned = profilesConcerned(input, true);
  if (concerned.length === 0) return;
  const checker = new ProfileChecker(input, { isAmongAllChecks: true });
  for (const profile of concerned) {
    const { ready, sides } = checker.check(profile);
    yield { manifest: profile, pending: !ready };
    for (const side of SIDES) {
      const cluster = `profile/${profile.name}/${side}`;
      for (const { secret, objects } of sides[side]) {
        yield { manifest: secret, embedded: { cluster, manifests: objects.map(({ manifest }) => manifest) } };
      }
    }
  }
  for (const manifest of checker.deliveries.judged) yield { manifest };
}

export const profiles = {
  kinds: [PROFILE, SECRET, CLUSTER_ROLE],
  rules: profileRules,
  operations: [clusterProfilesCheck, clusterProfilesBuild],
  check: checkProfiles,
} as const satisfies Domain;
