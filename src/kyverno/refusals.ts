// What Kyverno checks of a mutate rule when the policy is applied, beyond its shape.
import type { Field } from '../core/manifest.js';
import { quote } from '../core/words.js';
import { equalJson } from '../kube/json.js';
import { conditionsIn } from './conditions.js';
import { fail, giveUp, within } from './fault.js';
import { isSet } from './match.js';
import { readPatch } from './patch-text.js';
import { loopsIn } from './schema.js';
import type { ParseCache } from './scope.js';
import { expressionsIn, withPlaceholders } from './templates.js';

/** An expression must hold one of these somewhere, or start with the name of a context entry. */
const KNOWN_SOURCE = /request\.|serviceAccountName|element|@|images|image\.|[a-z_0-9]\([^{}]/;
const OPERATIONS = /^(CREATE|UPDATE|DELETE|CONNECT|BACKGROUND|.*\{\{.*)$/;

function refuse(at: Field, message: string): never {
  return within(at, () => fail(message));
}

/** Visits keys too. A fault gets the place of its text. */
function checkTexts(field: Field, check: (text: string) => void): void {
  const { value } = field;
  if (typeof value === 'string') within(field, () => check(value));
  for (const item of field.items()) checkTexts(item, check);
  for (const [key, child] of field.entries()) {
    within(child, () => check(key));
    checkTexts(child, check);
  }
}

function checkMatch(block: Field, isMatch: boolean, runsInBackground: boolean): void {
  const forms = ['any', 'all', 'resources'].filter((key) => isSet(block.at(key)));
  if (forms.length > 1) refuse(block, `${forms.join(' and ')} cannot stand side by side`);
  checkTexts(block, (text) => {
    if (text.includes('{{')) fail('match and exclude cannot hold variables');
  });
  const listed = [...block.at('any').items(), ...block.at('all').items()];
  for (const filter of listed.length > 0 ? listed : [block]) {
    const resources = filter.at('resources');
    const [kinds, selector] = [resources.at('kinds'), resources.at('selector')];
    if (isSet(resources.at('name')) && isSet(resources.at('names'))) refuse(resources, 'it has both name and names');
    if (isMatch && isSet(resources) && !isSet(kinds)) refuse(resources, 'each block of match must name kinds');
    if (selector.value && !selector.entries().some(([, part]) => isSet(part))) refuse(selector, 'a selector is empty');
    if (runsInBackground && kinds.items().some(({ value }) => value === '*')) {
      refuse(kinds, 'the kind "*" needs spec.background: false');
    }
  }
}

function checkBody(body: Field, isLoop: boolean): void {
  const isNested = isSet(body.at('foreach'));
  const others = [
    'patchesJson6902',
    'patchStrategicMerge',
    ...(isLoop && isNested ? ['context', 'preconditions'] : []),
  ];
  const [first, second] = others.filter((key) => isSet(body.at(key)));
  if (isNested && first)
    refuse(body.at(first), `${first} cannot stand beside foreach; move it into the innermost loop`);
  if (second) refuse(body.at(second), `${first} and ${second} cannot stand side by side`);
  if (isLoop && !isNested && !first) refuse(body, 'a loop has no patch');
}

function checkConditions(preconditions: Field): void {
  for (const condition of conditionsIn(preconditions)) {
    const missing = ['key', 'value'].find((side) => (condition.at(side).value ?? null) === null);
    if (missing) refuse(condition, `a precondition has no ${missing}`);
    if (condition.at('key').value !== '{{request.operation}}') continue;
    checkTexts(condition.at('value'), (text) => {
      if (!OPERATIONS.test(text.slice(0, 100))) giveUp(`${quote(text)} is not an operation`);
    });
  }
}

function checkVariables(rule: Field, cache: ParseCache): void {
  const loops = rule.at('mutate', 'foreach').items();
  const names = [rule, ...loops].flatMap((step) => step.at('context').items()).map((entry) => entry.at('name').value);
  const checkExpression = (expression: string, isInLoop: boolean): void => {
    cache.parse(expression);
    cache.budget.charge(names.length);
    if (!isInLoop && expression.startsWith('element')) fail(`${quote(expression)} is used outside a loop`);
    if (KNOWN_SOURCE.test(expression) || names.some((name) => expression.startsWith(String(name)))) return;
    fail(`${quote(expression)} does not start with a variable of the rule or of an outermost loop`);
  };
  for (const part of ['context', 'preconditions', 'mutate']) {
    const isInLoop = part === 'mutate' && loops.length > 0;
    checkTexts(rule.at(part), (text) => {
      for (const expression of expressionsIn(text, cache.budget)) checkExpression(expression, isInLoop);
    });
  }
}

/** Only a patch outside a loop is read in advance, with a word in place of each variable. */
function checkPatch(field: Field, cache: ParseCache): void {
  if (typeof field.value !== 'string') return;
  for (const { path } of readPatch(withPlaceholders(field.value, 'variable'), field, cache)) {
    if (!path.startsWith('/')) fail(`the path ${quote(path)} must start with "/"`);
  }
}

/** Throws an error when Kyverno would refuse the rule, and gives up on one that Lotse cannot judge. */
export function checkRule(rule: Field, spec: Field, cache: ParseCache): void {
  const mutate = rule.at('mutate');
  checkMatch(rule.at('match'), true, spec.at('background').value !== false);
  checkMatch(rule.at('exclude'), false, false);
  if (equalJson(rule.at('match').value, rule.at('exclude').value))
    refuse(rule.at('exclude'), 'it excludes all that it matches');
  if (!isSet(mutate)) within(rule, () => giveUp('it is not a mutate rule'));
  if (isSet(mutate.at('targets'))) within(mutate.at('targets'), () => giveUp('it changes other resources'));
  if (spec.at('admission').value === false) refuse(spec.at('admission'), 'a mutate rule needs admission');
  checkBody(mutate, false);
  for (const loop of loopsIn(mutate)) checkBody(loop, true);
  checkConditions(rule.at('preconditions'));
  checkVariables(rule, cache);
  within(mutate.at('patchesJson6902'), () => checkPatch(mutate.at('patchesJson6902'), cache));
}
