"""The options before a bot, which it can ask for a part at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Literal, overload

from undercroft.engine.choices import Intent

OfferGroup = Literal[
    "openers",  # to look, hail, loot or follow a cue: what needs no test, and comes first
    "creatures",
    "approaches",  # to the features and creatures here, and the rule set's solutions
    "walls",  # the search of the whole area, if there is a cue
    "hunches",  # the searches that nothing invites
    "ways",
    "way-out",
    "own",  # the rule set's
    "story",  # to state a conclusion, or to hide from those who are coming
    "camp",  # rest, food, light, regrouping and replacements
]


class Offers(Sequence[Intent]):
    """Options that are listed only when they are read.

    Listing them all is most of the work of a move, and a bot seldom needs to. `LazyOffers` can
    list a part alone.
    """

    def __init__(self, listed: Callable[[], Sequence[Intent]]) -> None:
        self._listed = listed

    def among(self, *parts: OfferGroup) -> Sequence[Intent]:
        """All the options of these parts, and perhaps others."""
        return self._listed()

    def when_read(self, *parts: OfferGroup) -> "Offers":
        """The same, but nothing is listed unless somebody looks."""
        return Offers(partial(self.among, *parts))

    def __len__(self) -> int:
        return len(self._listed())

    def __iter__(self) -> Iterator[Intent]:
        return iter(self._listed())

    @overload
    def __getitem__(self, place: int) -> Intent: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Intent]: ...
    def __getitem__(self, place: int | slice) -> Intent | Sequence[Intent]:
        return self._listed()[place]
