import { cloudflareTest } from '@cloudflare/vitest-pool-workers';
import { defineConfig } from 'vitest/config';

// Miniflare would otherwise download request metadata, and the tests must pass offline.
process.env.CLOUDFLARE_CF_FETCH_ENABLED = 'false';

/** Suites that need more than Node: shared files, a cluster, a shell with curl, a browser, a registry. */
const TOOL_SUITES = ['corpus', 'cluster', 'docs', 'browser', 'package'];

/** A test with no assertion fails, and so does a table of tests with no rows. */
const STRICT = { expect: { requireAssertions: true }, setupFiles: ['test/support/setup.ts'] };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...STRICT,
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: [...TOOL_SUITES, 'worker'].map((suite) => `test/${suite}/**`),
          // Lotse keeps no state, so the test files can share their modules.
          isolate: false,
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        plugins: [cloudflareTest({ wrangler: { configPath: './wrangler.toml' } })],
        test: {
          ...STRICT,
          name: 'workerd',
          include: ['test/{http,worker}/**/*.test.ts', 'test/olm/simulate/{limits,generated}.test.ts'],
          isolate: false,
          testTimeout: 60_000,
        },
      },
      ...TOOL_SUITES.map((name) => ({
        test: {
          ...STRICT,
          name,
          include: [`test/${name}/**/*.test.ts`],
          fileParallelism: false,
          testTimeout: 240_000,
          hookTimeout: 240_000,
        },
      })),
    ],
  },
});
