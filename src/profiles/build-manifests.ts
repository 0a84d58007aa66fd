// The manifests that the platform's form makes.

import { z } from 'zod';
import { freeMapOption, manifestsOption } from '../core/file-options.js';
import { Problem } from '../core/problem.js';
import { dnsSubdomainFault } from '../kube/names.js';
import { fieldValidationOption, textSchema } from '../manifests/index.js';
import type { ManifestText } from './build-texts.js';
import {
  KNOWN_PHASE,
  MANIFEST_LABEL,
  PROFILE,
  PROFILE_LABEL,
  SECRET,
  SIDES,
  type Side,
  SYSTEM_NAMESPACE,
} from './platform-names.js';
import { clusterNameOption, sideSchema } from './schemas.js';

type Built = Record<string, unknown>;

/** The texts of each side, by their keys in its Secret. */
export type SideTexts = Record<Side, ReadonlyMap<string, ManifestText>>;

export function keyed(texts: readonly ManifestText[]): Map<string, ManifestText> {
  return new Map(texts.map((text, index) => [`manifest-${index + 1}`, text]));
}

/** The name of a side's Secret, and the value of its label. */
export function secretName(side: Side, { name }: BuildOptions): string {
  return `${side}-${name}`;
}

function secretLabels(side: Side, options: BuildOptions): Built {
  const given = options.secretLabels?.[side] ?? {};
  const labels = { [MANIFEST_LABEL]: 'profile', [PROFILE_LABEL]: secretName(side, options), ...given };
  // The form does not let this one be removed.
  labels[MANIFEST_LABEL] ??= 'profile';
  return Object.fromEntries(Object.entries(labels).filter(([, value]) => value !== null));
}

function buildSecret(side: Side, texts: SideTexts, options: BuildOptions): Built {
  return {
    apiVersion: 'v1',
    kind: SECRET.kind,
    metadata: { name: secretName(side, options), namespace: SYSTEM_NAMESPACE, labels: secretLabels(side, options) },
    type: 'Opaque',
    stringData: Object.fromEntries(Array.from(texts[side], ([key, { text }]) => [key, text])),
  };
}

function buildSpec(texts: SideTexts, options: BuildOptions): Built {
  const { spec = {}, deployPhase = KNOWN_PHASE } = options;
  const selectors = SIDES.flatMap((side) => {
    const made = texts[side].size > 0 ? { matchLabels: { [PROFILE_LABEL]: secretName(side, options) } } : undefined;
    const selector = options.selector?.[side] ?? made;
    return selector ? [[`${side}ManifestsSelector`, selector]] : [];
  });
  if (selectors.length === 0) return spec;
  const furtherEntries = spec.customManifests ?? [];
  if (!Array.isArray(furtherEntries)) {
    throw new Problem('invalid-option', 'The option spec.customManifests must be a list.');
  }
  return { ...spec, customManifests: [{ deployPhase, ...Object.fromEntries(selectors) }, ...furtherEntries] };
}

/** A Secret for each side that has texts, then the profile. */
export function buildManifests(texts: SideTexts, options: BuildOptions): Built[] {
  const { name, labels, annotations } = options;
  const secrets = SIDES.filter((side) => texts[side].size > 0).map((side) => buildSecret(side, texts, options));
  const profile = {
    apiVersion: `${PROFILE.group}/${PROFILE.versions[0]}`,
    kind: PROFILE.kind,
    metadata: { name, namespace: SYSTEM_NAMESPACE, ...(labels && { labels }), ...(annotations && { annotations }) },
    spec: buildSpec(texts, options),
  };
  return [...secrets, profile];
}

const mapPerSide = z.strictObject({
  client: freeMapOption('For the new cluster.'),
  platform: freeMapOption('For the management cluster.'),
});

export const buildOptionsSchema = z.object({
  name: textSchema(dnsSubdomainFault).describe('The name of the profile.'),
  client: manifestsOption('Manifests for the new cluster. Each text becomes one key of a Secret, exactly as written.'),
  platform: manifestsOption("Manifests for the new cluster's namespace in the management cluster."),
  side: sideSchema.optional().describe('Where plain manifests in the body go. The default is `client`.'),
  deployPhase: z.string().optional().describe(`When the manifests are deployed. The default is \`${KNOWN_PHASE}\`.`),
  spec: freeMapOption("Further settings for the profile's spec."),
  labels: freeMapOption("The profile's labels."),
  annotations: freeMapOption("The profile's annotations."),
  secretLabels: mapPerSide
    .optional()
    .describe("Further labels for each side's Secret. A null removes `cluster.shturval.tech/profile`."),
  selector: mapPerSide.optional().describe('A label selector for each side, in place of the one that is made.'),
  clusterName: clusterNameOption,
  fieldValidation: fieldValidationOption,
});
export type BuildOptions = z.output<typeof buildOptionsSchema>;
