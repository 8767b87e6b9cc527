"""Questions about a game or its solution, answered exactly."""
