// The runtimes' own `formData()` cannot stop at a limit, and needs kilobytes and a stream for every file.
import { getMultipartBoundary, type MultipartPart, parseMultipart } from '@remix-run/multipart-parser';
import type { Context } from 'hono';
import { limitExceeded, limitsFor } from '../core/limits.js';
import type { Operation } from '../core/operation.js';
import { Problem } from '../core/problem.js';
import { attachmentOf, namedFile, type OptionTexts, type Part, type Submission } from '../pipeline/index.js';
import { readBody } from './body.js';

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

export function queryOf({ req: request }: Context): OptionTexts {
  const start = request.url.indexOf('?');
  return start === -1 ? [] : [...new URLSearchParams(request.url.slice(start))];
}

/** Only a form is told by its `Content-Type`: curl labels every other body as a URL-encoded form. */
export async function readSubmission(c: Context, operation: Operation, maxBytes: number): Promise<Submission> {
  const bytes = await readBody(c, maxBytes);
  const query = queryOf(c);
  const contentType = c.req.header('content-type') ?? '';
  if (bytes.length === 0) return { query };
  if (!/^\s*multipart\/form-data\b/i.test(contentType)) return { query, body: { content: bytes } };
  return { query, ...readForm(bytes, contentType, operation, maxBytes) };
}
