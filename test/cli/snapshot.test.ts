// What `lotse snapshot` does with a cluster is in the cluster suite.
import { readdirSync } from 'node:fs';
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
