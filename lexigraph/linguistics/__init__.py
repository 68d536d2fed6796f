"""Facts about languages: their codes, their spelling and their grammar words."""
