"""The game in a player's words. Reads and checks all input."""
