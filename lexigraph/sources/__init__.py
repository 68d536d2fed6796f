"""Open dictionaries, wordnets and frequency lists: where they come from and how each is read."""
