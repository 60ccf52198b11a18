"""Questions in, results out. Nothing here prints."""
