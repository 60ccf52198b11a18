"""`study`: `advise` for a whole class of hands at once."""
