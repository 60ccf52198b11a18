"""Chunks of work onto threads."""
