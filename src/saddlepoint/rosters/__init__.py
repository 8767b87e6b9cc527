"""Patrol rosters for several teams, from a list of sites."""
