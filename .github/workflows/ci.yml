name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu has Chromium only as a snap.
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  # The tests that need no OpenGL, browser or Godot. Some skip here, and say why.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --constraint constraints.txt --editable ".[pygame,dev]"
      - run: flipsheet render examples/hero/hero.dab -a run -o run.gif --scale 4
      - run: >-
          python -m pytest --numprocesses auto -q -rs
          tests/cli tests/compatibility tests/cutting tests/formats tests/images tests/loading
          tests/platforms tests/playback tests/saving
