# Each target does its own set-up, in .venv. It needs only the Python that .python-version names.
PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: demo test quick ordeal lint benchmark

demo: .venv/installed
	$(BIN)/lexgraph demo

test: .venv/installed-dev
	$(BIN)/pytest -n 2 $(ARGS)

quick: .venv/installed-dev
	$(BIN)/pytest -n 2 -m "not (server or slow or ordeal)" $(ARGS)

ordeal: .venv/installed-dev
	$(BIN)/pytest -n 2 -m ordeal $(ARGS)

# The type that mypy infers for a mix of types can depend on the order of a set, so the hash seed is fixed.
lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PYTHONHASHSEED=1 $(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/installed-benchmarks
	$(BIN)/python -m benchmarks $(ARGS)

# Python compiles a module at its first use. To compile all of every package would double the wait.
INSTALL := $(BIN)/python -m pip install --no-compile --editable

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(INSTALL) .
	$(BIN)/python -m compileall -q lexgraph
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(INSTALL) ".[$*]"
	$(BIN)/python -m compileall -q lexgraph
	touch $@
