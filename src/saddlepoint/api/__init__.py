"""The library's calls: load a GAME, and hand it to the right engine."""

from saddlepoint.api import notebooks as notebooks  # it lets a notebook show whatever these calls return
