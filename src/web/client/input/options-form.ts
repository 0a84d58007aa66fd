import type { Report } from '../../../core/wire.js';
import type { JsonObject } from '../../../kube/json.js';
import { post } from '../api.js';
import { button } from '../controls.js';
import { fill, h } from '../dom.js';
import { type ApiRequest, aboutTheSame } from '../request.js';
import type { ResultOf } from '../results/parts.js';
import { holdsFiles, type Option } from '../spec.js';
import { type Field, fieldFor, fieldFrame } from './fields.js';
import { formOptions, optionText, type Question, SITE_OPTIONS, textOfValue } from './option-texts.js';
import { hasText } from './workspace.js';

interface FormActions {
  changed(): void;
  submitted(): void;
  addFile(role: string): void;
}

/** What most requests need. Any other option is in sight only when it has a value, here or in the example. */
const IN_SIGHT = ['container', 'requests', 'limits', 'namespace', 'service', 'path', 'class', 'scopes'];

/** These mean nothing without a site context. */
const NEED_A_SITE = ['scope', 'context', 'manifest'];

/** For each group that has the option `container`: the route that lists the containers, and its options. */
const CONTAINER_LISTS = new Map<string, [path: string, shared: string[]]>([
  ['csv', ['/v1/csv/inspect', ['csv']]],
  ['kasten', ['/v1/kasten/resources', ['manifest']]],
]);

type Listing = ResultOf<'csvInspect'> | ResultOf<'kastenResources'>;

function containersIn(result: Listing): string[] {
  if ('containers' in result) return result.containers.map(({ name }) => name);
  return result.components.map(({ container }) => container);
}

/** The options of an operation, as its schema describes them. */
export class OptionsForm {
  private question!: Question;
  private fields: Field[] = [];
  /** What is offered for the options that are picked from a list. */
  private names = new Map<string, string[]>();
  private listing = { about: '', request: new AbortController() };

  constructor(
    private readonly form: HTMLElement,
    private readonly actions: FormActions,
  ) {
    form.addEventListener('input', ({ target }) => {
      const field = this.fields.find(({ element }) => element.contains(target as Node));
      if (field) this.keep(field.option, field.read());
    });
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      actions.submitted();
    });
  }

  show(question: Question): void {
    const { operation, site } = question;
    const scopes = site?.scopes.map(({ name }) => name) ?? [];
    const options = formOptions(operation).filter(({ name }) => site || !NEED_A_SITE.includes(name));
    this.question = question;
    this.fields = [];
    this.names = new Map([['scope', scopes]]).set('container', ['*']);
    this.listing.about = '';
    const inSight = options.filter((each) => this.isInSight(each));
    const others = options.filter((each) => !inSight.includes(each));
    const draw = (shown: readonly Option[]): HTMLElement =>
      h(
        'div',
        'fields',
        shown
          .toSorted((a, b) => Number(a.form === 'structured') - Number(b.form === 'structured'))
          .map(this.addField, this),
      );
    const summary = h('summary', '', `${inSight.length > 0 ? 'More options' : 'Options'} (${others.length})`);
    fill(this.form, inSight.length > 0 && draw(inSight), h('details', '', summary, draw(others)));
    this.refresh();
  }

  /** What was not typed may follow from the files, and so change with them. */
  refresh(): void {
    for (const { option, write, note } of this.fields) {
      const shown = optionText(option, this.question);
      write(shown.text, this.names.get(option.name));
      note.textContent = shown.note ?? '';
    }
  }

  set(values: JsonObject): void {
    for (const { option } of this.fields) {
      if (option.name in values) this.keep(option, textOfValue(option, values[option.name]));
    }
  }

  /** Asks which containers there are, when that may have changed. */
  async offerNames(request: ApiRequest): Promise<void> {
    const { operation, workspace } = this.question;
    const [path, shared] = CONTAINER_LISTS.get(operation.group) ?? [];
    if (!path || !operation.options.some(({ name }) => name === 'container')) return;
    const asked = aboutTheSame(request, shared);
    const about = JSON.stringify(asked);
    if (about === this.listing.about) return;
    this.listing.request.abort();
    this.listing = { about, request: new AbortController() };
    const { signal } = this.listing.request;
    const hasSubject = hasText(workspace) || shared?.some((name) => name in asked.options);
    const reply = hasSubject ? await post<Report<Listing>>(path, asked, signal) : undefined;
    if (signal.aborted) return;
    if (reply?.failure) this.listing.about = '';
    this.names.set('container', [...new Set(reply?.body?.results.flatMap(containersIn)), '*']);
    this.refresh();
  }

  /** A choice from a fixed list is no work that could be lost, so an example stays an example. */
  private keep({ name, form }: Option, text: string): void {
    const { workspace } = this.question;
    workspace.typed.set(name, text);
    workspace.isOwn ||= form !== 'choice';
    this.actions.changed();
  }

  private isInSight(option: Option): boolean {
    const { workspace, site } = this.question;
    const { name, example } = option;
    if (workspace.typed.get(name)) return true;
    if (name === 'scope') return !!site?.scopes.length;
    // The order form sets the one, and the other only keeps the example quiet.
    if (name === 'given' || name === 'render') return false;
    return (
      IN_SIGHT.includes(name) || example !== undefined || (!!site && name !== 'manifest' && SITE_OPTIONS.includes(name))
    );
  }

  private addField(option: Option): HTMLElement {
    if (holdsFiles(option)) {
      const look = { icon: 'add', label: `Add a file as ${option.name}` } as const;
      return fieldFrame(
        option,
        button('Add a file', () => this.actions.addFile(option.name), look),
      );
    }
    const field = fieldFor(option, this.names.has(option.name));
    this.fields.push(field);
    return field.element;
  }
}
