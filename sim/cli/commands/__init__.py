"""A module for each command. Imports are late, so that `--help` is quick."""
