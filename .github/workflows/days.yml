# The quick check for every push. Style is no part of it.
name: Days

on: [push, pull_request]

permissions:
  contents: read

jobs:
  days:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - run: cargo test --workspace --exclude harness --exclude testing --exclude xtask
      - run: bash .ci/verify
