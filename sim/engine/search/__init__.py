"""Hidden cards, and search over them."""
