import type { JsonObject } from '../../kube/json.js';
import { toYaml } from '../../manifests/write.js';
import { credentials, urlOf } from './api.js';
import { codeBlock, copyButton } from './controls.js';
import { fill, h, setBusy } from './dom.js';
import { type Field, fieldFor } from './input/fields.js';
import { type ApiRequest, envelopeOf } from './request.js';
import { type Operation, REPLY_OPTIONS } from './spec.js';

function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The shell expands nothing in a quoted here-document. No text can end it early, since YAML indents each value. */
function curlCommand(url: string, envelope: JsonObject): string {
  const authorization = credentials.token ? ' \\\n  -H "Authorization: Bearer $LOTSE_TOKEN"' : '';
  const body = "-H 'Content-Type: application/yaml' --data-binary @-";
  return `curl -sS ${shellQuoted(url)}${authorization} \\\n  ${body} <<'EOF'\n${toYaml(envelope)}EOF\n`;
}

/** The request as a command, with the options that only change the form of the reply. */
export class CurlPanel {
  private request: { path: string; envelope: JsonObject } = { path: '', envelope: {} };
  private fields: Field[] = [];
  private readonly body = h('div', 'stack');

  constructor(private readonly panel: HTMLElement) {
    panel.addEventListener('input', () => this.drawCommand());
  }

  /** A file that is no text cannot stand in a command. */
  show({ path, options }: Operation, request: ApiRequest): void {
    const envelope = envelopeOf(request);
    this.panel.hidden = !envelope;
    if (!envelope) return;
    if (path !== this.request.path) {
      this.fields = options.filter(({ name }) => REPLY_OPTIONS.includes(name)).map((option) => fieldFor(option));
      const copy = copyButton('the curl command', () => this.command());
      const fields = h(
        'div',
        'fields',
        this.fields.map(({ element }) => element),
      );
      fill(
        this.panel,
        h('div', 'panel-head', h('h3', '', 'The same request with curl'), copy),
        h('div', 'panel-body stack', this.body, fields),
      );
    }
    this.request = { path, envelope };
    setBusy(false, this.panel);
    this.drawCommand();
  }

  outdate(): void {
    setBusy(true, this.panel);
  }

  hide(): void {
    this.panel.hidden = true;
  }

  private command(): string {
    const query = new URLSearchParams(
      this.fields.flatMap(({ option, read }) => (read() ? [[option.name, read()]] : [])),
    );
    return curlCommand(urlOf(this.request.path) + (query.size > 0 ? `?${query}` : ''), this.request.envelope);
  }

  private drawCommand(): void {
    const tokenNote = h(
      'p',
      'muted',
      'The command reads your token from ',
      h('code', '', 'LOTSE_TOKEN'),
      ', so set that first.',
    );
    fill(this.body, codeBlock('curl command', this.command()), credentials.token !== '' && tokenNote);
  }
}
