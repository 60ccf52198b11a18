"""Playing for the game: what each result is worth at a score, and how `solved` then bids."""
