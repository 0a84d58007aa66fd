// Hints are written for callers of the API. In a terminal or a chat, people type commands and not routes.
import type { Answer } from './conclude.js';
import { OPERATIONS } from './operations.js';

const ROUTE = /(?<![\w/])(?:(?:GET|POST) )?(\/v1(?:\/[a-z-]+)+)/g;

/** `/v1/csv/patch` becomes "lotse csv patch", given the prefix `lotse `. */
export function withCommandNames(text: string, prefix: string): string {
  return text.replace(ROUTE, (route, path: string) => {
    if (path === '/v1/rules') return "The manual's page of rules";
    const isCommand = OPERATIONS.some((operation) => operation.path === path);
    return isCommand ? `"${prefix}${path.split('/').slice(2).join(' ')}"` : route;
  });
}

export function withCommandsInHints(answer: Answer, prefix: string): Answer {
  const findings = answer.report.findings.map((finding) =>
    finding.hint?.includes('/v1/') ? { ...finding, hint: withCommandNames(finding.hint, prefix) } : finding,
  );
  return { ...answer, report: { ...answer.report, findings } };
}
