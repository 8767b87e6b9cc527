"""Experiments with a whole class, which are kept in an SQLite file."""
