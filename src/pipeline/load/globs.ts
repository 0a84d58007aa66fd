import picomatch from 'picomatch';
import { RE2JS } from 're2js';
import { limitExceeded } from '../../core/limits.js';
import { quote } from '../../core/words.js';
import type { Meter } from '../../kube/meter.js';
import { invalidOption } from './option-values.js';

const MAX_GLOB_LENGTH = 1024;
const STEPS_PER_GLOB_CHARACTER = 20;
const COMPARISONS_PER_STEP = 64;
const PARSE_OPTIONS: picomatch.PicomatchOptions = { dot: true, fastpaths: false, strictSlashes: true };

/** Only `*`, `?` and `{a,b}` are special, so that a folder such as `[id]` or `(old)` can be named as it is. */
const LITERAL_SYMBOLS = /[^\w*?{,}/ \P{ASCII}]/gu;
/** picomatch's guards against `.`, `..` and empty names. RE2 has no lookahead, and paths here are normal already. */
const LOOKAHEADS = ['(?=.)', '(?!\\.{1,2}(?:\\/|$))', '(?!\\.{0,1}(?:\\/|$))', '(?!(?:^|\\/)\\.{1,2}(?:\\/|$))'];

/** A path's folders and file name, with `.` and `..` worked out. */
export function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(segment);
  }
  return segments;
}

export function normalPath(path: string): string {
  return segmentsOf(path).join('/');
}

/** picomatch translates the glob. RE2 runs the result, because a RegExp can be made to backtrack for hours. */
function compile(glob: string, meter: Meter): RE2JS {
  if (glob.length > MAX_GLOB_LENGTH) throw limitExceeded(MAX_GLOB_LENGTH, 'characters in a glob');
  meter.charge(STEPS_PER_GLOB_CHARACTER * glob.length);
  const escaped = glob.replace(LITERAL_SYMBOLS, '\\$&').replace(/\*{3,}/g, '*');
  try {
    const { output } = picomatch.parse(escaped, PARSE_OPTIONS);
    const pattern = LOOKAHEADS.reduce((rest, lookahead) => rest.replaceAll(lookahead, ''), output);
    // Without those guards, `a/**/*` would end after `a`.
    return RE2JS.compile(pattern.replaceAll('\\/|$)', '\\/)'), RE2JS.DOTALL);
  } catch {
    throw invalidOption(`The glob ${quote(glob)} has a brace that is not closed.`);
  }
}

export class Glob {
  private readonly pattern: RE2JS;
  private readonly known = new Map<string, boolean>();

  constructor(
    readonly text: string,
    private readonly meter: Meter,
  ) {
    const segments = segmentsOf(text);
    // A folder takes its files with it anyway, so `a/**` is `a`.
    while (segments.length > 1 && segments.at(-1) === '**') segments.pop();
    this.pattern = compile(segments.join('/'), meter);
  }

  /** As in `.gitignore`, a glob with no slash matches at any depth. */
  static atAnyDepth(text: string, meter: Meter): Glob {
    return new Glob(/\/./.test(text) ? text : `**/${text}`, meter);
  }

  /** The shortest start of a path that the glob matches. */
  matchedPrefix(segments: readonly string[]): string | undefined {
    let prefix = '';
    for (const segment of segments) {
      prefix = prefix === '' ? segment : `${prefix}/${segment}`;
      if (this.matches(prefix)) return prefix;
    }
    return undefined;
  }

  private matches(path: string): boolean {
    this.meter.charge(1);
    if (!this.known.has(path)) {
      this.meter.charge(Math.ceil((path.length * this.text.length) / COMPARISONS_PER_STEP));
      this.known.set(path, this.pattern.matcher(path).matches());
    }
    return this.known.get(path) === true;
  }
}
