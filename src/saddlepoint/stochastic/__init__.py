"""Stochastic games: nothing is hidden, players may move at once, and states may recur."""
