"""Exact arithmetic in bulk: grids of payoffs, long integers, and the linear program."""
