"""Stochastic games and their solutions as text and pictures."""
