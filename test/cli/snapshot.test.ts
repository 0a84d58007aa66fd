// What `lotse snapshot` does with a cluster is in the cluster suite.
import { chmodSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, useCommand } from './support.js';

const { lotse } = useCommand();

test.each([
  [['--cli', 'no-such-kubectl'], /no-such-kubectl is not on PATH/],
  [['--cli', 'no-such-kubectl', '--every', 'often'], /--every must be a duration/],
])('%j is a message and exit 2, and writes nothing', (flags, message) => {
  const folder = folderWith();
  expect(lotse(['snapshot', folder, ...flags])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual([]);
});

test.each([
  ['packages.operators.coreos.com', 0, /Wrote 0 objects/],
  ['operators.coreos.com', 2, /API operators.coreos.com does not answer/],
])('with %s down, the exit code is %i', (group, status, message) => {
  const script = `#!/bin/sh
[ "$1" = api-resources ] || exit 0
echo 'pods po v1 true Pod'
echo 'error: unable to retrieve the complete list of server APIs: ${group}/v1: stale GroupVersion discovery: ${group}/v1' >&2
exit 1`;
  const kubectl = join(folderWith({ kubectl: script }), 'kubectl');
  chmodSync(kubectl, 0o755);
  const result = lotse(['snapshot', folderWith(), '--cli', kubectl]);
  expect(result).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
