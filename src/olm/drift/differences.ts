import { amountOf, type Resources, SECTIONS, type Section, sameAmount } from '../../kube/resources/block.js';
import type { Wanted } from '../../kube/resources/resize.js';

export interface Difference {
  readonly section: Section;
  readonly name: string;
  readonly want: string | null;
  readonly actual: string | null;
}

/** In a Pod, the API server has set each missing request to its limit, so that is how an absent one looks there. */
export function differencesIn(resources: Resources, asked: Wanted, isPod = false): Difference[] {
  const differences: Difference[] = [];
  for (const section of SECTIONS) {
    for (const [name, want] of asked[section]) {
      const actual = amountOf(resources, section, name);
      const isDefaulted = isPod && section === 'requests' && sameAmount(actual, amountOf(resources, 'limits', name));
      if (sameAmount(actual, want ?? undefined) || (want === null && isDefaulted)) continue;
      differences.push({ section, name, want, actual: actual === undefined ? null : String(actual) });
    }
  }
  return differences;
}
