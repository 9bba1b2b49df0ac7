# Copy to .github/workflows/skills.yml, in a repository whose package.json has Skillwright as a dev dependency.
name: Skills

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npx --no-install skillwright check --format github
