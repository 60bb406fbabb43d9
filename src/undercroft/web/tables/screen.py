"""Behind the referee's screen: the whole truth about a game, for a person who runs it."""

from dataclasses import replace
from functools import cached_property
from weakref import WeakKeyDictionary

from undercroft.adventure.chart import Chart, Knowledge, chart
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import BANDS, SKILLS
from undercroft.api import reading
from undercroft.crawl.refereeing import PARTY_NUMBERS
from undercroft.render.key.structure import Entry, Key
from undercroft.web.tables.table import Table

_KEYS: WeakKeyDictionary[Site, Key] = WeakKeyDictionary()


def key_of(site: Site) -> Key:
    if site not in _KEYS:
        _KEYS[site] = reading.key(site.adventure)
    return _KEYS[site]


class Screen:
    skills, bands = sorted(SKILLS), BANDS

    def __init__(self, table: Table, area: str | None, floor: int | None) -> None:
        self.delve, self.site = table.play.delve, table.play.site
        self.world = self.delve.world
        self.paper = table.seating.referee == "paper"
        followed = next(reversed(self.world.entered), "") if self.paper else ""
        self.area = self.site.areas.get(area or followed, self.delve.area)
        self.floor = floor if floor and floor in self.site.floors else self.area.floor

    def chart(self) -> Chart:
        site, secrets = self.site, {*self.site.links, *self.site.features}
        known = Knowledge(site.areas, found=secrets, tried=secrets, doors=self.world.doors)
        if not self.paper and self.delve.state.phase == "dungeon":
            waiting = (hero.area for hero in self.delve.living() if hero.waiting)
            known = replace(known, party=(self.delve.area.id, *waiting))
        return chart(site, self.floor, known)

    @property
    def entry(self) -> Entry:
        floor = next(f for f in key_of(self.site).floors if f.number == self.area.floor)
        return next(entry for entry in floor.entries + floor.passages if entry.id == self.area.id)

    @property
    def targets(self) -> list[Feature | Group]:
        """What is still to be overcome where the party stands."""
        here = self.delve.area
        things: list[Feature | Group] = [*here.groups, *here.features]
        return [
            t for t in things if t.id not in self.world.overcome and t.id not in self.world.gone
        ]

    @cached_property
    def monsters(self) -> list[str]:
        return sorted(str(m["name"]) for m in self.delve.rules.reference.listing()["monsters"])

    def numbers(self) -> list[tuple[str, str, dict[str, int]]]:
        """All that can be changed: whose it is, as an id and as a name, and the numbers."""
        delve, rules = self.delve, self.delve.rules
        found = [(h.id, h.name, rules.characters.numbers(h)) for h in delve.state.heroes]
        if fight := delve.state.fight:
            names = {foe.id: foe.name for foe in rules.combat.battle(delve, fight).foes}
            foes = rules.combat.numbers(fight).items()
            found[:0] = [(f"foe:{foe}", names.get(foe, foe), numbers) for foe, numbers in foes]
        return [*found, ("party", "The party", {n: getattr(delve.state, n) for n in PARTY_NUMBERS})]
