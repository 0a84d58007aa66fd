// A CronJob's schedule: five fields, each a list of "*", "5" or "1-5" with an optional "/step"; or a word after "@".

interface CronField {
  readonly title: string;
  readonly min: number;
  readonly max: number;
  readonly names: readonly string[];
}

const FIELDS: CronField[] = [
  { title: 'minute', min: 0, max: 59, names: [] },
  { title: 'hour', min: 0, max: 23, names: [] },
  { title: 'day of the month', min: 1, max: 31, names: [] },
  { title: 'month', min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ') },
  { title: 'day of the week', min: 0, max: 6, names: 'sun mon tue wed thu fri sat'.split(' ') },
];

const MACRO = /^@(yearly|annually|monthly|weekly|daily|midnight|hourly)$/;
const INTERVAL = /^@every [-+]?(0|((\d{1,18}(\.\d{0,18})?|\.\d{1,18})(ns|us|µs|μs|ms|s|m|h)){1,9})$/;
// The server reads nothing after "*-".
const RANGE = /^(?:[*?](?:-[^/]*)?|(\+?\w+)(?:-(\+?\w+))?)(?:\/\+?0*[1-9]\d{0,17})?$/;

function numberOf(word: string, { min, names }: CronField): number {
  const index = names.indexOf(word.toLowerCase());
  if (index !== -1) return min + index;
  return /^\+?\d+$/.test(word) ? Number(word) : Number.NaN;
}

function isRange(text: string, field: CronField): boolean {
  const match = RANGE.exec(text);
  if (!match?.[1]) return match !== null || text === '';
  const [first, last] = [numberOf(match[1], field), numberOf(match[2] ?? match[1], field)];
  return field.min <= first && first <= last && last <= field.max;
}

export function scheduleFault(schedule: string): string | undefined {
  if (schedule.includes('TZ')) return 'must not name a time zone: use timeZone for that';
  if (MACRO.test(schedule) || INTERVAL.test(schedule)) return undefined;
  const words = schedule.trim().split(/\s+/, FIELDS.length + 1);
  if (words.length !== FIELDS.length) {
    return 'must have five fields, as in "*/10 * * * *", or be a word such as @hourly';
  }
  const wrong = FIELDS.find((field, index) => !words[index]?.split(',').every((range) => isRange(range, field)));
  return (
    wrong && `has a wrong ${wrong.title}: it takes "*", numbers from ${wrong.min} to ${wrong.max}, ranges and steps`
  );
}
