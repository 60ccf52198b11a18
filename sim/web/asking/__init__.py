"""A position for Ask, built a tap at a time and in any order."""
