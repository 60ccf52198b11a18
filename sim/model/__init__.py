"""The game in a player's words. All input is read and checked in `parse`."""
