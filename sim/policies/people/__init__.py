"""Models of people: `club`, `casual`, and the files that `fit` writes."""
