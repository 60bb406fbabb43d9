"""What can be sensed at each exit, so that players choose their way with a reason."""

from collections.abc import Callable

from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Link
from undercroft.adventure.site import Site

_FAINT = 3
"""Past this many links, a room is sensed only faintly."""
_OUTSIDE = "Fresh air."


def with_hints(adventure: Adventure, dead_end: Callable[[Link], str] = lambda _: "") -> Adventure:
    """Each exit tells of the room that it leads to now, once the adventure is `reworded`.

    A hint that a person wrote stays. `dead_end` gives the hint of a way that leads to no room.
    """
    site = Site(adventure)
    patterns: dict[tuple[str, str], str] = {}
    for area, links in site.links_at.items():
        exits = [link for link in links if not link.secret and (link.a == area or not link.one_way)]
        given: set[str] = set()
        for (distance, room), link in sorted((leads_to(site, k, area), k.id) for k in exits):
            if not room:
                patterns[link, area] = dead_end(site.links[link]) or _dead_air(
                    site.links[link], area
                )
            elif not _is_room(site, room):
                patterns[link, area] = _OUTSIDE
            elif sense := site.areas[room].sense:
                how = "Further off, " if sense in given else "Faintly, " * (distance >= _FAINT)
                patterns[link, area] = f"{how}{{{'sense' if how else 'Sense'}:{room}}}."
                given.add(sense)
    links = [
        _hinted(link, (patterns.get((link.id, link.a), ""), patterns.get((link.id, link.b), "")))
        for link in adventure.links
    ]
    return adventure.model_copy(update={"links": tuple(links)})


def _dead_air(link: Link, area: str) -> str:
    """The hint that a dead end has already."""
    pattern = dict(link.mentions).get(link.hints[area != link.a], "")
    return "" if "{" in pattern or pattern == _OUTSIDE else pattern


def _hinted(link: Link, patterns: tuple[str, str]) -> Link:
    known = dict(link.mentions)
    mentions = {text: pattern for text, pattern in link.mentions if text not in link.hints}
    hints = []
    for hint, pattern in zip(link.hints, patterns, strict=True):
        if hint in known or not (hint or "hints" in link.written):
            hint = hint if known.get(hint) == pattern else pattern
            mentions |= {hint: pattern} if hint else {}
        hints.append(hint)
    return link.model_copy(update={"hints": tuple(hints), "mentions": tuple(mentions.items())})


def leads_to(site: Site, link: Link, area: str) -> tuple[int, str]:
    """The nearest room that way, or else the entrance, and how many links off it is."""
    start = link.beyond(area)
    steps, queue = {area: 0, start: 1}, [start]
    for here in queue:
        if _is_room(site, here):
            return steps[here], here
        for onward in site.links_at[here]:
            if not onward.secret and onward.beyond(here) not in steps:
                steps[onward.beyond(here)] = steps[here] + 1
                queue.append(onward.beyond(here))
    return (0, "") if site.ways_out.isdisjoint(queue) else (1, site.adventure.entrance)


def _is_room(site: Site, area: str) -> bool:
    return site.areas[area].kind == "room" or area == site.adventure.goal
