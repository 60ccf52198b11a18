"""`chart`: what calling is worth, across the kinds of hand."""
