"""What each door is called, once it is known what rooms it joins."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from undercroft.adventure.places import Link
from undercroft.adventure.site import Site
from undercroft.content.theme_content import ThemeContent
from undercroft.engine.streams import Stream
from undercroft.generator.shaping.locks import OPEN_AIR

_GATE = "a gate"
_FLIMSY = re.compile(
    r"^an? (?:\w+ )?(?:flap|curtain|brattice|blanket|stile|gap|screen"
    r"|hurdle|stretcher|hanging|boat)\b"
)
"""What cannot be locked or stuck."""
_BY_ROOM = {
    "a barred door": re.compile(r"\b(?:Cell|Cage|Pens?|Kennel)$"),
    "an iron door": re.compile(r"\b(?:Strongroom|Vault|Treasury|Mint|Armoury)$"),
    "a tent flap": re.compile(r"\b(?:Tent|Pavilion)$"),
}


def named(
    site: Site, links: Sequence[Link], content: ThemeContent, dug: Collection[int]
) -> list[Link]:
    """`dug` are the floors that no person drew."""
    namer = _Namer(site, content)
    # Those that stop the party have the first choice.
    done = {k.id: namer.name(k) for k in sorted(links, key=lambda link: not link.forceable)}
    return [
        link.model_copy(update={"kind": "opening", "name": ""})
        if site.areas[link.a].floor in dug and namer.is_a_gap(link)
        else link
        for link in (done[link.id] for link in links)
    ]


class _Namer:
    def __init__(self, site: Site, content: ThemeContent) -> None:
        adventure, theme = site.adventure, content.theme
        story = content.stories[adventure.story.id]
        self.site, self.stream = site, Stream(adventure.seed, "doors")
        self.words = content.words | ({"doors": story.doors} if story.doors else {})
        self.words |= {"opening": theme.arches, "secret": theme.secret_doors}
        doors = self.words["doors"]
        wild = adventure.purposes[:1] == ("natural",) or theme.outdoors
        self.doorless = wild and 2 * sum("door" in name for name in doors) < len(doors)
        self.caves = self.doorless and not theme.outdoors
        theirs = any(pack.theme and pack.id == content.name for pack in content.added)
        theirs = theirs or any("doors" in pack.words for pack in content.added)
        self.sparing = bool(story.truth) and not theirs
        """The theme's names were not written for this story, so ordinary doors go without."""
        self.own = bool(story.doors)
        self.used: Counter[str] = Counter()
        self.near: Counter[tuple[str, str]] = Counter()

    def is_a_gap(self, link: Link) -> bool:
        """A cave has only the few hangings that somebody troubled to put up."""
        return self.caves and (link.kind, link.name) == ("door", _GATE)

    def name(self, link: Link) -> Link:
        """No two doors share a name from a list. Any other way takes one that its rooms lack."""
        table = _table_for(link)
        if link.name or not self.words.get(table) or (self.sparing and table == "double-doors"):
            return link
        names = self.stream.shuffled(name for name in self.words[table] if "{" not in name)
        if link.kind not in ("door", "opening", "secret"):
            names = [name for name in names if not _FLIMSY.search(name)]
        if table == "doors":
            plain = self.sparing and not (self.own or link.forceable)
            fresh = [] if plain else [name for name in names if not self.used[name]]
            names = self._called_for(link) or fresh or [_GATE * self.doorless]
        near, used = self.near, self.used
        name = min(names, key=lambda n: (near[link.a, n] + near[link.b, n], used[n]), default="")
        used[name] += 1
        near[link.a, name] += 1
        near[link.b, name] += 1
        return link.model_copy(update={"name": name}) if name else link

    def _called_for(self, link: Link) -> list[str]:
        """By the rooms on either side."""
        rooms = [self.site.areas[end] for end in (link.a, link.b)]
        if self.doorless or not self.sparing:
            return []
        names = [name for name, kind in _BY_ROOM.items() if any(kind.search(r.name) for r in rooms)]
        names += [_GATE] * all(room.form in OPEN_AIR for room in rooms)
        return [name for name in names if link.kind == "door" or not _FLIMSY.search(name)]


def _table_for(link: Link) -> str:
    if link.kind in ("door", "stuck", "locked", "one-way"):
        return "double-doors" if link.style == "double" else "doors"
    if link.kind == "sealed":
        return "seals"
    return link.kind if link.kind in ("opening", "secret") and link.style != "steps" else ""
