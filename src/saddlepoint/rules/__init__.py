"""The rules of sequential games, the compiler, and the game graph that it makes."""
