import type { OperationId } from '../../../pipeline/run.js';
import type { Child } from '../dom.js';
import type { Operation } from '../spec.js';
import { drawCheck, drawFixes } from './check.js';
import { drawDrift, drawInspections } from './csv-inspect.js';
import { drawInventory } from './csv-inventory.js';
import { drawPatches } from './csv-patch.js';
import { drawPolicies, drawSimulations } from './csv-policy.js';
import { drawKasten } from './kasten.js';
import { drawClasses } from './memcached-options.js';
import { drawValidations } from './memcached-validate.js';
import type { Answered, ResultOf } from './parts.js';
import { product } from './products.js';
import { drawProfileBuild, drawProfileCheck } from './profiles.js';
import { drawExtract, drawMerge, drawSet } from './ssp.js';

type View<Result> = (answered: Answered<Result>) => Child | Promise<Child>;

/** A new operation does not compile until it has a view. */
const VIEWS: { [Id in OperationId]: View<ResultOf<Id>> } = {
  csvPatch: drawPatches,
  csvInspect: drawInspections,
  csvPolicy: drawPolicies,
  csvSimulate: drawSimulations,
  csvDrift: drawDrift,
  csvInventory: drawInventory,
  kastenResources: drawKasten,
  sspMerge: drawMerge,
  sspSet: drawSet,
  sspExtract: drawExtract,
  memcachedValidate: drawValidations,
  memcachedOptions: (answered) => drawClasses(answered.report.results, answered),
  clusterProfilesCheck: drawProfileCheck,
  clusterProfilesBuild: drawProfileBuild,
  check: drawCheck,
  fix: drawFixes,
};

export async function drawResults({ id }: Operation, answered: Answered): Promise<Child> {
  try {
    return await (VIEWS[id as OperationId] as View<unknown>)(answered);
  } catch (error) {
    // The verdict and the findings must not be lost to a fault in a picture.
    console.error(error);
    return product('The results could not be drawn', 'results.json', JSON.stringify(answered.report.results, null, 2));
  }
}
