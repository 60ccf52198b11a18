"""`tournament`: how often the best player wins a progressive night."""
