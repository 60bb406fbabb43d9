"""What can be changed by hand in an area, or in the story, as the fields of a form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from pydantic import BaseModel

from undercroft.adventure.contents import Approach, Creatures, Group
from undercroft.adventure.effects import Gain, Learn
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Link, LinkKind
from undercroft.adventure.vocabulary import BANDS, Attitude
from undercroft.api import homebrew
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import OptionError

Choices = tuple[tuple[str, str], ...]
"""Each value, and what it is called."""

# fmt: off
_LINES = {
    "title": "Title", "name": "Name", "leader": "Leader", "label": "Offered as", "feeling": "Mood",
}
_TEXTS = {
    "read_aloud": "Read aloud", "afterwards": "Read aloud once the creatures have gone",
    "notes": "Referee’s notes", "map_note": "The map’s own note", "seen": "Seen at once",
    "closer": "On a closer look", "secret": "Secret", "text": "Told", "want": "Wants",
    "reason": "Fights because", "sound": "Heard next door", "warning": "Warning at the exits",
    "greeting": "When hailed", "hook": "Hook", "task": "The goal, as the players know it",
    "background": "Background", "ending": "Told on winning", "quarrel": "Quarrel",
}
_OCCASIONS = {
    "success": "on success", "failure": "on failure", "on_look": "on a look",
    "on_search": "on a search", "on_greet": "when hailed", "sprung": "when sprung",
    "reward": "once overcome", "loot": "carried", "rules": "while here",
}
# fmt: on
_DOORS = tuple(kind for kind in get_args(LinkKind) if kind not in ("stairs", "trapdoor"))


@dataclass(frozen=True)
class Field:
    path: str
    """Into the adventure's file, as in `areas/6/name`. Those under `new/` add something."""
    label: str
    value: str
    kind: Literal["line", "text", "number", "choice"] = "line"
    choices: Choices = ()


@dataclass(frozen=True)
class Part:
    kind: str
    title: str
    fields: tuple[Field, ...]


def worksheet(adventure: Adventure, area: str | None) -> list[Part]:
    """With no `area`: the story, and all else that belongs to no one place."""
    sheet = _Sheet(adventure)
    return list(sheet.story() if area is None else sheet.area(area))


def _same(*values: str) -> Choices:
    return tuple((value, value) for value in values)


class _Sheet:
    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        monsters = find_ruleset(adventure.rules).reference.listing()["monsters"]
        ours = sorted(str(monster["name"]) for monster in monsters)
        self.monsters = list(dict.fromkeys([*homebrew.monsters_in(adventure), *ours]))
        self.items = {item.id: n for n, item in enumerate(adventure.items)}
        self.clues = {clue.id: n for n, clue in enumerate(adventure.clues)}
        self.listed: set[str] = set()

    def part(self, kind: str, title: str, *groups: Iterator[Field] | list[Field]) -> Part:
        """A thing that is reached in two ways gets one field."""
        fields = []
        for field in (field for group in groups for field in group):
            if field.path not in self.listed:
                self.listed.add(field.path)
                fields.append(field)
        return Part(kind, title, tuple(fields))

    def story(self) -> Iterator[Part]:
        adventure = self.adventure
        yield self.part(
            "story", adventure.title, _words(adventure, ""), _words(adventure.story, "story/")
        )
        for n, faction in enumerate(adventure.factions):
            yield self.part("faction", faction.name, _words(faction, f"factions/{n}/"))
        for n, person in enumerate(adventure.people):
            yield self.part("person", person.name, _words(person, f"people/{n}/"))
        yield self.part("clues", "Clues and rumours", [self.clue(clue) for clue in self.clues])
        yield self.part("items", "Keys and treasure", *map(self.item, self.items))
        for n, trigger in enumerate(adventure.triggers):
            yield self.part("event", f"On {trigger.on}", self.within(trigger, f"triggers/{n}/"))
        for n, floor in enumerate(adventure.floors):
            yield self.part("floor", f"Floor {floor.number}", _words(floor, f"floors/{n}/"))
            for m, group in enumerate(floor.wanderers):
                yield self.group("wanderers", group, f"floors/{n}/wanderers/{m}/")
        for n, group in enumerate(adventure.wayside):
            yield self.group("on the road", group, f"wayside/{n}/")

    def area(self, area_id: str) -> Iterator[Part]:
        found = [(n, area) for n, area in enumerate(self.adventure.areas) if area.id == area_id]
        if not found:
            raise OptionError(f"There is no area {area_id[:80]!r}.")
        area, path = found[0][1], f"areas/{found[0][0]}/"
        rules = (self.within(r, f"{path}rules/{n}/", "rules") for n, r in enumerate(area.rules))
        yield self.part(area.kind, area.name or area.id, _words(area, path), *rules)
        for n, group in enumerate(area.groups):
            yield self.group("creatures", group, f"{path}groups/{n}/")
        for n, feature in enumerate(area.features):
            at = f"{path}features/{n}/"
            yield self.part(feature.kind, feature.name, self.within(feature, at), [_keep(at)])
        for n, trigger in enumerate(area.triggers):
            yield self.part(
                "event", f"On {trigger.on}", self.within(trigger, f"{path}triggers/{n}/")
            )
        for n, link in enumerate(self.adventure.links):
            if area.id in (link.a, link.b):
                title = f"{link.heading(area.id)}, to {link.beyond(area.id)}: {link.kind}"
                yield self.part("exit", title, self.door(link, f"links/{n}/"))
        monsters = (("", "none"), *_same(*self.monsters))
        yield Part(
            "add",
            "Add monsters",
            (
                Field("new/monster", "Monster", "", "choice", monsters),
                Field("new/count", "How many", "1", "number"),
            ),
        )
        yield Part(
            "add",
            "Add treasure",
            (
                Field("new/holder", "Kept in", "a strongbox"),
                Field("new/coins", "Coins", "0", "number"),
                Field("new/item", "An item", ""),
                Field("new/value", "Its worth", "0", "number"),
            ),
        )

    def group(self, kind: str, group: Group, path: str) -> Part:
        fields = []
        for n, member in enumerate(group.members):
            kinds = _same(*dict.fromkeys([*self.monsters, member.name]))
            kinds += (("", "none"),) if n else ()
            fields += [
                Field(f"{path}members/{n}/name", "Monster", member.name, "choice", kinds),
                Field(f"{path}members/{n}/count", "How many", str(member.count), "number"),
            ]
        attitudes = _same(*get_args(Attitude))
        fields += [
            Field(f"{path}attitude", "Attitude", group.attitude, "choice", attitudes),
            Field(f"{path}toll", "Coins that buy passage", str(group.toll), "number"),
            _keep(path),
        ]
        return self.part(kind, group.name, fields, self.within(group, path))

    def door(self, link: Link, path: str) -> Iterator[Field]:
        if link.cell and link.kind in _DOORS:
            yield Field(f"{path}kind", "Kind of door", link.kind, "choice", _same(*_DOORS))
            yield Field(f"{path}band", "To force or pick", link.band, "choice", _same(*BANDS))
            if len(link.keys) < 2:
                keys = (
                    (item.id, item.name)
                    for item in self.adventure.items
                    if item.kind == "key" or item.id in link.keys
                )
                choices = (("", "none"), *keys)
                yield Field(f"{path}keys", "Its key", "".join(link.keys), "choice", choices)
        yield from _words(link, path)
        for n, side in enumerate((link.a, link.b)):
            yield Field(f"{path}hints/{n}", f"Sensed from {side}", link.hints[n], "text")

    def within(self, thing: BaseModel, path: str, occasion: str = "") -> Iterator[Field]:
        """Its words, and those of all that it holds, with any treasure or clue that it gives."""
        when = f" ({_OCCASIONS[occasion]})" if occasion in _OCCASIONS else ""
        yield from _words(thing, path, when, whole=isinstance(thing, Approach))
        if isinstance(thing, Learn):
            yield self.clue(thing.clue)
        elif isinstance(thing, Gain):
            yield Field(f"{path}coins", f"Coins{when}", str(thing.coins), "number")
            for n, item in enumerate(thing.items):
                yield from self.item(item)
                name = self.adventure.items[self.items[item]].name
                choices = ((item, "here"), ("", "taken out"))
                yield Field(f"{path}items/{n}", f"Where is {name}?", item, "choice", choices)
        for name, held in thing:
            for n, inner in enumerate(held if isinstance(held, tuple) else ()):
                if isinstance(inner, BaseModel) and not isinstance(inner, Creatures):
                    yield from self.within(inner, f"{path}{name}/{n}/", name)

    def clue(self, clue: str) -> Field:
        n = self.clues[clue]
        return Field(f"clues/{n}/text", "Clue", self.adventure.clues[n].text, "text")

    def item(self, item_id: str) -> Iterator[Field]:
        n = self.items[item_id]
        item = self.adventure.items[n]
        yield Field(f"items/{n}/name", "Item", item.name)
        yield Field(f"items/{n}/value", "Its worth", str(item.value), "number")
        if item.text:
            yield Field(f"items/{n}/text", "What it is like", item.text, "text")


def _keep(path: str) -> Field:
    return Field(f"{path}remove", "Keep it?", "", "choice", (("", "keep"), ("yes", "remove")))


def _words(thing: BaseModel, path: str, when: str = "", *, whole: bool = False) -> Iterator[Field]:
    """`whole` gives even a short text a row to itself, so that it heads what follows."""
    for name, value in thing:
        if isinstance(value, str) and name in _LINES:
            yield Field(path + name, _LINES[name], value, "text" if whole else "line")
        elif isinstance(value, str) and name in _TEXTS and (value or name != "map_note"):
            yield Field(path + name, _TEXTS[name] + when, value, "text")
