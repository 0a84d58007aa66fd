import { qualifiedName } from '../core/view.js';
import { type Case, casesOf, ERRORS_ELSEWHERE, hasFailed } from './cases.js';
import type { ReportDocument } from './document.js';
import { findingText, printableLine } from './text.js';

function xml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attribute(text: string): string {
  return `"${xml(printableLine(text))}"`;
}

function isSkipped(each: Case): boolean {
  const verdict = each.outcome?.verdict;
  return !hasFailed(each) && (verdict === 'skipped' || verdict === 'pending');
}

function caseBody(each: Case): string {
  const details = xml(each.findings.map((finding) => findingText(finding)).join('\n'));
  if (hasFailed(each)) {
    const error = each.findings.find(({ severity }) => severity === 'error');
    const type = error ? ` type=${attribute(error.rule)}` : '';
    return `<failure message=${attribute(error?.message ?? ERRORS_ELSEWHERE)}${type}>${details}</failure>`;
  }
  const skipped = isSkipped(each) ? `<skipped message=${attribute(each.outcome?.verdict ?? '')}/>` : '';
  return details === '' ? skipped : `${skipped}<system-out>${details}</system-out>`;
}

function testCase(each: Case): string {
  const resource = each.outcome?.resource;
  // GitLab shows only the first of several cases with one name and class.
  const scope = each.outcome?.scope === undefined ? '' : ` in ${each.outcome.scope}`;
  const name = resource ? `${resource.kind} ${qualifiedName(resource)}${scope}` : each.file;
  const file = attribute(each.file);
  return `    <testcase name=${attribute(name)} classname=${file} file=${file}>${caseBody(each)}</testcase>\n`;
}

export function renderJunit(document: ReportDocument): string {
  const cases = casesOf(document).filter((each) => each.outcome ?? hasFailed(each));
  const [failures, skipped] = [cases.filter(hasFailed).length, cases.filter(isSkipped).length];
  const counts = `name="lotse" tests="${cases.length}" failures="${failures}" errors="0" skipped="${skipped}"`;
  const suite = `  <testsuite ${counts}>\n${cases.map(testCase).join('')}  </testsuite>\n`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n${suite}</testsuites>\n`;
}
