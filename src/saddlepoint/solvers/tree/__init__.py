"""The solvers of tree games."""
