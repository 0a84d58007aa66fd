import type { Severity } from '../core/wire.js';
import { fileOf, fingerprinter, type ReportDocument, relativePath } from './document.js';
import { printableLine } from './text.js';

const SEVERITIES: Record<Severity, string> = { error: 'major', warning: 'minor', note: 'info' };

/** GitLab's Code Quality report. */
export function renderGitlab({ report }: ReportDocument): string {
  const fingerprint = fingerprinter();
  const issues = report.findings.map((finding) => ({
    description: printableLine(finding.message),
    check_name: finding.rule,
    fingerprint: fingerprint(finding),
    severity: SEVERITIES[finding.severity],
    location: { path: relativePath(fileOf(finding)), lines: { begin: finding.location?.line ?? 1 } },
  }));
  return JSON.stringify(issues);
}
