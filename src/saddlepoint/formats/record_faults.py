"""The broken lines of a table, gathered so that one message can give them in order."""

from array import array
from heapq import nsmallest

from saddlepoint.core.errors import InputError
from saddlepoint.core.text import counted

_MOST_SHOWN = 10


class Faults:
    """Each line keeps the first fault that is found in it."""

    def __init__(self, unit: str = "line") -> None:
        self.unit = unit
        self.short = array("q")
        """The lines with fewer cells than the header, which is a fault only if a needed cell is lost."""
        self._found: dict[int, tuple[str, str, bool]] = {}

    def add(self, line: int, cause: str, title: str = "", is_missing: bool = False) -> None:
        self._found.setdefault(line, (cause, title, is_missing))

    def check(self) -> None:
        """Raise if there are any."""
        errors = list(map(self._error, nsmallest(_MOST_SHOWN, self._found)))
        if len(errors) > 1:
            lead = f"{counted(len(self._found), self.unit)} cannot be read."
            lead += f" These are the first {_MOST_SHOWN}." * (len(self._found) > _MOST_SHOWN)
            raise InputError("\n  ".join([lead, *map(str, errors)]))
        if errors:
            raise errors[0]

    def _error(self, line: int) -> InputError:
        cause, title, is_missing = self._found[line]
        if is_missing and line in self.short:
            cause, title = "it is cut short, with fewer cells than the header. Complete it, or delete it.", ""
        return InputError(cause, f"{self.unit} {line}" + f", under {title}" * bool(title))
