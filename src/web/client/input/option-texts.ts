// An option is held as text until it is sent, so that a mistake in it is kept like any other text.
import { itemsOf } from '../../../core/words.js';
import { childOf, isObject, type Json, type JsonObject } from '../../../kube/json.js';
import { toYaml } from '../../../manifests/write.js';
import type { ContextState } from '../../../pipeline/context-state.js';
import type { Reply } from '../api.js';
import { parseValue } from '../manifests.js';
import { MANIFESTS } from '../request.js';
import { holdsFiles, type Operation, type Option, REPLY_OPTIONS } from '../spec.js';
import { CONFIG_NAME } from './opening.js';
import { hasExample, textOf, type Workspace } from './workspace.js';

export interface Question {
  operation: Operation;
  workspace: Workspace;
  site: ContextState | undefined;
}

export interface OptionText {
  text: string;
  /** Where it comes from, when that is not plain. */
  note?: string;
  /** The server reads it from the files itself. */
  isImplied?: boolean;
}

/** They name things of the site, so the address may hold them. */
export const SITE_OPTIONS = ['scope', 'csv', 'service', 'class', 'profile', 'manifest'];

/** The API's defaults stay as they were released. These serve a person better. */
const PAGE_DEFAULTS: JsonObject = { allKinds: true, given: {} };

/** Two ways to say the same. An example's gives way when the person uses the other. */
const [LONG_FORM, SHORT_FORM] = [['overrides'], ['container', 'deployment', 'requests', 'limits']];

const CLUSTERS_FOLDER = /^(?:[^/]+\/)*?(?:clusters|environments|envs|overlays)(?=\/[^/]+\/)/;

export function textOfValue({ form }: Option, value: Json | undefined): string {
  if (value === undefined) return '';
  if (form === 'structured') return toYaml(value);
  if (!isObject(value)) return String(value ?? '');
  return Object.entries(value)
    .map(([key, each]) => `${key}=${each}`)
    .join(',');
}

/** Undefined for an empty text. Throws on YAML that does not parse. Any other mistake is for the server to explain. */
function valueOfText({ form, choices }: Option, typed: string): Json | undefined {
  const text = typed.trim();
  if (form === 'structured') return parseValue(typed);
  if (text === '') return undefined;
  if (form === 'choice') return choices.find((choice) => String(choice) === text);
  if (form === 'number') return Number.isFinite(Number(text)) ? Number(text) : text;
  if (form === 'text') return text;
  const items = [...itemsOf(text)].flatMap((item) => item.trim() || []);
  // Another operation of the group may have other choices under the same name.
  const offered = form === 'choices' ? items.filter((item) => choices.includes(item)) : items;
  return offered.length > 0 ? offered : undefined;
}

/** The value that the repository's own file gives. A mistake in that file is for the server to explain. */
function configured({ name }: Option, { files }: Workspace): Json | undefined {
  const file = files.find((each) => each.role === MANIFESTS && CONFIG_NAME.test(each.name));
  try {
    return file && childOf(parseValue(textOf(file)), name);
  } catch {
    return undefined;
  }
}

function proposedScopes({ files }: Workspace): string {
  const folders = new Set(files.flatMap(({ name }) => CLUSTERS_FOLDER.exec(name) ?? []));
  return [...folders].map((folder) => `${folder}/*`).join(',');
}

function exampleValue(option: Option, { typed, exampleOptions }: Workspace): Json | undefined {
  const { name, form, example } = option;
  const rivals = LONG_FORM.includes(name) ? SHORT_FORM : SHORT_FORM.includes(name) ? LONG_FORM : [];
  if (rivals.some((rival) => typed.get(rival)?.trim())) return undefined;
  // A choice such as the engine says nothing about files, so the example's suits any. A switch such as unsafe does not.
  return form === 'choice' && typeof example === 'string' ? example : exampleOptions?.[name];
}

export function optionText(option: Option, { operation, workspace, site }: Question): OptionText {
  const { name } = option;
  const typed = workspace.typed.get(name);
  if (typed !== undefined) return { text: typed };
  if (name === 'context' && site && hasExample(workspace) && !workspace.typed.get('scope')) return { text: 'false' };
  const ofExample = exampleValue(option, workspace);
  if (ofExample !== undefined) return { text: textOfValue(option, ofExample) };
  const ofFile = operation.group === 'check' ? configured(option, workspace) : undefined;
  if (ofFile !== undefined) return { text: textOfValue(option, ofFile), note: 'From .lotse.yaml.', isImplied: true };
  const proposed = name === 'scopes' && proposedScopes(workspace);
  if (proposed) return { text: proposed, note: 'Proposed from the names of your folders.' };
  return { text: textOfValue(option, PAGE_DEFAULTS[name]) };
}

/** The editor names its files itself, and the page always asks for JSON. */
export function formOptions({ options }: Operation): Option[] {
  return options.filter(({ name }) => name !== 'filename' && !REPLY_OPTIONS.includes(name));
}

export function readOptions(question: Question): Reply<JsonObject> {
  const values: JsonObject = {};
  for (const option of formOptions(question.operation).filter((each) => !holdsFiles(each))) {
    const { text, isImplied } = optionText(option, question);
    try {
      const value = isImplied ? undefined : valueOfText(option, text);
      if (value !== undefined) values[option.name] = value;
    } catch (error) {
      const [detail = ''] = (error as Error).message.split(/:?\n/);
      return { failure: { title: `The option ${option.name} is not YAML or JSON`, detail: `${detail}.` } };
    }
  }
  return { body: values };
}
