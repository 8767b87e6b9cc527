"""Shares as percentages."""

from fractions import Fraction


def percent(value: Fraction | float, places: int = 1) -> str:
    """Rounding never makes a figure pass for none or all."""
    step = 10**-places
    if 0 < value < step / 100:
        return f"<{step}%"
    return f">{100 - step}%" if 1 - step / 100 < value < 1 else f"{float(value):.{places}%}"
