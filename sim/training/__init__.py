"""What makes the shipped weights and tables."""
