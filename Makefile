PYTHON ?= python3
BIN := .venv/bin
# The tests start the program many times, and without cached bytecode each start compiles all of it.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint install docs pictures bench soak

demo: install
	$(BIN)/kodranni demo $(ARGS)

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: install
	$(BIN)/pytest -n auto --maxprocesses 4 --soak tests/operations/test_simulation.py tests/operations/test_kills.py

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

docs: install
	$(BIN)/python -m services.reference > docs/commands.md

pictures: install
	$(BIN)/python -m docs.pictures.take

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[dev]"
	touch $@
