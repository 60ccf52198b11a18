"""How the built-in bidders bid: by a table, a network or a count."""
