"""Which places every route to another must pass through: a graph's dominator tree."""

from collections.abc import Iterator, Mapping, Sequence


class Bottlenecks:
    """`sources` has, for each place that can be reached, those that lead straight to it.

    Its first place is the start, and each other comes after one of its sources.
    """

    def __init__(self, sources: Mapping[str, Sequence[str]]) -> None:
        self._places = list(sources)
        self._number = number = {place: n for n, place in enumerate(sources)}
        feeds = [[number[source] for source in sources[place]] for place in sources]
        # Each place starts under its earliest source, and rises until it is above all of them.
        self._above = [0, *map(min, feeds[1:])]
        settled = False
        while not settled:
            settled = True
            for place in range(1, len(feeds)):
                for source in feeds[place]:
                    if (shared := self._meet(self._above[place], source)) != self._above[place]:
                        self._above[place], settled = shared, False

    def before(self, place: str) -> Iterator[str]:
        """Those on every route to `place`, from the last back to the start."""
        number = self._number.get(place, 0)
        while number:
            number = self._above[number]
            yield self._places[number]

    def guards(self, earlier: str, later: str) -> bool:
        """Whether `later` is `earlier`, or can be reached only through it."""
        first = self._number[earlier]
        return self._meet(first, self._number[later]) == first

    def _meet(self, a: int, b: int) -> int:
        while a != b:
            a, b = (self._above[a], b) if a > b else (a, self._above[b])
        return a
