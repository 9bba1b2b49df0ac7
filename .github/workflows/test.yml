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
        node: [22]
        include:
          - { os: ubuntu-latest, node: 20 }
          - { os: ubuntu-latest, node: 24 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm run format:check && npm run lint && npm run types
        if: runner.os == 'Linux'
      - run: npm test
      - run: node test/windows/journey.mjs
        if: runner.os == 'Windows'
      - run: xvfb-run -a npm run test:editor
        if: runner.os == 'Linux'
      - run: npm run test:editor
        if: runner.os != 'Linux'
