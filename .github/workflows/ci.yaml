# The suites that need no "shared" folder. .ci/run has the rest.
name: CI
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        node: ["20.19", "24"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - run: npm run fuzz -- --seconds 30
      - run: npm run deploy -- --dry-run

  with-tools:
    runs-on: ubuntu-latest
    # Debian has Chromium as an ordinary package.
    container: node:24
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # The package suite installs from this checkout, which another user owns.
      - run: git config --system --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: npm ci
      - shell: bash
        run: |
          # shellcheck source=/dev/null
          source .ci/tools
          npm run test:docs
          npm run test:browser
          npm run test:package
