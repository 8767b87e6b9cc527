"""Discounted Markov games that are given as arrays, solved and proved in floats."""
