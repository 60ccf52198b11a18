"""A policy's numbers on disk."""
