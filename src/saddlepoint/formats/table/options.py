"""What the user says about a table, to settle what its content leaves in doubt."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from saddlepoint.core import wording
from saddlepoint.core.errors import InputError, error_context
from saddlepoint.core.number_text import exact_text
from saddlepoint.core.numbers import exact
from saddlepoint.core.text import listed, quoted

SEPARATORS = {"tab": "\t", "bar": "|", "semicolon": ";", "comma": ",", "space": " "}
DECIMAL_MARKS = {"point": ".", "comma": ","}
LABELS = ("both", "rows", "columns", "none")
_CHOICES = {"separator": SEPARATORS, "decimal": DECIMAL_MARKS, "labels": LABELS, "hidden": ("use", "skip")}

Columns: TypeAlias = str | Mapping[str, Any] | Iterable[str]
"""Each role with its column's header, as `"first=home,second=away"`, a list of such texts, or a dict."""
Settings: TypeAlias = str | Mapping[str, Any] | Iterable[str]
"""Each name with its number, as `"cost=2"`, a list of such texts, or a dict."""


@dataclass(frozen=True)
class Options:
    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    labels: str | None = None
    skip: tuple[str, ...] = ()
    pairs: bool | None = False
    """Whether a bare `3,3` is two payoffs. None is for a job that expects a payoff for each player."""
    columns: tuple[tuple[str, str], ...] = ()
    hidden: str | None = None
    encoding: str | None = None
    set: tuple[tuple[str, str], ...] = ()
    """Each letter or name that is given a number, with that number as text."""

    @classmethod
    def of(cls, sheet: object = None, skip: object = None, columns: object = None, **rest: Any) -> Self:
        """From the keyword arguments of a public function."""
        for option, signs in (("separator", SEPARATORS), ("decimal", DECIMAL_MARKS)):
            rest[option] = next((name for name in signs if signs[name] == rest.get(option)), rest.get(option))
        rest["set"] = _settings(rest.get("set"))
        for option, choices in _CHOICES.items():
            if rest.get(option) not in (None, *choices):
                wanted = listed(list(choices), last="or")
                raise InputError(f"must be {wanted}, not {quoted(rest[option])}.", wording.option(option))
        return cls(
            None if sheet is None else str(sheet), skip=texts_of(skip), columns=_roles(columns), **rest
        )

    @property
    def skipped(self) -> Set[str]:
        """The labels in `skip`, as they are compared."""
        return {label.strip().casefold() for label in self.skip}


def labels_choice(rows: object, columns: object) -> str:
    """The value of `labels` for a table that has or lacks labels on its rows and on its columns."""
    return "both" if rows and columns else "rows" if rows else "columns" if columns else "none"


def texts_of(given: object) -> tuple[str, ...]:
    """The values of an option that takes none, one or several."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return tuple(map(str, given))
    return () if given is None else (str(given),)


def _assignments(given: object) -> list[str]:
    """Each `name=value` of an option that may be repeated, or may list several with commas."""
    return [part for text in texts_of(given) for part in re.split(r",(?=\s*+\w++\s*+=)", text)]


def _settings(given: object) -> tuple[tuple[str, str], ...]:
    if isinstance(given, Mapping):
        with error_context(wording.option("set")):
            return tuple(
                (str(name), one if isinstance(one, str) else exact_text(exact(one)))
                for name, one in given.items()
            )
    parts = _assignments(given)
    if (
        bare := next((part for part in parts if not all(map(str.strip, part.partition("=")))), None)
    ) is not None:
        raise InputError(
            f"{quoted(bare)} is not a name with its number, such as cost=2.", wording.option("set")
        )
    return tuple((name.strip(), number) for name, _, number in (part.partition("=") for part in parts))


def _roles(columns: object) -> tuple[tuple[str, str], ...]:
    if isinstance(columns, Mapping):
        return tuple((str(role), title) for role, titles in columns.items() for title in texts_of(titles))
    parts = _assignments(columns)
    if (bare := next((part for part in parts if not part.partition("=")[2].strip()), None)) is not None:
        cause = f"{quoted(bare)} is not a role with its column's header, such as winner=won_by."
        raise InputError(cause, wording.option("columns"))
    return tuple((role.strip().lower(), title) for role, _, title in (part.partition("=") for part in parts))
