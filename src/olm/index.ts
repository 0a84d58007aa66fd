import { resourceRules } from '../resources/findings.js';
import { checkRules } from './check.js';
import { csvDrift } from './drift/operation.js';
import { driftRules } from './drift/rules.js';
import { csvInspect } from './inspect/operation.js';
import { csvPatch } from './patch/operation.js';
import { patchRules } from './patch/rules.js';
import { policyOperations, policyRules } from './policy/index.js';
import { sharedRules } from './rules.js';
import { csvSimulate } from './simulate/index.js';
import { simulationRules } from './simulate/rules.js';

export { olmCheck } from './check.js';

export const olmOperations = [csvPatch, csvInspect, ...policyOperations, csvSimulate, csvDrift] as const;
export const olmRules = {
  ...sharedRules,
  ...resourceRules,
  ...patchRules,
  ...driftRules,
  ...checkRules,
  ...policyRules,
  ...simulationRules,
};
