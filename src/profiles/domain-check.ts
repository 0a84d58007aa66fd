import type { CheckedManifest, DomainCheck, Input } from '../core/operation.js';
import { Examiner } from './examiner.js';
import { CLUSTER_ROLE, PROFILE, SECRET, SIDES } from './platform-names.js';
import { profilesConcerned } from './touched.js';

function* judgeProfiles(input: Input): Generator<CheckedManifest> {
  const profiles = profilesConcerned(input, true);
  if (profiles.length === 0) return;
  const examiner = new Examiner(input, { isAmongAllChecks: true });
  for (const profile of profiles) {
    const { ready, sides } = examiner.examine(profile);
    yield { manifest: profile, pending: !ready };
    for (const side of SIDES) {
      const cluster = `profile/${profile.name}/${side}`;
      for (const { secret, objects } of sides[side]) {
        yield { manifest: secret, embedded: { cluster, manifests: objects.map(({ manifest }) => manifest) } };
      }
    }
  }
  for (const manifest of examiner.deliveries.judged) yield { manifest };
}

export const profileCheck: DomainCheck = { kinds: [PROFILE, SECRET, CLUSTER_ROLE], run: judgeProfiles };
