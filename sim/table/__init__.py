"""A game with a person in it."""
