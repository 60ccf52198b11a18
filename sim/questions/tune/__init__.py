"""`tune`: fitting every number in a point count."""
