"""Every equilibrium of a table with three or more players, proved one support at a time."""
