"""`review`: recorded games, replayed and graded on what each seat could know."""
