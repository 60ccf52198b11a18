"""Why one move beats another, as a player would say it."""
