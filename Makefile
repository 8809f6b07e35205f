PYTHON ?= python3
BIN := .venv/bin
EXTRAS := dev,train,syntax,cluster,postgres

.PHONY: demo test lint setup

demo: .venv/plain
	$(BIN)/regsift rules examples/prospectus-en.pdf

test: setup
	$(BIN)/pytest -n 2 --dist loadfile

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

setup: .venv/full

.venv/plain: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/full: .venv/plain
	$(BIN)/pip install --quiet --editable ".[$(EXTRAS)]"
	touch $@
