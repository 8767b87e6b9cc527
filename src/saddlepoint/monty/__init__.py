"""The Monty Hall problem and its variants: exact odds, and experiments that play every game."""

from saddlepoint.monty.exact import Odds, odds
from saddlepoint.monty.show import Show
from saddlepoint.monty.simulation import Experiment, experiment

__all__ = ["Experiment", "Odds", "Show", "experiment", "odds"]
