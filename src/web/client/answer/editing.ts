// What an answer can do to the editor.

import { Budget } from '../../../core/budget.js';
import type { Manifest } from '../../../core/manifest.js';
import type { Location, Resource } from '../../../core/wire.js';
import { listOf } from '../../../core/words.js';
import { type Edit, editYaml } from '../../../manifests/edit/editor.js';
import { button, toast } from '../controls.js';
import { type Child, h } from '../dom.js';
import type { FilesPanel } from '../input/files-panel.js';
import { type OpenFile, textOf } from '../input/workspace.js';
import { manifestsInText } from '../manifests.js';
import { MANIFESTS } from '../request.js';

export interface Target {
  resource: Omit<Resource, 'apiVersion'>;
  /** Which of several manifests with that name. Without it, the last. */
  copy?: number;
}

export type Patch = readonly { op: 'add' | 'remove' | 'replace' | 'test'; path: string; value?: unknown }[];
export type PatchFor = Target & { patch: Patch };

export interface Editor {
  /** A link to the line, or plain text for a place that is not in the editor. */
  link(location: Location | undefined, text?: Child): Child;
  find(target: Target): Manifest | undefined;
  /** Applies all of the patches, or none. */
  apply(patches: readonly PatchFor[]): void;
  /** Gives whole files a new text. */
  replace(changed: readonly { file: string; content: string }[]): void;
  addFile(name: string, text: string): void;
}

type Place = { manifest: Manifest; file: OpenFile };

function placesIn(files: readonly OpenFile[]): Place[] {
  const sent = files.filter(({ role }) => role === MANIFESTS);
  return sent.flatMap((file) => manifestsInText(textOf(file)).map((manifest) => ({ manifest, file })));
}

function isManifestOf({ kind, name, namespace }: Manifest, resource: Target['resource']): boolean {
  return kind === resource.kind && name === resource.name && namespace === resource.namespace;
}

export function placeOf({ file, line }: Location): string {
  return file === undefined ? `line ${line}` : `${file}:${line}`;
}

export function editorFor(files: FilesPanel, run: () => void): Editor {
  let places: Place[] | undefined;

  function find({ resource, copy = -1 }: Target): Place | undefined {
    places ??= placesIn(files.workspace.files);
    return places.filter(({ manifest }) => isManifestOf(manifest, resource)).at(copy);
  }

  /** Gives the message that says how it went. */
  function apply(patches: readonly PatchFor[]): string {
    const edits = new Map<OpenFile, Edit[]>();
    for (const target of patches.filter(({ patch }) => patch.length > 0)) {
      const [place, { kind, name }] = [find(target), target.resource];
      if (!place) return `Nothing was changed: ${kind} ${name} is not in the editor.`;
      const edit = { at: place.manifest.root, patch: target.patch as Edit['patch'] };
      edits.set(place.file, [...(edits.get(place.file) ?? []), edit]);
    }
    const texts = new Map<OpenFile, string>();
    for (const [file, ofFile] of edits) {
      const { text, refusal } = editYaml(textOf(file), ofFile, new Budget(), { writeOutAliases: true });
      if (text === undefined) return `Nothing was changed: the patch does not fit ${file.name}, since ${refusal}.`;
      texts.set(file, text);
    }
    return rewrite(texts);
  }

  function rewrite(texts: ReadonlyMap<OpenFile, string>): string {
    for (const [file, text] of [...texts].reverse()) files.rewrite(file, text);
    run();
    return `Changed ${listOf([...texts.keys()].map(({ name }) => name))}. Undo in the editor takes it back.`;
  }

  function replace(changed: readonly { file: string; content: string }[]): void {
    const texts = changed.flatMap(({ file, content }): [OpenFile, string][] => {
      const open = files.fileAt({ file });
      return open ? [[open, content]] : [];
    });
    toast(rewrite(new Map(texts)));
  }

  function link(location: Location | undefined, text: Child = location && placeOf(location)): Child {
    if (!location || !files.fileAt(location)) return text && h('span', 'place', text);
    return button(text, () => files.jumpTo(location), { class: 'place link' });
  }

  function addFile(name: string, text: string): void {
    files.add(name, text);
    run();
  }

  return {
    link,
    find: (target) => find(target)?.manifest,
    apply: (patches) => toast(apply(patches)),
    replace,
    addFile,
  };
}
