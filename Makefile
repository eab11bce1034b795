BIN := .venv/bin
PYTHON_READY := .venv/.installed
NODE_READY := frontend/node_modules/.package-lock.json
IN_PAIRS = $(MAKE) --no-print-directory --jobs=2
# Three processes, each with servers of its own.
PYTEST := $(BIN)/pytest -q -rfEs -n 3
# A file's tests share a browser. Files keep their order, in which the short ones come last.
BY_FILE := --dist loadfile --no-loadscope-reorder
APP := tidewheel/app/index.html
# Folders are listed too, so that deleting a file rebuilds.
APP_SOURCES := $(shell find frontend/* -name node_modules -prune -o -print)

.PHONY: setup run wheel screenshots test test-tools test-frontend lint lint-python lint-frontend bench simulate chaos lock schema
.DELETE_ON_ERROR:

setup: $(PYTHON_READY) $(APP)

# For example: make run ARGS="--port 8080"
run: setup
	$(BIN)/tidewheel serve --demo $(ARGS)

wheel: setup
	$(BIN)/uv build --quiet --wheel --no-build-isolation --python $(BIN)/python

screenshots: setup test-tools
	scripts/screenshots

test:
	@$(IN_PAIRS) setup test-tools
	@$(IN_PAIRS) lint test-frontend
	@if scripts/has-program initdb; then set -x; SEEDS=9-12 $(PYTEST) --dist worksteal \
	--store=postgresql -m "django_db and not either_store"; \
	else echo "Skipped: the engine's tests on PostgreSQL."; fi
	$(PYTEST) $(BY_FILE)

test-tools: $(PYTHON_READY)
	@scripts/install-test-tools

test-frontend: $(NODE_READY)
	npm --prefix frontend test

lint: lint-python lint-frontend

lint-python: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	scripts/manage makemigrations --check --dry-run
	scripts/schema --check

lint-frontend: $(NODE_READY)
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
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile -r requirements-dev.txt
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --editable .
	@# On every core, which pip does not do. Some packages ship files that do not compile.
	@$(BIN)/python -m compileall -qq -j 0 .venv/lib tidewheel operations_center studio orchestration workspaces || true
	@touch $@

$(NODE_READY): frontend/package.json frontend/package-lock.json
	@scripts/check-node
	npm --prefix frontend ci --no-audit --no-fund
	@touch $@

$(APP): $(NODE_READY) $(APP_SOURCES)
	npm --prefix frontend run build
