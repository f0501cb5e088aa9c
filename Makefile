PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: demo test quick lint gpu-check game-claims game-table game-parts natural-table

demo: .venv/installed
	$(BIN)/askwell demo

test: .venv/installed-dev
	$(BIN)/pytest

# For use while working: it leaves out the tests that are marked slow.
quick: .venv/installed-dev
	$(BIN)/pytest -m "not slow"

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# It installs nothing, so it works offline: it uses .venv if there is one, and else $(PYTHON) with askwell and pytest.
gpu-check:
	$(firstword $(wildcard $(BIN)/python) $(PYTHON)) benchmarks/gpu_check.py $(OPTIONS)

# The tables of docs/results.md. They need the data/ folder that docs/training.md describes, and they can be resumed.
game-claims: .venv/installed-dev
	$(BIN)/python training/game/claims/rows.py
	$(BIN)/python training/game/claims/report.py

game-table: .venv/installed
	$(BIN)/python training/game/table.py rows

game-parts: .venv/installed
	$(BIN)/python training/game/table.py parts

natural-table: .venv/installed-dev
	$(BIN)/python training/natural/claims.py

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@echo "Installing into .venv; the first time takes a few minutes." >&2
	$(PIP) --editable .
	touch $@

.venv/installed-dev: .venv/installed
	$(PIP) --editable ".[app,chat,env,meteor,serve,trl,dev]"
	touch $@
