"""A folder for each command: its function, its result, its sheet and its plot."""
