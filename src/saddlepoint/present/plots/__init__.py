"""Pictures of results. Each function draws on a figure, and `canvas` makes and saves that."""
