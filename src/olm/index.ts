import type { Domain } from '../core/operation.js';
import { resourceRules } from '../resources/findings.js';
import { submittedCsv } from './bundle-csv.js';
import { checkOperators, checkRules, OLM_KINDS } from './check.js';
import { driftRules } from './drift/compare.js';
import { csvDrift } from './drift/operation.js';
import { csvInspect } from './inspect/operation.js';
import { installRules } from './install/rules.js';
import { csvPatch } from './patch/operation.js';
import { patchRules } from './patch/result.js';
import { policyRules } from './policy/findings.js';
import { csvPolicy } from './policy/operation.js';
import { sharedRules } from './rules.js';
import { csvSimulate } from './simulate/index.js';
import { simulationRules } from './simulate/rules.js';

export const olm = {
  kinds: [...OLM_KINDS],
  rules: {
    ...sharedRules,
    ...resourceRules,
    ...patchRules,
    ...driftRules,
    ...checkRules,
    ...installRules,
    ...policyRules,
    ...simulationRules,
  },
  operations: [csvPatch, csvInspect, csvPolicy, csvSimulate, csvDrift],
  check: checkOperators,
  submits: submittedCsv,
} as const satisfies Domain;
