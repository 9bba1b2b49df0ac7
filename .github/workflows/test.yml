name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run format:check && npm run lint && npm run types
        if: runner.os == 'Linux'
      - run: npm test
      - run: xvfb-run -a npm run test:editor
        if: runner.os == 'Linux'
      - run: npm run test:editor
        if: runner.os != 'Linux'
