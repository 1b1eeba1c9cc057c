PYTHON ?= python3
BIN := .venv/bin
# One more than the cores, since the app's tests spend much of their time waiting for it.
WORKERS ?= $(shell $(PYTHON) -c 'import os; print(min(8, (os.cpu_count() or 1) + 1))')

# Or each process that a test starts would compile all that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play test static-checks suite browser wheel windows format snapshots docs bench

play: .venv/play.stamp
	@$(BIN)/gravelight

test: .venv/test.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(MAKE) --no-print-directory -j2 static-checks suite

static-checks: .venv/test.stamp
	$(BIN)/mypy
	$(BIN)/lint-imports

suite: .venv/test.stamp
	$(BIN)/pytest -q -n $(WORKERS) --dist worksteal --ignore tests/chromium

browser: .venv/browser.stamp
	$(BIN)/pytest -q -n 2 --dist worksteal tests/chromium

wheel: .venv/play.stamp
	$(BIN)/python tests/install.py

windows: .venv/play.stamp
	$(BIN)/python tests/windows.py

format: .venv/test.stamp
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

snapshots: .venv/test.stamp
	$(BIN)/pytest -q --snapshot-update --ignore tests/chromium

docs: .venv/play.stamp
	$(BIN)/python docs/generate.py

bench: .venv/browser.stamp
	$(BIN)/python benchmarks/playtest.py
	$(BIN)/python benchmarks/check.py
	$(BIN)/python benchmarks/deep_check.py
	$(BIN)/python benchmarks/language_server.py
	$(BIN)/python benchmarks/app.py
	$(BIN)/python benchmarks/free_play.py
	$(BIN)/python benchmarks/page.py
	$(BIN)/python benchmarks/saves.py
	$(BIN)/python benchmarks/kills.py
	$(BIN)/python benchmarks/monkey.py
	$(BIN)/python benchmarks/soak.py
	$(BIN)/python benchmarks/campaign.py
	for measure in fair secret speed; do $(BIN)/python benchmarks/cases.py $$measure; done

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Gravelight needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/play.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e .
	touch $@

.venv/test.stamp: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]'
	touch $@ .venv/play.stamp

.venv/browser.stamp: .venv/test.stamp
	$(BIN)/python -m pip install -q -c constraints.txt playwright
	touch $@
