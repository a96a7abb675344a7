# Each target makes the virtual environment that it needs.
PYTHON ?= python3
# One of the benchmark's peers needs Python 3.12 or later.
BENCH_PYTHON ?= $(or $(shell .ci/find-python 3.12 3.13),$(PYTHON))
BIN := .venv/bin
INSTALL := -m pip install --quiet --constraint constraints.txt
HEADLESS := $(if $(DISPLAY),,$(shell command -v xvfb-run >/dev/null && echo xvfb-run --auto-servernum))
SETTINGS := pyproject.toml constraints.txt

.PHONY: demo test lint bench fuzz

demo: .venv/core.stamp fox.toml
	$(BIN)/flipsheet render fox.toml -a attack -o build/demo/attack.gif --scale 4 --loop
	@echo
	@echo "init cut the PNGs in examples/hero/strips into fox.toml; build/demo/attack.gif shows one."
	@echo "Play it: $(BIN)/python examples/first_game.py"
	@echo "Edit it while it plays: $(BIN)/flipsheet edit fox.toml"

# Written once, so that a second demo keeps your edits.
fox.toml: | .venv/core.stamp
	$(BIN)/flipsheet init examples/hero/strips -o $@

test: .venv/dev.stamp
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 -q -rs

lint: .venv/dev.stamp node_modules/stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv-bench/stamp
	$(HEADLESS) .venv-bench/bin/python -m benchmarks $(ONLY)

fuzz: .venv/dev.stamp
	$(BIN)/python $(INSTALL) atheris
	PYTHONPATH=tests $(BIN)/python fuzz/fuzz_readers.py $(ONLY)

.venv/core.stamp: $(SETTINGS)
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python $(INSTALL) --editable ".[pygame]"
	touch $@

# Some engines have no wheel for some systems. Their tests then skip, and say so.
.venv/dev.stamp: .venv/core.stamp
	$(BIN)/python $(INSTALL) --editable ".[dev,pyglet]"
	-$(BIN)/python $(INSTALL) arcade
	-$(BIN)/python $(INSTALL) --only-binary sfml sfml
	touch $@

node_modules/stamp: package.json
	npm install --no-audit --no-fund --loglevel error
	touch $@

.venv-bench/stamp: $(SETTINGS)
	test -x .venv-bench/bin/python || $(BENCH_PYTHON) -m venv .venv-bench
	.venv-bench/bin/python $(INSTALL) --editable ".[pygame,pyglet,arcade,bench]"
	touch $@
