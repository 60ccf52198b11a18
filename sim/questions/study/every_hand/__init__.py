"""`study --by hand`: a value for each hand of a class."""
