"""`equity`: the chance of winning the game from each score."""
