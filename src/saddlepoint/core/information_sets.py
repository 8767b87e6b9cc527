"""Information sets: what a player sees, its text, and the moves on offer."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple, overload

from saddlepoint.core.describe import describe, describe_view
from saddlepoint.core.text import distinct, printable, shortened

_NAMED_AMOUNT = re.compile(r"\S+ = (-?[0-9][0-9./]*)")
_TRIED = 200  # views whose text is made at once, so that a fault in making it shows early
_COMPARED = 2000  # information sets, since comparing texts is slow


def named_amounts(names: Sequence[str]) -> list[str]:
    """The numbers in moves such as `q = 4`, if all the moves are of that kind. Otherwise the names."""
    found = [_NAMED_AMOUNT.fullmatch(name) for name in names]
    return [one[1] for one in found if one] if all(found) else list(names)


def move_names(moves: Sequence[Hashable]) -> tuple[str, ...]:
    return distinct(map(describe, moves))


class InformationSet(NamedTuple):
    """What the player sees, its text, and the moves on offer."""

    view: Hashable
    at: str
    moves: tuple[Hashable, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return move_names(self.moves)


@dataclass(frozen=True, repr=False, eq=False)
class InformationSets(Sequence[InformationSet]):
    """One player's information sets. Their texts are costly, and are made when one is first read."""

    views: Sequence[Hashable]
    options: Sequence[tuple[Hashable, ...]]

    def __post_init__(self) -> None:
        for view in self.views[:_TRIED]:
            describe(view)

    @cached_property
    def _labelled(self) -> list[InformationSet]:
        texts = distinct(describe_view(view) for view in self.views)
        return list(map(InformationSet, self.views, texts, self.options))

    def __len__(self) -> int:
        return len(self.views)

    @overload
    def __getitem__(self, index: int) -> InformationSet: ...

    @overload
    def __getitem__(self, index: slice) -> list[InformationSet]: ...

    def __getitem__(self, index: int | slice) -> InformationSet | list[InformationSet]:
        return self._labelled[index]

    def __iter__(self) -> Iterator[InformationSet]:
        return iter(self._labelled)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, InformationSets | list) and list(self) == list(other))

    def __repr__(self) -> str:
        return repr(self._labelled)


def move_counts(sets: Sequence[InformationSet]) -> list[int]:
    options = sets.options if isinstance(sets, InformationSets) else (infoset.moves for infoset in sets)
    return list(map(len, options))


def as_typed(key: object) -> str:
    return printable(shortened(repr(key), 200))


def right_key(wrong: Hashable, information_sets: Sequence[InformationSet], as_text: bool) -> str:
    """A sentence with the view, or the text, that is most like the wrong key."""
    from difflib import get_close_matches

    if not information_sets:
        return "This player never moves."
    text = describe(wrong)
    if not (nearest := next((infoset for infoset in information_sets if infoset.at == text), None)):
        by_text = {infoset.at[:200]: infoset for infoset in islice(information_sets, _COMPARED)}
        nearest = by_text[get_close_matches(text[:200], by_text, n=1, cutoff=0)[0]]
    return f"One of this player's keys is {as_typed(nearest.at if as_text else nearest.view)}."
