"""`fit`: a model of the people in some recorded games."""
