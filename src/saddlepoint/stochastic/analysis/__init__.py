"""Analyses of stochastic games: their kind, and how to exploit an opponent."""
