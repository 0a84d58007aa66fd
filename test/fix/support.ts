import { ask } from '../support/api.js';
import { filesOf } from '../support/texts.js';

export const FIX = '/v1/fix?allKinds=true';

/** A Pod whose container has these further lines. */
export const podWith = (lines, name = 'web') => `# The shop.
apiVersion: v1
kind: Pod
metadata:
  name: ${name}
spec:
  containers:
    - name: app
      image: shop:1
${lines.replace(/^/gm, '      ')}
`;

export const withPort = (value, name = 'web') =>
  podWith(`env:\n  - name: PORT\n    value: ${value} # as the Service says`, name);

/** The report, with `files`: every file's text after the fixes. */
export async function fix(contents, query = '', post = ask) {
  const report = await post(`${FIX}&${query}`, { files: filesOf(contents) });
  const changed = Object.fromEntries(report.results.map(({ file, content }) => [file, content]));
  return { ...report, files: { ...contents, ...changed } };
}
