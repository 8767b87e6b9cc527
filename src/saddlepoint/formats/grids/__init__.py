"""Games as functions of a `Table`: grids of payoffs, matchup charts and lists of profiles."""
