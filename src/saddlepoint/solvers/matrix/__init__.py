"""The matrix solver: floats find the moves that matter, and integers give the answer."""
