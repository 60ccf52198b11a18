"""The browser: a thin face on the same questions and the same game as the terminal."""
