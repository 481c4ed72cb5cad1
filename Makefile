PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint install docs

demo: install
	$(BIN)/kodranni demo $(ARGS)

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: install
	$(BIN)/python -m services.reference > docs/commands.md

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[dev]"
	touch $@
