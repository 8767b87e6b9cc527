"""Strategies for rock, paper, scissors: `saddle play rps --against examples/strategies.py:rocky`."""

from saddlepoint import guess


def paper(view, moves):
    return "P"


def rocky(view, moves):
    """Rock half of the time."""
    return "RRPS"[guess(0, 3)]
