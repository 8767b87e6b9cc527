"""Heads-up hold'em from the flop, the turn or the river, with a range of hands for each player."""
