"""What can be said of a site's story without making its adventure."""

import re
import tomllib
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import chain, zip_longest
from typing import NamedTuple

from undercroft.adventure.model import Adventure
from undercroft.adventure.story import Ending, Rank
from undercroft.content import bundled, slots
from undercroft.content.packs import Pack
from undercroft.content.stories import StoryEntry
from undercroft.crawl.region import Place, Region
from undercroft.engine.streams import Stream
from undercroft.generator.homebrew import additions
from undercroft.region import packing

WON = "won"
"""Stands for the ending of a story that ranks none."""


class EndingOutline(NamedTuple):
    id: str
    rank: Rank
    when: str


class Outline(NamedTuple):
    task: str
    endings: tuple[EndingOutline, ...]


class Stock:
    """The stories that can be told: ours, and those of users' packs."""

    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.packs = packs
        self._headings = {pack.id: pack.theme for pack in packs if pack.theme}
        self._own = {story.id: story for pack in packs for story in pack.stories.values()}
        # A user's theme takes the place of ours of the same name.
        self.themes = {s: t for s, t in bundled.story_themes().items() if t not in self._headings}
        self.themes |= {s.id: s.theme or pack.id for pack in packs for s in pack.stories.values()}

    def entry(self, story: str) -> StoryEntry:
        return self._own.get(story) or _bundled(story)

    def parts(self, story: str) -> Mapping[str, Sequence[str]]:
        theme = self.themes[story]
        return (self._headings.get(theme) or bundled.heading(theme)).cast | self.entry(story).parts

    def ending_ids(self, story: str) -> tuple[str, ...]:
        return tuple(ending.id for ending in self.entry(story).endings) or (WON,)

    def dealt(self, stream: Stream, count: int, stale: Collection[str] = ()) -> list[str]:
        """No story comes again before all have come. Users' own are sure of a place.

        Of ours, no theme comes again before all have come, and the `stale` come late.
        """
        themes: dict[str, list[str]] = {}
        deck = sorted(stream.shuffled(self.themes), key=lambda story: story in stale)
        for story in (story for story in deck if story not in self._own):
            themes.setdefault(self.themes[story], []).append(story)
        order = [story for story in deck if story in self._own]
        order += filter(None, chain(*zip_longest(*themes.values())))
        if self._own:
            order[:count] = stream.shuffled(order[:count])
        return [order[n % len(order)] for n in range(count)]


def of_region(region: Region) -> Stock:
    return Stock(additions.from_copies(packing.packs_of(region)))


@cache
def _bundled(story: str) -> StoryEntry:
    """One file is far quicker to read than its theme."""
    path = bundled.folder_of(bundled.story_themes()[story]) / f"story-{story}.toml"
    return StoryEntry.model_validate(tomllib.loads(path.read_text("utf-8"))["story"][0])


def seed_of(region: Region, site: Place) -> str:
    return f"{region.seed}-{site.id}"


def cast(region: Region, site: Place) -> dict[str, str]:
    """The name of each part, which is the same whenever the site is made, and for whomever."""
    stream, names = Stream(seed_of(region, site), "cast"), dict[str, str]()
    for part, choices in of_region(region).parts(site.story).items():
        names[part] = stream.pick([n for n in choices if n not in names.values()] or choices)
    if has_a_name(names.get("place", "")):
        names["place"] = site.name
    return names | {"town": region.town, "lord": region.lord}


def has_a_name(place: str) -> bool:
    """Such as a drowned town's, where most are only "the mine"."""
    return place[:1].isupper()


def outline(region: Region, site: Place) -> Outline:
    if site.kept:
        return outline_of(packing.adventure_of(site))
    if site.story not in (stock := of_region(region)).themes:
        return Outline("", ())
    names, story = cast(region, site), stock.entry(site.story)
    endings = tuple(EndingOutline(e.id, e.rank, _filled(e.when, names)) for e in story.endings)
    return Outline(_filled(story.task, names), endings or _ANY_WIN)


def _filled(text: str, names: Mapping[str, str]) -> str:
    def look_up(slot: str) -> slots.Filling:
        return slots.Filling(names.get(slot, "a room" if slot.endswith("room") else "it"))

    return slots.fill(text, look_up)


def arrival_in(adventure: Adventure) -> str:
    """The end of its hook, that is not true until the party is there. An escape's is all of it."""
    story, stock = adventure.story, Stock(additions.packs_of(adventure))
    if story.shape == "escape":
        return story.hook
    if story.id not in stock.themes:
        return ""
    arrival = _filled(stock.entry(story.id).arrival, story.names)
    return arrival if story.hook.endswith(arrival) else ""


def with_ending(adventure: Adventure, ending: str) -> Adventure:
    """An ending goes with any room that it needs. A table on paper may have come to it anyway."""
    story, stock = adventure.story, Stock(additions.packs_of(adventure))
    if story.id not in stock.themes or any(e.id == ending for e in story.endings):
        return adventure
    more = (
        Ending(id=e.id, rank=e.rank, text=_filled(e.text, story.names))
        for e in stock.entry(story.id).endings
        if e.id == ending
    )
    story = story.model_copy(update={"endings": (*story.endings, *more)})
    return adventure.model_copy(update={"story": story})


_ANY_WIN = (EndingOutline(WON, "best", "they reach the goal"),)


def outline_of(adventure: Adventure) -> Outline:
    endings = (EndingOutline(e.id, e.rank, plain(e.when)) for e in adventure.story.endings)
    return Outline(plain(adventure.story.task), tuple(endings) or _ANY_WIN)


def plain(text: str) -> str:
    """Without the numbers of rooms, which mean nothing away from the key."""
    return re.sub(r"\[\[([^\]]*)\]\]", r"room \1", re.sub(r" \(\[\[[^\]]*\]\]\)", "", text))


def without_namesakes(adventure: Adventure, region: Region) -> Adventure:
    """For one that has just been generated: nobody in it bears a name that the region knows."""
    named = {member.name for member in adventure.story.cast}
    named |= {person.name for person in adventure.people}
    named |= {group.leader for area in adventure.areas for group in area.groups}
    known = {*region.dead, *region.foes, *(person.name for person in region.people)}
    known |= {comeback.name for comeback in region.comebacks}
    known |= {str(sheet.get("name")) for sheet in adventure.party}
    if not (taken := sorted(filter(None, named & known), key=len, reverse=True)):
        return adventure
    text = adventure.model_dump_json(exclude={"party", "packs"})
    for name in taken:
        other = f"{name} the Younger"
        while other in known:
            other += " Still"
        text = re.sub(rf"(?<![\w\\]){re.escape(name)}(?!\w| the Younger)", other, text)
    renamed = Adventure.model_validate_json(f'{text[:-1]},"party":[{{}}]}}')
    return renamed.model_copy(update={"party": adventure.party, "packs": adventure.packs})
