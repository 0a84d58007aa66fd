import type { Domain } from '../core/operation.js';
import { kasten } from '../kasten/index.js';
import { memcached } from '../memcached/index.js';
import { olm } from '../olm/index.js';
import { profiles } from '../profiles/index.js';
import { ssp } from '../ssp/index.js';

const LIST = [olm, kasten, ssp, memcached, profiles] as const;

/** Operations, rules and the checks of `/v1/check` all derive from this list. */
export const DOMAINS: readonly Domain[] = LIST;

export type DomainOperation = (typeof LIST)[number]['operations'][number];

export const READ_KINDS = [...new Set(DOMAINS.flatMap(({ kinds }) => kinds))];

/** Kubernetes' own kinds are in every repository, and are read only where a manifest of ours refers to them. */
export const OWN_KINDS = READ_KINDS.filter(
  ({ group }) => group === 'lotse' || (group.includes('.') && !group.endsWith('.k8s.io')),
);
