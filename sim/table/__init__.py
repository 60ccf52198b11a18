"""A game with people in it, lessons and drills: state and moves, with no input or output."""
