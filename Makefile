PYTHON ?= python3
BIN := .venv/bin
MIRROR ?= ../shared/data/inputs
EVAL ?= ../shared/data/eval
FROM := --sources open $(if $(wildcard $(MIRROR)),--mirror $(MIRROR))

.PHONY: demo install test lint lock sources data lexicons release paper quality speed

demo: install  ## Build from the bundled data, and score a few sentences with the result
	$(BIN)/lexigraph build --out build/demo
	printf 'lang,text\nen,What a wonderful day!\nde,Das war nicht gut.\nes,Una película horrible.\nja,とても美しい\n' \
		| $(BIN)/lexigraph score --lexicons build/demo --lang-column lang

install: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.lock --editable ".[dev]"
	touch $@

test: install
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

lock: install  ## PyTorch is left out: its build depends on the machine
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11.4 --no-header --no-annotate \
		$(foreach extra,dev detect plot sklearn sources spacy spark wordnets,--extra $(extra)) \
		pyproject.toml --output-file requirements.lock

# A build downloads whatever is not installed, so apt-get and micromamba are used only where they exist.
sources: install  ## Install the sources that come from package registries
	$(BIN)/pip install --quiet --constraint requirements.lock --editable ".[sources]"
	if command -v apt-get >/dev/null && [ "$$(id -u)" = 0 ]; then apt-get update -qq && \
		apt-get install -qq --no-install-recommends unicode-cldr-core $$($(BIN)/python -c \
		"from lexigraph.sources.catalogue import catalogue; print(*('dict-freedict-' + p for p in catalogue()['freedict'].parts))"); fi
	if command -v micromamba >/dev/null && [ ! -d ~/nltk_data/corpora/extended_omw ] && [ ! -d .venv/nltk_data ]; then \
		micromamba create --yes --quiet --prefix $(CURDIR)/build/nltk --channel conda-forge --no-deps nltk_data && \
		mv build/nltk/lib/nltk_data .venv/nltk_data; fi
	$(BIN)/lexigraph sources --fetch bundled,freedict,labse

data: install  ## Remake the bundled seeds and links
	$(BIN)/python -m lexigraph.bundle $(EVAL)/text/en.*

lexicons: install  ## Rebuild the release
	$(BIN)/lexigraph build $(FROM) --out build/release
	if [ -d $(EVAL) ]; then $(BIN)/python benchmarks/rate.py $(EVAL) build/release; fi
	$(BIN)/python -m lexigraph.pipeline.ship build/release

release: install  ## A folder for any static host, with the look-up page
	$(BIN)/lexigraph release --out dist/release

paper: install  ## Our versions of the paper's Tables 1 and 2, in docs/paper.md
	$(BIN)/python benchmarks/paper.py $(EVAL) $(wildcard $(MIRROR))

quality: install  ## The results and ablations in docs/quality.md
	$(BIN)/python benchmarks/quality.py $(EVAL) $(wildcard $(MIRROR))

speed: install  ## The tables in benchmarks/README.md
	$(BIN)/python benchmarks/speed.py $(EVAL)
