name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          # The install check clones this checkout, which must not be shallow.
          fetch-depth: 0
      - run: rustup toolchain install stable --profile default
      - run: bash .ci/run
