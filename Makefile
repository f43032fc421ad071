# Each target does its own set-up, in .venv. `make test` installs Debian's Chromium if no browser is on PATH.
PYTHON ?= python3
BIN := .venv/bin
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)
INSTALL := $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq --no-install-recommends

.PHONY: run test outside check lock browser other-programs

# A .venv that another Python made is made again.
IDENTITY := -c "import sys; print(sys.base_prefix, sys.version)"
ifneq ($(shell $(PYTHON) $(IDENTITY)),$(shell $(BIN)/python $(IDENTITY) 2>/dev/null))
.PHONY: $(BIN)/python .venv/.run .venv/.dev
endif

run: .venv/.run
	$(BIN)/streamlit run app.py

test: .venv/.dev browser
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The tests that need the network, LibreOffice, or Firefox and WebKit as Debian packs them. The tour of those two leaves
# its screenshots in build/screenshots, and the variable FIREFOX can name another Firefox for it.
outside: .venv/.dev other-programs
	$(BIN)/pytest tests/outside/check_*.py tests/other_browsers/check_*.py

check: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

lock: | $(BIN)/python
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --extra embeddings \
		--no-header --no-annotate pyproject.toml -o requirements-dev.lock

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Python 3.11 or newer is needed. Name one, as in: make run PYTHON=python3.12')"
	$(PYTHON) -m venv --clear .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --editable .
	touch $@

.venv/.dev: pyproject.toml requirements-dev.lock | $(BIN)/python
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.lock uv
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python -r requirements-dev.lock --editable .
	touch $@ .venv/.run

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

browser:
	@command -v chromium || command -v chromium-browser || command -v google-chrome || \
	if command -v apt-get; then \
		$(INSTALL) chromium chromium-headless-shell; \
	else $(BIN)/playwright install chromium; fi

other-programs:
	@(command -v soffice && command -v firefox-esr && command -v WebKitWebDriver && command -v Xvfb) || \
	($(INSTALL) libreoffice-calc-nogui firefox-esr webkit2gtk-driver xvfb)
