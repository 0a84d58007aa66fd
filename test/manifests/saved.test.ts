// Every example, saved as people and Windows save files, gives the clean file's report.
import { describe, expect, test } from 'vitest';
import { exampleEnvelope, OPERATIONS } from '../../src/pipeline/index.js';
import { ask } from '../support/api.js';

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const eachLine = (text, change) => text.replace(/^.+$/gm, change);

/** Blanks at the end of a line, or a missing last line break, change the value of a block scalar. */
const BLOCK_SCALAR = /[|>][-+]?$/m;

function withTrailingBlanks(text) {
  const [head] = text.split(BLOCK_SCALAR);
  return head.replaceAll('\n', (_, at) => (head[at - 1] === '\n' ? '\n' : ' \t\n')) + text.slice(head.length);
}

const WAYS = {
  'with a byte order mark': (text) => `\uFEFF${text}`,
  'as UTF-16 LE': utf16,
  'as UTF-16 BE': (text) => utf16(text).swap16(),
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'as UTF-16 with CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'with trailing blanks': withTrailingBlanks,
  'with no final newline': (text) => (BLOCK_SCALAR.test(text) ? `${text}# end` : text.trimEnd()),
  indented: (text) => eachLine(text, '    $&'),
  fenced: (text) => `\`\`\`yaml\n${text}\`\`\`\n`,
};

function formOf({ files, previous = [], ...options }, save) {
  const form = new FormData();
  for (const [part, list] of Object.entries({ files, previous })) {
    for (const { name, content } of list) form.append(part, new Blob([save(content)]), name);
  }
  for (const [name, value] of Object.entries(options)) {
    const isPlain = [value].flat().every((each) => typeof each !== 'object');
    form.append(name, isPlain ? String(value) : JSON.stringify(value));
  }
  return form;
}

/** A Secret that `build` makes, and a fixed file, hold the text as it was saved, so only the words are compared. */
function essence(key, value) {
  if (key.startsWith('manifest-')) return value.trim().split(/\s+/);
  if (key === 'content')
    return value
      .replace(/```\w*/g, '')
      .trim()
      .split(/\s+/);
  return key === 'location' || key === 'diff' ? undefined : value;
}

const essenceOf = (report) => JSON.parse(JSON.stringify(report), essence);

describe.each(OPERATIONS)('the example of $path', (operation) => {
  const example = exampleEnvelope(operation);
  test.each(Object.entries(WAYS))('%s', async (_, save) => {
    const clean = await ask(
      operation.path,
      formOf(example, (text) => text),
    );
    expect(clean.results).not.toEqual([]);
    expect(essenceOf(await ask(operation.path, formOf(example, save)))).toEqual(essenceOf(clean));
  });
});
