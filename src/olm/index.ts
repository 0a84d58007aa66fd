import type { Domain } from '../core/operation.js';
import { resourceRules } from '../resources/findings.js';
import { submittedCsv } from './bundle-csv.js';
import { checkOperators, checkRules, OLM_KINDS } from './check.js';
import { driftRules } from './drift/compare.js';
import { csvDrift } from './drift/operation.js';
import { workloadRules } from './drift/workloads.js';
import { checkExtensions } from './extensions/check.js';
import { extensionRules } from './extensions/operators.js';
import { csvInspect } from './inspect/operation.js';
import { installRules } from './install/rules.js';
import { csvInventory } from './inventory/operation.js';
import { inventoryRules } from './inventory/trial.js';
import { CLUSTER_EXTENSION, CSV, DEPLOYMENT, OPERATOR_RESOURCES } from './kinds.js';
import { csvPatch } from './patch/operation.js';
import { patchRules } from './patch/result.js';
import { policyRules } from './policy/findings.js';
import { csvPolicy } from './policy/operation.js';
import { sharedRules } from './rules.js';
import { checkPolicies } from './simulate/check.js';
import { csvSimulate } from './simulate/index.js';
import { simulationRules } from './simulate/rules.js';
import { mutationFor, onlyWarns } from './wanted/admission.js';
import { checkWanted } from './wanted/check.js';
import { wantedRules } from './wanted/rules.js';

export const olm = {
  kinds: [...OLM_KINDS, CLUSTER_EXTENSION, OPERATOR_RESOURCES],
  rules: {
    ...sharedRules,
    ...resourceRules,
    ...patchRules,
    ...driftRules,
    ...checkRules,
    ...installRules,
    ...policyRules,
    ...simulationRules,
    ...wantedRules,
    ...inventoryRules,
    ...workloadRules,
    ...extensionRules,
  },
  operations: [csvPatch, csvInspect, csvPolicy, csvSimulate, csvDrift, csvInventory],
  *check(input) {
    yield* checkOperators(input);
    yield* checkExtensions(input);
    yield* checkPolicies(input);
    yield* checkWanted(input);
  },
  submits: submittedCsv,
  mutate: (input) => input.manifests.ofKinds([CSV, DEPLOYMENT]).map((object) => mutationFor(object, input)),
  onlyWarns,
} as const satisfies Domain;
