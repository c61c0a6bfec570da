PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
# Written last, so that an install which was cut off is made again.
NODE_DONE := node_modules/.done
# Many tests wait on a server, so there are more workers than cores.
PYTEST := $(BIN)/pytest --numprocesses 4 --dist worksteal
# One test at a time, in the order that tests/outside/conftest.py gives them.
IN_ORDER := --dist load --maxschedchunk 1
SCRIPTS := '**/*.{js,mjs}' '!service/web/built/**' examples/clients/play-generator.ts
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

# For `make rooms` and `make platform`.
HOST = 127.0.0.1
ROOMS_PORT = 8080
PLATFORM_PORT = 8080
SERVICE_PORT = 8081
# Where `make platform` keeps its keys and its database.
PLATFORM_FOLDER = .platform

# An environment works only where it was made, so a checkout that was moved or copied needs its own.
MOVED := $(shell [ "$$(cat .venv/run.done 2>/dev/null)" = "$$(pwd -P)" ] || echo moved)

.PHONY: run rooms platform copy-rooms test test-js test-outside test-all lint format
.PHONY: bench pages spec lock record-release moved

run: .venv/run.done
	$(BIN)/left-center-right serve $(ARGS)

rooms: .venv/rooms.done
	@exec $(BIN)/python examples/launch.py rooms $(HOST) $(ROOMS_PORT) $(SERVICE_PORT)

platform: .venv/house.done
	@exec $(BIN)/python examples/launch.py platform $(HOST) $(PLATFORM_PORT) $(SERVICE_PORT) "$(PLATFORM_FOLDER)"

copy-rooms:
	@$(PYTHON) examples/copy_rooms.py "$(TO)"

test: .venv/test.done
	$(PYTEST) --ignore=tests/js --ignore=tests/outside $(ARGS)

test-js: .venv/test.done $(NODE_DONE)
	npm test
	$(PYTEST) tests/js $(ARGS)

# These two also need browsers, nginx and other languages: see docs/contributing.md.
test-outside: .venv/dev.done .venv/house.done .venv/rooms.done $(NODE_DONE)
	$(PYTEST) $(IN_ORDER) tests/outside $(ARGS)

test-all: .venv/dev.done .venv/house.done .venv/rooms.done $(NODE_DONE)
	npm test
	$(PYTEST) $(ARGS)

lint: .venv/dev.done $(NODE_DONE)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(NODE_BIN)/eslint
	$(NODE_BIN)/prettier --check $(SCRIPTS)
	node tools/lint/typecheck.js

format: .venv/dev.done $(NODE_DONE)
	$(BIN)/ruff format
	$(NODE_BIN)/prettier --write --log-level warn $(SCRIPTS)

bench: .venv/dev.done
	OPENBLAS_NUM_THREADS=1 PYTHONPATH=examples/house $(BIN)/python -m tools.bench $(ARGS)

pages: .venv/test.done $(NODE_DONE)
	$(BIN)/python -m tools.pages $(ARGS)

spec: pages
	$(BIN)/python -m service.api.openapi > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml
	$(BIN)/python -m tools.api_types
	$(BIN)/python -m tools.mock_games
	$(BIN)/python -m tools.postman

record-release: .venv/test.done
	$(BIN)/python -m tools.record_release

lock: .venv/dev.done
	$(LOCK) $(ARGS) pyproject.toml --generate-hashes -o requirements/run.txt
	$(LOCK) $(ARGS) --group dev -c requirements/run.txt -o requirements/dev.txt
	$(LOCK) $(ARGS) --group test -c requirements/dev.txt -o requirements/test.txt
	$(LOCK) $(ARGS) --group rooms -c requirements/dev.txt -o requirements/rooms.txt
	$(LOCK) $(ARGS) --group house -c requirements/dev.txt -o requirements/house.txt

.venv/run.done: requirements/run.txt pyproject.toml $(MOVED)
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(if $(MOVED),--clear) .venv
	$(BIN)/pip install --quiet --require-hashes -r $<
	$(BIN)/pip install --quiet --no-deps --editable .
	@pwd -P > $@

.venv/%.done: requirements/%.txt .venv/run.done
	$(BIN)/pip install --quiet --no-deps -r $<
	@touch $@

$(NODE_DONE): package-lock.json
	npm ci --ignore-scripts
	@touch $@
