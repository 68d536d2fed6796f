"""Makes the seed files in `data/seeds` from openly licensed English lists and labelled English text."""
