"""Trickster's hand records."""
