"""The players that learn or search."""
