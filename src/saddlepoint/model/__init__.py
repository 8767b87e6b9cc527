"""Numbers, errors, limits, games and solutions: the vocabulary of every other layer."""
