PYTHON ?= python3
HOST = 127.0.0.1
PORT = 8000
DATA = rummy-data

BIN := .venv/bin
# The tests start hundreds of processes, and without bytecode files each compiles the source anew.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -rs -n 2 --dist worksteal $(if $(SEED),--seed $(SEED))
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test test-slow lint openapi bench faults tournament-faults redis

run: .venv/installed $(if $(REDIS_URL),,redis)
	@exec $(BIN)/rummy serve --host "$(HOST)" --port "$(PORT)" --data "$(DATA)"

test: .venv/dev redis
	$(PYTEST) -m "not slow"

test-slow: .venv/dev redis
	$(PYTEST) -m slow

lint: .venv/dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-logo
	node_modules/.bin/prettier --check --log-level warn "**/*.{js,mjs,ts}"
	node_modules/.bin/eslint --max-warnings 0 .
	node scripts/contract-types.js --check
	node_modules/.bin/tsc

openapi: .venv/installed node_modules/.package-lock.json
	$(BIN)/python -m rummy_service.http.openapi openapi.yaml
	node scripts/contract-types.js

bench: .venv/dev redis
	$(BIN)/python -m tests.benchmarks $(ONLY)

faults: .venv/dev redis
	$(BIN)/python -m tests.long_faults $(SEED)

tournament-faults: .venv/dev redis
	$(BIN)/python -m tests.long_tournament $(SEED)

redis:
	@command -v redis-server >/dev/null || command -v valkey-server >/dev/null \
		|| scripts/system-package Redis redis-server redis redis

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null \
		|| scripts/system-package "Python's venv module" python3-venv python3-pip python
	@echo "Installing the pinned dependencies into .venv"
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --editable .
	@touch $@

.venv/dev: .venv/installed
	@echo "Installing the tools for tests and lint into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	@command -v npm >/dev/null || scripts/system-package npm npm npm node
	@echo "Installing the tools for JavaScript's lint into node_modules"
	@npm ci --silent --ignore-scripts --no-audit --no-fund
