"""Users' own Python as a policy."""
