"""Ranking entries by their results against each other, with a maximal lottery."""
