"""The library's calls: load a GAME, and hand it to the right engine."""
