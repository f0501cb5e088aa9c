PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --constraint constraints.txt

.PHONY: demo test quick lint gpu-check gpu-wheels game-claims game-table game-parts natural-table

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

# It uses .venv if there is one, and else the torch of $(PYTHON), as on a stock GPU image.
gpu-check: $(if $(wildcard $(BIN)/python),,build/gpu/installed)
	$(firstword $(wildcard $(BIN)/python) build/gpu/bin/python) benchmarks/gpu_check.py $(OPTIONS)

# For a GPU machine without a network: run this elsewhere, and copy build/wheels along.
gpu-wheels: GPU_PYTHON ?= 3.12
gpu-wheels:
	$(PYTHON) -m pip download --quiet --no-deps --only-binary :all: --python-version $(GPU_PYTHON) \
		--platform manylinux_2_28_x86_64 --platform manylinux2014_x86_64 \
		--requirement benchmarks/gpu_wheels.txt --dest build/wheels

# An environment that sees the packages of $(PYTHON), so that pip adds only what is missing or too old there.
build/gpu/installed: pyproject.toml
	$(PYTHON) -m venv --without-pip build/gpu
	$(PYTHON) -c 'import site; print(*site.getsitepackages(), sep="\n")' \
		> "$$(echo build/gpu/lib/*/site-packages)/image.pth"
	build/gpu/bin/python -m pip install --quiet --no-compile \
		$(if $(wildcard build/wheels),--no-index --find-links build/wheels) --editable . pytest hypothesis
	touch $@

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
