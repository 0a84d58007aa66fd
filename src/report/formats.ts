import type { RawProduct } from '../core/operation.js';
import { toYaml, toYamlStream } from '../manifests/index.js';
import type { ReportDocument } from './document.js';
import { renderGitlab } from './gitlab.js';
import { renderJunit } from './junit.js';
import { renderMarkdown } from './markdown.js';
import { renderOpenReports } from './openreports.js';
import { renderSarif } from './sarif.js';
import { renderText } from './text.js';

export interface Rendered {
  mediaType: string;
  body: string;
}

interface ReportFormat {
  mediaType: string;
  render(document: ReportDocument): string;
}

/** Where two formats share a media type, `Accept` picks the first. */
export const REPORT_FORMATS = {
  json: { mediaType: 'application/json', render: ({ report }) => JSON.stringify(report) },
  yaml: { mediaType: 'application/yaml', render: ({ report }) => toYaml(report) },
  text: { mediaType: 'text/plain', render: (document) => renderText(document) },
  markdown: { mediaType: 'text/markdown', render: renderMarkdown },
  sarif: { mediaType: 'application/sarif+json', render: renderSarif },
  gitlab: { mediaType: 'application/json', render: renderGitlab },
  junit: { mediaType: 'application/xml', render: renderJunit },
  openreports: { mediaType: 'application/yaml', render: renderOpenReports },
} satisfies Record<string, ReportFormat>;

export type Format = keyof typeof REPORT_FORMATS | 'raw';
export const FORMATS = [...Object.keys(REPORT_FORMATS), 'raw'] as Format[];

export function renderRaw(product: RawProduct): Rendered {
  if (product.format === 'json') {
    return { mediaType: 'application/json', body: product.value === null ? '' : `${JSON.stringify(product.value)}\n` };
  }
  if (product.format === 'diff') return { mediaType: 'text/plain', body: product.value };
  if (product.format === 'yaml-stream') return { mediaType: 'application/yaml', body: toYamlStream(product.value) };
  return { mediaType: 'application/yaml', body: product.value === null ? '' : toYaml(product.value) };
}
