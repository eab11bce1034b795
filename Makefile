BIN := .venv/bin
PYTHON_READY := .venv/.installed
NODE_READY := frontend/node_modules/.package-lock.json
# Three processes, each with servers of its own. A file's tests share a browser. The files that take
# longest come first in the alphabet, and must not be left for the end.
PYTEST := -q -rfEs -n 3 --dist loadfile --no-loadscope-reorder
APP := tidewheel/app/index.html
# Folders are listed too, so that deleting a file rebuilds.
APP_SOURCES := $(shell find frontend/* -name node_modules -prune -o -print)

.PHONY: setup run test lint bench simulate chaos lock schema
.DELETE_ON_ERROR:

setup: $(PYTHON_READY) $(APP)

# For example: make run ARGS="--port 8080"
run: setup
	$(BIN)/tidewheel serve --demo $(ARGS)

test: setup
	@scripts/install-test-tools
	@$(MAKE) --no-print-directory lint
	npm --prefix frontend test
	@if scripts/has-program initdb; then set -x; $(BIN)/pytest $(PYTEST) --store=postgresql -m django_db; \
	else echo "Skipped: the engine's tests on PostgreSQL."; fi
	$(BIN)/pytest $(PYTEST)

lint: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	scripts/manage makemigrations --check --dry-run
	scripts/schema --check
	npm --prefix frontend run lint
	npm --prefix frontend run typecheck

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)

SEEDS ?= 1-2000
simulate: $(PYTHON_READY)
	SEEDS=$(SEEDS) $(BIN)/pytest -q -n auto tests/faults/test_simulation.py -k promise $(ARGS)

chaos: setup
	@scripts/install-test-tools
	CHAOS=full $(BIN)/pytest -q -s tests/faults/test_chaos.py $(ARGS)

schema: $(PYTHON_READY) $(NODE_READY)
	scripts/schema

# Keeps the locked versions where it can. To move them: make lock ARGS=--upgrade
lock:
	@scripts/make-venv
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet $(ARGS) --universal --python-version 3.11 --extra s3 --extra sftp pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile --quiet $(ARGS) --universal --python-version 3.11 --extra dev -c requirements.txt pyproject.toml -o requirements-dev.txt

$(PYTHON_READY): pyproject.toml requirements-dev.txt
	@scripts/check-node
	@scripts/make-venv
	@echo "Installing the Python packages. The first time, this takes a minute or two."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	$(BIN)/python -m compileall -q tidewheel operations_center studio orchestration workspaces
	@touch $@

$(NODE_READY): frontend/package.json frontend/package-lock.json
	@scripts/check-node
	npm --prefix frontend ci --no-audit --no-fund
	@touch $@

$(APP): $(NODE_READY) $(APP_SOURCES)
	npm --prefix frontend run build
