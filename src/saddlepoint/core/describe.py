"""Views and moves as text that is the same on every run."""

import dataclasses
import re
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction

from saddlepoint.core.errors import MODULE_PREFIX, RulesError, failure_text
from saddlepoint.core.number_text import exact_text

_DEEPEST, _DEEPEST_STRATEGY = 12, 150


def describe(thing: object) -> str:
    """Tuples and dataclasses by their parts, sets in sorted order, and anything else by its `str`."""
    if type(thing) is tuple:  # most views, of which a game may have millions
        return ", ".join([part if type(part) is str and part else _describe(part, 1) for part in thing])
    return thing if type(thing) is str else _describe(thing, 0)


def describe_view(view: object) -> str:
    return describe(view).strip() or "start"


def describe_strategy(strategy: object) -> str:
    """Like `describe`, for a pure strategy, which may be a deep tree and is stored by this text alone."""
    return strategy if type(strategy) is str else _describe(strategy, 0, _DEEPEST_STRATEGY)


def _describe(thing: object, depth: int, deepest: int = _DEEPEST) -> str:
    if type(thing) is int and thing.bit_length() < 999:
        return str(thing)
    if isinstance(thing, Enum):
        return thing.name
    if isinstance(thing, str):
        return str(thing) or '""' * (depth > 0)
    if type(thing) is int or isinstance(thing, Fraction):
        return exact_text(thing)
    if depth > deepest:
        return "..."
    has_own_text = type(thing).__str__ is not object.__str__
    if has_own_text or (parts := _parts(thing, depth + 1, deepest)) is None:
        try:
            return re.sub(rf" (?:object )?at 0x[0-9a-fA-F]+|{MODULE_PREFIX}\w+\.", "", str(thing))
        except Exception as error:
            raise RulesError(f"the text of a {type(thing).__name__} raised {failure_text(error)}") from error
    inside = ", ".join(parts)
    return f"{{{inside}}}" if isinstance(thing, frozenset | set) else f"({inside})" if depth else inside


def _parts(thing: object, depth: int, deepest: int) -> list[str] | None:
    if isinstance(thing, frozenset | set):
        return sorted(_describe(member, depth, deepest) for member in thing)
    if dataclasses.is_dataclass(thing):
        named = {field.name: getattr(thing, field.name) for field in dataclasses.fields(thing) if field.repr}
    elif isinstance(thing, tuple) and hasattr(thing, "_asdict"):
        named = thing._asdict()
    elif isinstance(thing, tuple | list):
        return [_describe(part, depth, deepest) for part in thing]
    elif isinstance(thing, Mapping):
        named = dict(thing)
    else:
        return None
    return [f"{name}={_describe(part, depth, deepest)}" for name, part in named.items()]
