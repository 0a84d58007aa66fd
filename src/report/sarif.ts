import type { Rule } from '../core/rule.js';
import type { Finding, FindingFix, Location } from '../core/wire.js';
import { fileOf, fingerprinter, type ReportDocument, relativePath, truncationNotice } from './document.js';
import { printableLine } from './text.js';

function describeRule({ id, title, description, remedy, severity, basis }: Rule): object {
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: description },
    help: { text: remedy },
    defaultConfiguration: { level: severity },
    properties: { basis },
  };
}

function uriOf(finding: Pick<Finding, 'location'>): string {
  return printableLine(relativePath(fileOf(finding)))
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}

/** In a SARIF message, `[text](target)` is a link. Other brackets are left as they are. */
function messageText({ message, hint }: Pick<Finding, 'message' | 'hint'>): string {
  const text = [message, hint].flatMap((part) => (part === undefined ? [] : [printableLine(part)])).join('\n');
  return text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
}

function regionOf(location: Location | undefined): object {
  const { line = 1, column = 1, endLine = 1, endColumn = 1 } = location ?? {};
  return { startLine: line, startColumn: column, endLine, endColumn };
}

function describeFix({ title, safe, replacements }: FindingFix): object {
  const change = {
    artifactLocation: { uri: uriOf(replacements[0] ?? {}) },
    replacements: replacements.map(({ location, text }) => ({
      deletedRegion: regionOf(location),
      insertedContent: { text },
    })),
  };
  return { description: { text: messageText({ message: title }) }, artifactChanges: [change], properties: { safe } };
}

function describeResult(finding: Finding, ruleIndex: number, fingerprint: string): object {
  const region = regionOf(finding.location);
  return {
    ruleId: finding.rule,
    ruleIndex,
    level: finding.severity,
    message: { text: messageText(finding) },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(finding) }, region } }],
    ...(!!finding.fix?.replacements.length && { fixes: [describeFix(finding.fix)] }),
    // GitHub's upload action adds `primaryLocationLineHash` itself, and warns of any other value there.
    partialFingerprints: { 'lotse/v1': fingerprint },
  };
}

export function renderSarif({ report, rules, version }: ReportDocument): string {
  const reported = new Set(report.findings.map(({ rule }) => rule));
  const usedRules = [...rules.values()].filter(({ id }) => reported.has(id));
  const ruleIds = usedRules.map(({ id }) => id);
  const fingerprint = fingerprinter();
  const notice = truncationNotice(report);
  const run = {
    tool: { driver: { name: 'Lotse', version, rules: usedRules.map(describeRule) } },
    columnKind: 'utf16CodeUnits',
    results: report.findings.map((each) => describeResult(each, ruleIds.indexOf(each.rule), fingerprint(each))),
    ...(notice && {
      invocations: [{ executionSuccessful: true, toolExecutionNotifications: [{ message: { text: notice } }] }],
    }),
  };
  return JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}
