import type { ManifestSet } from '../core/manifest.js';
import { defineOperation, type Input } from '../core/operation.js';
import { quote } from '../core/words.js';
import {
  countLines,
  type Locate,
  manifestSetOf,
  parseStream,
  plainStream,
  readEmbedded,
  readSources,
  withContext,
} from '../manifests/index.js';
import {
  type BuildOptions,
  buildManifests,
  buildOptionsSchema,
  keyed,
  type SideTexts,
  secretName,
} from './build-manifests.js';
import { textsFor } from './build-texts.js';
import { type CheckedProfile, ProfileChecker } from './checker.js';
import { PROFILE, SECRET, SIDES } from './platform-names.js';
import { missingRoleOf } from './result.js';
import { profileRules } from './rules.js';
import { buildResultSchema } from './schemas.js';
import { viewBuild } from './view.js';

/** Reads a built Secret's values so that findings point into the texts that the caller sent. */
function parserFor(texts: SideTexts, options: BuildOptions): typeof readEmbedded {
  return (host, budget, derived) => {
    const side = SIDES.find((each) => secretName(each, options) === host.manifest?.name);
    const sent = side && !host.manifest?.fromContext ? texts[side].get(String(host.path().at(-1))) : undefined;
    if (!sent || !derived?.offsetInHost) return readEmbedded(host, budget, derived);
    const { text, offsetInHost } = derived;
    const locate: Locate = (start, end) => sent.locate(offsetInHost(start), offsetInHost(end));
    budget.chargeLines(countLines(text));
    return parseStream(plainStream(text), { locate, file: sent.file, fromContext: false, host }, budget);
  };
}

/** A Secret that its selector misses is created all the same, so it is checked all the same. */
function checkMissedSecrets(
  built: ManifestSet,
  { sides }: CheckedProfile,
  checker: ProfileChecker,
  input: Input,
): void {
  const missed = SIDES.flatMap((side) => {
    const secret = built.ofKind(SECRET).find(({ name }) => name.startsWith(`${side}-`));
    return secret && !sides[side].some((delivery) => delivery.secret === secret) ? [{ side, secret }] : [];
  });
  for (const { side, secret } of missed) {
    checker.checkObjects([checker.deliveries.of(secret, side)]);
    input.findings.add(profileRules['profile-selector-misses-secret'], {
      message: `The ${side} selector does not pick Secret ${quote(secret.name)}, so its manifests are not deployed.`,
      at: secret.root.at('metadata', 'labels'),
    });
  }
}

export const clusterProfilesBuild = defineOperation({
  id: 'clusterProfilesBuild',
  path: '/v1/cluster-profiles/build',
  summary: 'Build a ClusterProfile and its Secrets from manifests',
  description:
    "Does what the platform's form does: it puts the manifests of each side into a labelled Secret, and makes the " +
    'profile that selects them. The findings are those of `/v1/cluster-profiles/check` on what was built. ' +
    '`format=raw` is the manifests as a YAML stream, for `kubectl apply`.',
  options: buildOptionsSchema,
  result: buildResultSchema,
  example: { files: ['profiles/team-namespace.yaml'], options: { name: 'team', spec: { timeZone: 'Asia/Omsk' } } },
  needs: [],
  loads: 'texts',
  *run(request, options) {
    const { side: bodySide = 'client', clusterName, fieldValidation } = options;
    const { budget } = request;
    const texts = {
      client: keyed(textsFor('client', bodySide, request)),
      platform: keyed(textsFor('platform', bodySide, request)),
    };
    const manifests = buildManifests(texts, options);
    budget.reserveJson(manifests);
    const built = manifestSetOf(
      readSources([{ content: JSON.stringify(manifests), unlocated: true }], budget).manifests,
    );
    const input = { ...request, manifests: built, known: withContext(request.known, built), previous: undefined };
    const checker = new ProfileChecker(input, { clusterName, fieldValidation, parse: parserFor(texts, options) });
    for (const profile of built.ofKind(PROFILE)) {
      const checked = checker.check(profile);
      checkMissedSecrets(built, checked, checker, input);
      yield { manifests, ready: checked.ready, missingRole: missingRoleOf(checked) };
    }
  },
  view: viewBuild,
  raw: ({ manifests }) => ({ format: 'yaml-stream', value: manifests }),
});
