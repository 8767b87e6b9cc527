"""Best responses in exact arithmetic. Nothing here knows how a strategy was found."""
