"""`compare`: what a change of house rules does, on the same deals."""
