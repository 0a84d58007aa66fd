import { check } from '../check/index.js';
import type { Operation } from '../core/operation.js';
import { kastenOperations } from '../kasten/index.js';
import { memcachedOperations } from '../memcached/index.js';
import { olmOperations } from '../olm/index.js';
import { profileOperations } from '../profiles/index.js';
import { sspOperations } from '../ssp/index.js';

const TABLE = [
  ...olmOperations,
  ...kastenOperations,
  ...sspOperations,
  ...memcachedOperations,
  ...profileOperations,
  check,
] as const;

/** Routes, the OpenAPI document, subcommands and chat commands all derive from this table. */
export const OPERATIONS: readonly Operation[] = TABLE;

export type KnownOperation = (typeof TABLE)[number];
