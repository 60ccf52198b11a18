"""`sweep`: how one number in a point count changes its results."""
