// A case is plain data, so that one that fails can be kept as a test.
import { readdirSync, readFileSync } from 'node:fs';
import yaml from 'js-yaml';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { z } from 'zod';
import { CHAT_COMMANDS } from '../../src/chat/commands.js';
import { exampleEnvelope, holdsFiles, OPERATIONS, optionsOf } from '../../src/pipeline/index.js';
import { hookPath, reviewOf } from '../support/admission.js';
import { mutateText, mutateValue, mutateYaml, ODD_VALUES } from './mutations.js';

const EXAMPLES = readdirSync('examples', { recursive: true })
  .filter((path) => path.endsWith('.yaml'))
  .sort()
  .map((path) => ({ name: path, content: readFileSync(`examples/${path}`, 'utf8') }));

const CHART = Object.entries({
  'Chart.yaml':
    'name: ingress\ndependencies:\n- {name: db, version: 1.x, alias: main, condition: main.on, tags: [a], import-values: [data]}\n',
  'values.yaml': readFileSync('examples/ssp/chart-values.yaml', 'utf8'),
  'values.schema.json':
    '{"required": ["controller"], "patternProperties": {"^c": {"$ref": "#/$defs/map"}}, "$defs": {"map": {"type": "object"}}}',
  'charts/db/Chart.yaml': 'name: db\nversion: 1.0.0\n',
  'charts/db/values.yaml': 'global: {a: 1}\nexports: {data: {port: 1}}\n',
}).map(([name, content]) => ({ name, content }));

/** The first changes only the status, and the others refuse nearly every value. */
const LEFT_ALONE = ['failOn', 'ignore', 'scope'];

const QUANTITIES = ['400m', '1.5Gi', '12e3', '0.1', '+1E-2', '999999999999999999999Ki'];

function repeated(change, start, random) {
  let value = start;
  for (let count = random.below(3); count >= 0; count -= 1) value = change(value, random);
  return value;
}

function optionValue({ schema }, files, { below, pick }) {
  const described = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  const words = pick(files).content.match(/[\w./-]+/g) ?? [''];
  if (below(5) === 0) return pick(ODD_VALUES);
  if (described.type === 'boolean') return below(2) === 0;
  return pick(described.enum ?? described.items?.enum ?? words);
}

function routeCase(random) {
  const { below, pick } = random;
  const operation = pick(OPERATIONS);
  const { files, previous, ...options } = structuredClone(exampleEnvelope(operation));
  if (below(3) === 0 || files.length === 0) {
    const folder = `${operation.example.files[0]?.split('/')[0]}/`;
    const others = EXAMPLES.filter(({ name }) => operation.loads === 'repository' || name.startsWith(folder));
    files.push({ ...pick(others.length > 0 ? others : EXAMPLES) });
  }
  const body = { ...(below(8) === 0 ? mutateValue(options, random) : options), files, previous };
  for (let count = pick([0, 0, 1, 2]); count > 0; count -= 1) {
    const option = pick([...optionsOf(operation).values()]);
    if (option.form === 'manifests') body[option.name] = structuredClone(files);
    else if (!holdsFiles(option) && !LEFT_ALONE.includes(option.name))
      body[option.name] = optionValue(option, files, random);
  }
  const chart = 'charts' in operation.options.shape && below(2) === 0 ? structuredClone(CHART) : [];
  if (chart.length > 0) body.charts = { ingress: chart };
  const spoiled = pick([...files, ...(body.previous ?? []), ...chart]);
  spoiled.content = repeated(mutateYaml, spoiled.content, random);
  return { target: 'route', path: operation.path, body };
}

function chatCase(random) {
  const { words, operation, operands } = random.pick(CHAT_COMMANDS);
  const { files, ...options } = exampleEnvelope(operation);
  const paste = files
    .slice(0, 4)
    .map(({ content }) => content)
    .join('---\n');
  const pairs = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  const line = [...words, ...operands.map(() => random.pick(paste.match(/[\w.-]+/g) ?? ['x'])), ...pairs].join(' ');
  const text =
    random.below(2) === 0 ? `${repeated(mutateText, line, random)}\n${paste}` : `${line}\n${mutateYaml(paste, random)}`;
  return { target: 'chat', text, maxLength: random.pick([1, 80, 4000]) };
}

const OBJECTS = EXAMPLES.filter(({ content }) => !content.includes('{{'))
  .flatMap(({ content }) => yaml.loadAll(content))
  .filter((each) => each?.kind);

function admissionCase(random) {
  const { below, pick } = random;
  const object = pick(OBJECTS);
  const changed = repeated(mutateValue, structuredClone(object), random);
  const review = pick([
    reviewOf(changed),
    reviewOf(changed, object),
    reviewOf(object, changed),
    reviewOf(null, changed),
  ]);
  const body = below(8) === 0 ? mutateValue(structuredClone(review), random) : review;
  return { target: 'admission', path: hookPath(pick(['validate', 'validate', 'mutate'])), body };
}

const readerCase = (random) => ({
  target: 'reader',
  text: repeated(mutateText, random.pick(EXAMPLES).content, random),
});

function quantityCase(random) {
  const text = random.pick(QUANTITIES);
  const at = random.below(text.length + 1);
  const typed =
    text.slice(0, at) + random.pick([...'0.9eE+-imKMPn ', '000000', 'e99']) + text.slice(at + random.below(2));
  return { target: 'quantity', text: random.below(4) === 0 ? mutateText(typed, random) : typed };
}

const MAKERS = [...Array(7).fill(routeCase), chatCase, admissionCase, readerCase, quantityCase];

/** Each call of the result gives the next case. One seed always gives the same cases. */
export function caseMaker(seed) {
  const generator = xoroshiro128plus(seed);
  const below = (count) => uniformInt(generator, 0, Math.max(0, count - 1));
  const random = { below, pick: (items) => items[below(items.length)] };
  return () => random.pick(MAKERS)(random);
}
