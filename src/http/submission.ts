// The runtimes' own `formData()` cannot stop at a limit, and needs kilobytes and a stream for every file.
import { getMultipartBoundary, type MultipartPart, parseMultipart } from '@remix-run/multipart-parser';
import { limitExceeded, limitsFor } from '../core/limits.js';
import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { attachmentOf, namedFile, type Part, type Submission } from '../pipeline/index.js';
import type { Job } from './jobs.js';

interface FormPart {
  name: string;
  filename: string | undefined;
  content: Uint8Array;
}

/** These hold manifests also when they come with no file name. */
const MANIFEST_PARTS = ['manifests', 'files'];
const NO_LIMITS = { maxFileSize: Infinity, maxParts: Infinity, maxTotalSize: Infinity };

/** curl and browsers send the backslashes of a Windows path as they are, and the parser would drop them. */
function fileNameOf(part: MultipartPart): string | undefined {
  const written = /; *filename="([^"]*)" *$/.exec(part.headers['content-disposition'] ?? '')?.[1];
  return written?.replaceAll('\\\\', '\\') ?? part.filename;
}

function toFormPart(part: MultipartPart): FormPart {
  const { name = '', content } = part;
  return { name, filename: fileNameOf(part), content: content.length === 1 && content[0] ? content[0] : part.bytes };
}

function* partsOf(bytes: Uint8Array, contentType: string): Generator<FormPart> {
  try {
    const boundary = getMultipartBoundary(contentType) ?? '';
    for (const part of parseMultipart(bytes, { boundary, ...NO_LIMITS })) yield toFormPart(part);
  } catch {
    throw new Problem('unreadable-input', 'The body is not the multipart/form-data that its Content-Type announces.');
  }
}

function readForm(bytes: Uint8Array, contentType: string, operation: Operation, maxBytes: number): Submission {
  const maxParts = limitsFor(maxBytes).documents;
  const decoder = new TextDecoder();
  const fields: [string, string][] = [];
  const parts: Part[] = [];
  for (const { name, filename, content } of partsOf(bytes, contentType)) {
    if (fields.length + parts.length === maxParts) throw limitExceeded(maxParts, 'parts of a form');
    if (filename !== undefined || MANIFEST_PARTS.includes(name) || attachmentOf(name, operation)) {
      parts.push({ name, source: namedFile(filename ?? '', content) });
    } else {
      fields.push([name, decoder.decode(content)]);
    }
  }
  return { fields, parts };
}

/** Only a form is told by its `Content-Type`: curl labels every other body as a URL-encoded form. */
export function submissionOf(
  { body, query, contentType = '' }: Job,
  operation: Operation,
  maxBytes: number,
): Submission {
  if (!body?.length) return { query };
  if (!/^\s*multipart\/form-data\b/i.test(contentType)) return { query, body: { content: body } };
  return { query, ...readForm(body, contentType, operation, maxBytes) };
}

/** Picks one field of a URL-encoded form without splitting it, as it may be unverified and a million fields long. */
export function formField(body: Uint8Array, name: 'text' | 'token' | 'ssl_check'): string | null {
  const [field = ''] = new RegExp(`(?:^|&)${name}=[^&]*`).exec(new TextDecoder().decode(body)) ?? [];
  return new URLSearchParams(field).get(name);
}
