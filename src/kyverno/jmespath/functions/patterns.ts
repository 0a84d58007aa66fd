// Wildcards, regular expressions and ranges of versions.

import type { Matcher, RE2JS } from 're2js';
import { quote } from '../../../core/words.js';
import { cached } from '../../../kube/cached.js';
import { Failure } from '../../../kube/cel/errors.js';
import { compilePattern } from '../../../kube/cel/library/patterns.js';
import { compareVersions, parseVersion, type Version } from '../../../kube/semver.js';
import { matchesWildcard } from '../../../kube/wildcard.js';
import { fail, giveUp } from '../../fault.js';
import { printNumber } from '../../go-values.js';
import { chargeText } from '../values.js';
import { type Builtin, builtin, type CallContext } from './signature.js';

type Scalar = string | number;
type Expansion = (template: string, match: Matcher, context: CallContext) => string;

const STEPS_PER_SEARCH = 5;
const GROUP_REFERENCE = /\$(?:\$|\{(\w+)\}|(\w+))/g;
const BOUND = /^(>=|<=|>|<|==|=|!=|!|)(.*)$/;

function textOf(value: Scalar): string {
  return typeof value === 'string' ? value : printNumber(value);
}

function compiled(pattern: string, { meter, patterns }: CallContext): RE2JS {
  try {
    return cached(patterns, pattern, () => compilePattern(pattern, meter));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return error.kind === 'invalid' ? fail(error.message) : giveUp(error.message);
  }
}

/** The matches as Go finds them: an empty one right after another does not count. */
function* matchesIn(text: string, pattern: string, context: CallContext): Generator<Matcher> {
  const regex = compiled(pattern, context);
  const matcher = regex.matcher(text);
  for (let previousEnd = -1; ; previousEnd = matcher.end()) {
    context.meter.charge(STEPS_PER_SEARCH);
    chargeText((text.length - previousEnd) * regex.programSize(), context.meter);
    if (!matcher.find()) return;
    if (matcher.end() !== previousEnd) yield matcher;
  }
}

/** `$1x` names the group "1x", and a group that does not exist is empty. */
function withGroups(template: string, match: Matcher, { meter }: CallContext): string {
  return template.replace(GROUP_REFERENCE, (whole: string, braced?: string, bare?: string) => {
    if (whole === '$$') return '$';
    const name = braced ?? bare ?? '';
    const number: unknown = /^(0|[1-9]\d*)$/.test(name) ? Number(name) : match.pattern().namedGroups()[name];
    const group = typeof number === 'number' && number <= match.groupCount() ? (match.group(number) ?? '') : '';
    chargeText(group.length, meter);
    return group;
  });
}

function replacing(expand: Expansion): Builtin {
  return builtin('string, string|number, string|number', (context, pattern: string, source: Scalar, fresh: Scalar) => {
    const [text, template] = [textOf(source), textOf(fresh)];
    const parts: string[] = [];
    let end = 0;
    for (const match of matchesIn(text, pattern, context)) {
      chargeText(template.length, context.meter);
      parts.push(text.slice(end, match.start()), expand(template, match, context));
      end = match.end();
    }
    return parts.join('') + text.slice(end);
  });
}

function versionIn(text: string): Version {
  return parseVersion(text) ?? giveUp(`semver_compare() is only evaluated on full versions, not ${quote(text)}`);
}

function isWithin(version: Version, bound: string): boolean {
  const [, sign = '', limit = ''] = BOUND.exec(bound) ?? [];
  const order = compareVersions(version, versionIn(limit));
  if (sign.startsWith('!')) return order !== 0;
  if (order === 0) return sign === '' || sign.endsWith('=');
  return sign.startsWith(order > 0 ? '>' : '<');
}

function isInRange({ meter }: CallContext, text: string, range: string): boolean {
  meter.charge(range.length);
  if (range.includes('x')) giveUp('semver_compare() is not evaluated on ranges with "x"');
  const version = versionIn(text);
  const alternatives = range.split(' || ').map((part) =>
    part
      .trim()
      .replace(/([<>=]) +/g, '$1')
      .split(/ +/),
  );
  return alternatives.map((bounds) => bounds.filter((bound) => !isWithin(version, bound)).length).includes(0);
}

export const PATTERNS = {
  pattern_match: builtin('string, string|number', ({ meter }, pattern: string, text: Scalar) => {
    return typeof text === 'string' ? matchesWildcard(pattern, text, meter) : giveUp('pattern_match() got a number');
  }),
  regex_match: builtin('string, string|number', (context, pattern: string, text: Scalar) => {
    return !matchesIn(textOf(text), pattern, context).next().done;
  }),
  regex_replace_all: replacing(withGroups),
  regex_replace_all_literal: replacing((template) => template),
  semver_compare: builtin('string, string', isInRange),
};
