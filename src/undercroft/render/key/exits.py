"""The ways out of an area: what is seen and sensed, what bars each, and where it leads."""

import re
from collections.abc import Iterator

from undercroft.adventure.contents import Test
from undercroft.adventure.effects import Harm
from undercroft.adventure.places import Area, Link
from undercroft.adventure.vocabulary import DIRECTIONS
from undercroft.crawl.layout import way_name
from undercroft.render.key.phrasing import Phrasing, definite, marked
from undercroft.render.key.runs import (
    Run,
    Words,
    area,
    around,
    aside,
    bold,
    flat,
    joined,
    listed,
    sentence,
    told,
)
from undercroft.render.key.structure import Exit

_ARTICLE = re.compile("^an? (?!few )")
_MOST_DESTINATIONS = 4
_FALL = Harm(severity="light", cause="fall", who="party")
_NOTABLE = ("secret", "locked", "sealed", "stuck")


def exits_of(phrasing: Phrasing, here: Area) -> list[Exit]:
    links = [
        link
        for link in phrasing.site.links_at[here.id]
        if link.kind != "trapdoor" or link.a == here.id
    ]
    links.sort(key=lambda link: link.ends[here.id != link.a])
    exits = [*_mouths(phrasing, here), *(_exit(phrasing, here.id, link) for link in links)]
    return sorted(exits, key=lambda way: DIRECTIONS.index(way.direction))


def _mouths(phrasing: Phrasing, here: Area) -> Iterator[Exit]:
    for mouth in phrasing.site.floors[here.floor].mouths:
        if mouth.area == here.id:
            name = "the way out" if mouth.kind == "entrance" else "stairs down, off the map"
            if mouth.kind == "entrance" and phrasing.site.adventure.story.shut_in:
                name = "the way in, shut until the goal is won"
            text = phrasing.line(sentence(bold(mouth.direction), f", {name}"))
            yield Exit(None, mouth.direction, (), False, name, text)


def _exit(phrasing: Phrasing, here: str, link: Link) -> Exit:
    heading, first = phrasing.site.heading(link, here), link.beyond(here)
    ends = phrasing.index.beyond(link, here, _MOST_DESTINATIONS)
    name = phrasing.site.way_name(link, here)
    if name == way_name(link) and not link.name:
        name = "a secret door" if link.secret else name.removeprefix("the ")
    groups = [
        group for end, _ in ends[:1] if len(ends) == 1 for group in phrasing.site.areas[end].groups
    ]
    # A fork with an entry of its own tells where each branch goes, and what to beware of there.
    forks = len(ends) > 1 and first in phrasing.index.keyed
    warnings = (
        group.warning
        for end, _ in ends
        for group in phrasing.site.areas[end].groups
        if not forks
        and group.warning
        and (group.threat == "overwhelming" or _is_first_way(phrasing, here, link, end))
    )
    heard = (group for group in groups if link.kind != "opening" and not group.hidden)
    sounds = [group.sound for group in heard if group.sound not in group.warning]
    text = phrasing.line(
        sentence(
            bold(heading),
            f", {_ARTICLE.sub('', name)}",
            (", to ", area(first))
            if forks and len(ends) > 2
            else _destination(link, ends, first if first in phrasing.index.keyed else ""),
        ),
        sentence(_bar(phrasing, here, link, name)),
        joined(map(told, (phrasing.index.hint(link, here), *warnings))),
        around("Listening: ", joined(map(told, sounds))),
        sentence(link.notes),
    )
    return Exit(link.id, heading, tuple(end for end, _ in ends), link.secret, name, text)


def _is_first_way(phrasing: Phrasing, here: str, link: Link, room: str) -> bool:
    """Of the exits that could warn of `room`, whether this is the one nearest the entrance."""
    index, site = phrasing.index, phrasing.site
    ways = [(here, link.id)]
    for door in site.links_at[room]:
        for stop, last in index.beyond(door, room, _MOST_DESTINATIONS):
            start, way = door.beyond(room), last or door
            if start in index.keyed:
                stop, way = start, door
            if not way.secret and (way.a == stop or not way.one_way):
                ways.append((stop, way.id))
    return min(ways, key=lambda way: (index.depth.get(way[0], len(site.areas)), way)) == ways[0]


def _destination(link: Link, ends: list[tuple[str, Link | None]], first: str) -> Words:
    """`first` is the area just beyond, if it has an entry."""
    if not ends:
        return ", to a dead end", aside(area(first))
    if ends[0][1] is None:
        return ", to ", area(ends[0][0])
    places: list[Words] = [
        (area(end), aside(f"{last.kind} door" if last and last.kind in _NOTABLE else ""))
        for end, last in ends
    ]
    if len(ends) == _MOST_DESTINATIONS:
        places[-1] = "beyond"
    # Or the room at the far end would seem to give the same door another name.
    apart = len(ends) > 1 or way_name(ends[0][1]) != way_name(link)
    way = (", by ", area(first)) if first else ", and a passage" if apart else ","
    return way, " to ", listed(places)


def _bar(phrasing: Phrasing, here: str, link: Link, name: str) -> Words:
    force = phrasing.bare_test(Test(skill="lifting", band=link.band), "force")
    keys = listed(
        (marked(definite(phrasing.site.items[key].name)), aside(phrasing.whence("item", key)))
        for key in link.keys
    )
    opened = phrasing.index.sources["opened", link.id]
    opener = around("; it opens after ", phrasing.deeds("opened", link.id) if opened else "")
    ways: list[Run]
    if link.kind in ("locked", "stuck", "secret") and (
        first := phrasing.index.met_from(link, here)
    ):
        return f"{link.kind}: see " if link.kind not in name else "see ", area(first)
    match link.kind:
        case "secret":
            shown = phrasing.index.sources["found", link.id]
            search = phrasing.bare_test(Test(skill="search"), "search")
            return (
                "" if "secret" in name else "secret: ",
                ("found after ", phrasing.deeds("found", link.id))
                if shown
                else f"found by a general search ({search})",
                opener,
            )
        case "sealed":
            return "sealed against force and magic", around(": it needs ", keys), opener
        case "locked":
            pick = phrasing.bare_test(Test(skill="lockpicking", band=link.band), "pick")
            ways = listed([around("use ", keys), f"pick it ({pick})", f"force it ({force})"], "or")
            return "locked: ", ways, opener
        case "stuck" | "portcullis":
            verb = "stuck: force" if link.kind == "stuck" else "lift"
            return flat(f"{verb} it ({force})", around(", or use ", keys), opener)
        case "one-way":
            return "it cannot be opened from " + ("the far side" if here == link.a else "this side")
        case "trapdoor":
            harm = phrasing.reference.harm(_FALL, phrasing.level)
            return f"no way back, and the fall does {harm} to everyone"
    return ""
