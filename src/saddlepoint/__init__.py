"""Solve two-player zero-sum games exactly, with proof.

The names in `__all__` are public. So are those of `saddlepoint.monty` and `saddlepoint.search`.
Every other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from saddlepoint.api.competing import evaluate, tournament
    from saddlepoint.api.insight import classify, exploit, optima, plan
    from saddlepoint.api.loading import load
    from saddlepoint.api.saving import save
    from saddlepoint.api.solving import solve, verify
    from saddlepoint.arena.randomness import guess
    from saddlepoint.model.errors import SaddlepointError
    from saddlepoint.model.rules import Chance, Choice, End
    from saddlepoint.model.solution import Solution
    from saddlepoint.present.explain import explain
    from saddlepoint.present.plots.plot import plot

__version__ = "0.1.0"
__all__ = [
    "Chance",
    "Choice",
    "End",
    "SaddlepointError",
    "Solution",
    "classify",
    "evaluate",
    "explain",
    "exploit",
    "guess",
    "load",
    "optima",
    "plan",
    "plot",
    "save",
    "solve",
    "tournament",
    "verify",
]

# Names load on first use, so that a worker process or `saddle --version` does not wait for numpy.
_HOMES = {
    "api.competing": ("evaluate", "tournament"),
    "arena.randomness": ("guess",),
    "present.plots.plot": ("plot",),
    "api.insight": ("classify", "exploit", "optima", "plan"),
    "present.explain": ("explain",),
    "api.loading": ("load",),
    "api.saving": ("save",),
    "api.solving": ("solve", "verify"),
    "model.errors": ("SaddlepointError",),
    "model.rules": ("Chance", "Choice", "End"),
    "model.solution": ("Solution",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = found = getattr(import_module(f"{__name__}.{home}"), name)
            return found
    if name in ("monty", "search"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__", "monty", "search"]
