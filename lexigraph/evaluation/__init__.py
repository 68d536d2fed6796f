"""Measures lexicons against published word lists and labelled texts."""
