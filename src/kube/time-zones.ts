// Names of the IANA time zone database. Letter case counts, since on a server each is the name of a file.
import type { Meter } from './meter.js';

const STEPS_PER_LOOKUP = 500;
const CAPITALISED_NAME = /^[A-Z][\w+-]{0,30}(?:\/[A-Z][\w+-]{0,30}){0,2}$/;

/** Intl also takes Java's abbreviations, such as PST and IST. These are the only ones in the database. */
const THREE_LETTER_ZONES = ['CET', 'EET', 'EST', 'GMT', 'HST', 'MET', 'MST', 'PRC', 'ROC', 'ROK', 'UCT', 'UTC', 'WET'];

let mainZones: ReadonlySet<string> | undefined;

/** Without the links, such as US/Eastern. */
export function timeZones(): ReadonlySet<string> {
  mainZones ??= new Set([...Intl.supportedValuesOf('timeZone'), ...THREE_LETTER_ZONES]);
  return mainZones;
}

function resolveZone(name: string): string | undefined {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

export function isTimeZone(name: string, meter: Meter): boolean {
  if (timeZones().has(name)) return true;
  if (name.length === 3 || !CAPITALISED_NAME.test(name) || name.startsWith('SystemV/')) return false;
  meter.charge(STEPS_PER_LOOKUP);
  // Intl ignores case. A zone that comes back under quite another name is a link.
  const resolved = resolveZone(name);
  return resolved !== undefined && (resolved === name || resolved.toLowerCase() !== name.toLowerCase());
}
