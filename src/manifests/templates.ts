// A template does not parse, so its strings are found by a scan that knows just enough YAML and never fails.
import { endOfLine, endOfQuoted, find, isBlank } from './text.js';

const END_OF_PLAIN = /:(?=\s|$)|[ \t]#|[\r\n]/g;
const END_OF_PLAIN_IN_FLOW = /:(?=\s|$)|[ \t]#|[\r\n,[\]{}]/g;
const END_OF_WORD = /\s/g;

class Scanner {
  private at = 0;
  private lineStart = 0;
  private flowDepth = 0;
  private scalarColumn = 0;
  /** The column of the last key or dash. Further lines of its scalar are indented more. */
  private parentColumn = -1;
  private isInScalar = false;

  constructor(private readonly text: string) {}

  findAction(): number | undefined {
    const { text } = this;
    while (this.at < text.length) {
      if (isBlank(text.charCodeAt(this.at))) this.skipBlank();
      else if (text[this.at] === '#' || this.continuesScalar()) this.at = endOfLine(text, this.at);
      else if (text.startsWith('{{', this.at)) return this.at;
      else this.skipToken();
    }
    return undefined;
  }

  private get column(): number {
    return this.at - this.lineStart;
  }

  private skipBlank(): void {
    const character = this.text[this.at];
    this.at += 1;
    if (character === '\n' || character === '\r') this.lineStart = this.at;
  }

  private continuesScalar(): boolean {
    this.isInScalar &&= this.column > this.parentColumn;
    return this.isInScalar;
  }

  private skipToken(): void {
    const { text, at } = this;
    const first = text.charAt(at);
    const standsAlone = at + 1 === text.length || isBlank(text.charCodeAt(at + 1));
    if (this.column === 0 && text.startsWith('---', at)) {
      this.flowDepth = 0;
      this.at += 3;
    } else if ('[]{},'.includes(first) || (first === ':' && this.flowDepth > 0)) {
      if ('[{'.includes(first)) this.flowDepth += 1;
      if (']}'.includes(first) && this.flowDepth > 0) this.flowDepth -= 1;
      this.at += 1;
    } else if (standsAlone && '-?:'.includes(first)) {
      this.parentColumn = first === ':' ? this.scalarColumn : this.column;
      this.at += 1;
    } else if (first === '&' || first === '!') {
      this.at = find(END_OF_WORD, text, at);
    } else {
      this.skipScalar(first);
    }
  }

  /** A block scalar's header passes for a plain scalar, which goes on in the same way. */
  private skipScalar(first: string): void {
    this.scalarColumn = this.column;
    if (first === '"' || first === "'") {
      this.at = endOfQuoted(this.text, this.at, first);
      return;
    }
    this.at = find(this.flowDepth > 0 ? END_OF_PLAIN_IN_FLOW : END_OF_PLAIN, this.text, this.at + 1);
    this.isInScalar = this.flowDepth === 0 && this.parentColumn >= 0 && this.text[this.at] !== ':';
  }
}

/** The offset of the first `{{` that stands outside the text's strings and comments, as only a template's does. */
export function findTemplateAction(text: string): number | undefined {
  return text.includes('{{') ? new Scanner(text).findAction() : undefined;
}
