"""Tables with people at them: who sits where, and keeping every move."""
