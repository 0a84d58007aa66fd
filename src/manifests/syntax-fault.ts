import type { Location } from '../core/wire.js';
import { findTemplateAction } from './templates.js';
import { endOfLine, startOfLine, trimEnd } from './text.js';

/** Why a document could not be read. The message never quotes the input. */
export interface SyntaxFault {
  message: string;
  location: Location | undefined;
}

/** Ends the reading of one document. It is no `Error`, since thousands of stack traces are slow to collect. */
export class ParseError {
  constructor(
    readonly message: string,
    readonly offset: number,
  ) {}
}

const TEMPLATE =
  'This looks like an unrendered Helm template: it has "{{" outside a string. ' +
  'Render it first, as with "helm template", or put the value in quotes.';

/** `curl -d @file` drops every line break, which leaves one long line, or one long comment. */
export function flattenedYaml(text: string): ParseError | undefined {
  const isFlattened = !/[\r\n]/.test(text) && /apiVersion: /.test(text) && /\Skind: |\SapiVersion: /.test(text);
  if (!isFlattened || /^\s*[[{]/.test(text)) return undefined;
  return new ParseError('The YAML is all on one line, as "curl -d" sends a file. Use "curl --data-binary".', 0);
}

function wrongIndentation(text: string, offset: number): ParseError | undefined {
  const start = startOfLine(text, offset);
  const indentation = /^[ \t\u00a0]*/.exec(text.slice(start, endOfLine(text, offset)))?.[0] ?? '';
  if (indentation.includes('\u00a0')) {
    const message = 'A line is indented with non-breaking spaces, as web pages and chats leave them. Use plain spaces.';
    return new ParseError(message, start + indentation.indexOf('\u00a0'));
  }
  if (!indentation.includes('\t')) return undefined;
  return new ParseError('A line is indented with a tab. YAML takes only spaces.', start + indentation.indexOf('\t'));
}

/** The parser reads on past such a key, so it stumbles on that line or the next. */
function pastedBlank(text: string, offset: number): ParseError | undefined {
  const lineBefore = startOfLine(text, trimEnd(text, 0, startOfLine(text, offset)));
  const found = /^[ \t]*(?:-|(?:- )?[\w./-]+:)\u00a0/m.exec(text.slice(lineBefore, endOfLine(text, offset)));
  if (!found) return undefined;
  const message = 'A key or a dash is followed by a non-breaking space, as web pages leave them. Use a plain space.';
  return new ParseError(message, lineBefore + found.index + found[0].length - 1);
}

function slashComment(text: string): ParseError | undefined {
  const found = /^[ \t]*\/[/*]/m.exec(text);
  if (!found || !/^\s*[[{/]/.test(text)) return undefined;
  return new ParseError('The text has a comment with slashes, which neither JSON nor YAML allows.', found.index);
}

/** Names the everyday cause behind a parser's complaint, where there is one. Offsets are within `document`. */
export function explain(fault: ParseError, document: string): ParseError {
  const nullByte = document.indexOf('\0');
  if (nullByte !== -1) {
    const message = 'The text holds null bytes: it is binary, UTF-32, or UTF-16 with no byte order mark. Send UTF-8.';
    return new ParseError(message, nullByte);
  }
  const action = findTemplateAction(document);
  if (action !== undefined) return new ParseError(TEMPLATE, action);
  return (
    wrongIndentation(document, fault.offset) ?? pastedBlank(document, fault.offset) ?? slashComment(document) ?? fault
  );
}
