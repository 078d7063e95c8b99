PYTHON ?= python3
LAB ?= lab03
OUT ?= out/$(LAB)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Paths reach the shell as variables and never as text, so any name is safe in them.
override SUBMISSIONS := $(value SUBMISSIONS)
override GRADEBOOK := $(value GRADEBOOK)
override COLUMN := $(value COLUMN)
export LAB OUT SUBMISSIONS GRADEBOOK COLUMN FROM

.PHONY: grade setup test dist verify bench

# With no SUBMISSIONS, this grades a generated example class.
grade: .venv/for-grading
	@$(BIN)/rlgrade grade "$$LAB" $(if $(SUBMISSIONS),"$$SUBMISSIONS" --out "$$OUT",--example --out "$$OUT-example") \
		$(if $(GRADEBOOK),--gradebook "$$GRADEBOOK") $(if $(COLUMN),--column "$$COLUMN") \
		$(if $(FROM),--from "$$FROM") $(OPTIONS)

setup: .venv/for-everything

test: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest -q -n auto --dist loadgroup

dist: setup
	$(BIN)/rlgrade build --out dist
	$(BIN)/python -m build --wheel --outdir dist

verify: setup
	$(BIN)/rlgrade verify $(OPTIONS)
	$(BIN)/pytest -q -n auto -m slow

bench: setup
	$(BIN)/python -m benchmarks $(OPTIONS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/for-grading: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing what grading needs into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/for-everything: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e ".[audit,build,cluster,dev]"
	@touch $@ .venv/for-grading
