"""Wiktionary itself: finding its dumps, and reading their XML and wikitext."""
