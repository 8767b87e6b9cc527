"""The Monty Hall problem and its variants: exact odds, and experiments that play every game."""

from saddlepoint.monty.exact import odds
from saddlepoint.monty.show import Show
from saddlepoint.monty.simulation import experiment

__all__ = ["Show", "experiment", "odds"]
