name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      # The README's commands for a machine without make.
      - run: python -m pip install --editable ".[dev]"
      - run: lexgraph demo
      - run: lexgraph backup starter.dump
      - run: lexgraph server stop
      - run: python -m pytest
