# Every check, on three systems. It runs by hand, or for a pull request that changes the tooling, one of
# our two days, or a page that the tests read. The root README is the user's, so it is not listed.
# A push does not start it, since after a pulled update it would fail on the style of the user's own days.
name: Workspace

on:
  workflow_dispatch:
  pull_request:
    paths:
      - .cargo/**
      - .ci/**
      - .github/workflows/**
      - crates/common/IMPORTING.md
      - crates/common/README.md
      - crates/common/RECIPES.md
      - crates/common/recipes/**
      - crates/common/src/solution/**
      - crates/day2016-18/**
      - crates/day2022-12/**
      - crates/harness/**
      - crates/testing/**
      - inputs/README.md
      - xtask/**

permissions:
  contents: read

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
        with:
          # The install check clones this checkout, which must not be shallow.
          fetch-depth: 0
      - run: rustup toolchain install stable --profile default
      - run: bash .ci/run
