PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench fuzz

demo: .venv/has-package
	$(BIN)/saddle solve examples/biased-match.csv

test: .venv/has-dev
	$(BIN)/pytest

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# `make bench ONLY=matrices` runs one part.
bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

# `make fuzz ONLY=tables SECONDS=600` fuzzes one parser for longer.
fuzz: .venv/has-fuzz
	for parser in $(or $(ONLY),tables numbers nfg efg solutions names); do \
		$(BIN)/python -m fuzz $$parser $(or $(SECONDS),180) || exit 1; \
	done

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/has-package: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
