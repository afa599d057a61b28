PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test lint bench pins

run: .venv/.for-running
	$(BIN)/bloodrules serve $(ARGS)

demo: .venv/.for-running
	$(BIN)/bloodrules serve --demo $(ARGS)

test: .venv/.for-developing
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

# These load the settings, so they get a data folder that is not the site's.
lint: export BLOODRULES_DATA := $(CURDIR)/.venv/lint-data
lint: .venv/.for-developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/bloodrules makemigrations --check --dry-run
	BLOODRULES_URL=https://rules.example.org $(BIN)/bloodrules check --deploy --fail-level WARNING

bench: .venv/.for-developing
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv. Add ARGS=--upgrade to move every pin forward.
pins:
	uv pip compile pyproject.toml --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate --no-emit-package bloodrules -o constraints.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Blood Rules needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.for-running: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/.for-developing: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev,postgres]'
	@touch $@ .venv/.for-running
