"""Why a text or a word has its score, and what a text says about the names in it."""
