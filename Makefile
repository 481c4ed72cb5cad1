PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
# The tests start the program many times, and without cached bytecode each start compiles all of it.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-newest lint install docs pictures bench soak eval

demo: install
	$(BIN)/kodranni demo $(ARGS)

test: install
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

# Each store, each surface and the command line, on the newest Python that conda-forge has.
QUICK_TESTS := tests/services/store/test_contract.py tests/stored tests/adapters/cli/test_windows.py tests/adapters/web/test_chunked_bodies.py \
	tests/operations/test_setting_up.py tests/adapters/discord/test_binding.py tests/adapters/fluxer/test_privacy.py

test-newest:
	folder=$$(mktemp -d) && trap 'rm -rf "$$folder"' EXIT && \
	micromamba create --yes --quiet --prefix "$$folder/python" --override-channels --channel conda-forge python && \
	"$$folder/python/bin/python" --version && \
	$(MAKE) test PYTHON="$$folder/python/bin/python" VENV="$$folder/venv" ARGS="$(QUICK_TESTS) $(ARGS)"

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: install
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal --soak -m "slow or seeded" $(ARGS)

bench: install
	$(BIN)/python -m benchmarks $(ARGS)

eval: install
	$(BIN)/python -m evals $(ARGS)

docs: install
	$(BIN)/python -m docs.reference.write
	$(BIN)/python -m tests.test_offered

pictures: install
	$(BIN)/python -m docs.pictures.take

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable ".[dev]"
	touch $@
