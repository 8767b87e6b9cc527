"""Names with parameters, such as `blotto:first=4,fields=2`."""

import inspect
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar

from saddlepoint.core.errors import InputError
from saddlepoint.core.numbers import exact
from saddlepoint.core.text import listed, quoted

Built = TypeVar("Built")

_WHOLE = r"-?[0-9]{1,99}"
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def defaults(maker: Callable[..., object]) -> dict[str, Any]:
    """The parameters that can be set. Those of a game's state that only play changes are left out."""
    parameters = inspect.signature(maker).parameters
    settable = getattr(maker, "parameters", None)
    return {
        name: parameters[name].default for name in (settable if isinstance(settable, tuple) else parameters)
    }


def setting_text(value: object) -> str:
    if value is inspect.Parameter.empty:
        return "..."
    return "-".join(map(str, value)) if isinstance(value, tuple) else str(value).lower()


def build(maker: Callable[..., Built], settings: str) -> Built:
    """Call the maker with `name=value,...`, reading each value as the type of its default."""
    known, arguments = defaults(maker), {}
    for setting in filter(None, map(str.strip, settings.split(","))):
        name, equals, text = (part.strip() for part in setting.partition("="))
        name = name.replace("-", "_")
        if name not in known or not equals:
            examples = [f"{key}={setting_text(value)}" for key, value in known.items()]
            fix = f"It takes {listed(examples)}." if known else "It takes none."
            raise InputError(f"{quoted(setting)} is not one of its parameters. {fix}")
        if name in arguments:
            raise InputError(f"{name} is given twice. Keep one.")
        is_fractional = re.search("float|Fraction", str(inspect.signature(maker).parameters[name].annotation))
        arguments[name] = _value(name, text, Fraction() if is_fractional else known[name])
    return maker(**arguments)


def _value(name: str, text: str, default: object) -> object:
    if isinstance(default, bool):
        if text.lower() in _TRUTHS:
            return _TRUTHS[text.lower()]
        wanted = "true or false"
    elif isinstance(default, int):
        if re.fullmatch(_WHOLE, text):
            return int(text)
        wanted = "a whole number"
    elif isinstance(default, tuple):
        if re.fullmatch(r"[0-9]{1,18}(?:-[0-9]{1,18})*", text):
            return tuple(map(int, text.split("-")))
        wanted = "whole numbers joined by dashes, like 3-4-5"
    elif isinstance(default, Fraction | float):
        return type(default)(exact(text))
    elif default is inspect.Parameter.empty and re.fullmatch(_WHOLE, text):
        return int(text)
    else:
        return text
    raise InputError(f"{name} must be {wanted}, not {quoted(text)}.")
