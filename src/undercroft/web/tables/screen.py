"""Behind the referee's screen: the whole truth about a game, for a person who runs it."""

from functools import lru_cache
from weakref import WeakKeyDictionary

from markupsafe import Markup

from undercroft import english
from undercroft.adventure.chart import Knowledge, chart
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import BANDS, SKILLS
from undercroft.api import reading
from undercroft.crawl import story_clock, surroundings
from undercroft.crawl.refereeing import PARTY_NUMBERS, monsters
from undercroft.render.key import runs
from undercroft.render.key.structure import Entry, Key
from undercroft.web import pages
from undercroft.web.tables.seating import BOT, HOST, Seating
from undercroft.web.tables.table import SeatedGame

_ERRANDS = {"round": "on patrol", "noise": "answering a noise", "home": "going home"}
_KEYS: WeakKeyDictionary[Site, Key] = WeakKeyDictionary()
_MONSTERS: WeakKeyDictionary[Site, list[tuple[str, str]]] = WeakKeyDictionary()


def key_of(site: Site) -> Key:
    if site not in _KEYS:
        _KEYS[site] = reading.key(site.adventure)
    return _KEYS[site]


class Screen:
    skills, bands = sorted(SKILLS), BANDS

    def __init__(self, table: SeatedGame, area: str | None, floor: int | None) -> None:
        self.delve, self.site = table.play.delve, table.play.site
        self.world = self.delve.world
        self.paper = table.seating.referee == "paper"
        self.revealed = (table.play.view_on_paper if self.paper else table.play.view).entered
        followed = next(reversed(self.revealed), "") if self.paper else ""
        self.area = self.site.areas.get(area or followed, self.delve.area)
        self.floor = floor if floor and floor in self.site.floors else self.area.floor

    def map(self) -> Markup:
        """The page marks the party on it, so that it need not be drawn again at each step."""
        moved = self.world.whereabouts | dict.fromkeys(sorted(self.world.gone), "")
        doors = self.world.doors
        return _whole_map(self.site, self.floor, tuple(doors.items()), tuple(moved.items()))

    @property
    def entry(self) -> Entry:
        floor = next(f for f in key_of(self.site).floors if f.number == self.area.floor)
        return next(entry for entry in floor.entries + floor.passages if entry.id == self.area.id)

    @property
    def living(self) -> list[tuple[str, str]]:
        return [(hero.id, hero.name) for hero in self.delve.living()]

    def hearers(self, seating: Seating) -> list[tuple[str, str, list[tuple[str, str]]]]:
        """Each player's id and name, with their characters. Last come those that nobody plays."""
        heroes = [hero for hero in self.delve.state.heroes if not hero.replaced]
        players = [*((guest.id, guest.name) for guest in seating.guests), (HOST, ""), (BOT, "")]
        return [
            (member, name, theirs)
            for member, name in players
            if (theirs := [(h.id, h.name) for h in heroes if seating.holder(h.id) == member])
        ]

    @property
    def targets(self) -> list[tuple[str, str]]:
        """What is still to be overcome where the party stands."""
        here, world = self.delve.area, self.world
        things: list[Feature | Group] = [*self._creatures_of(here), *here.features]
        return [
            (t.id, t.name) for t in things if t.id not in world.overcome and t.id not in world.gone
        ]

    @property
    def creatures(self) -> list[Group]:
        return self._creatures_of(self.area)

    def _creatures_of(self, area: Area) -> list[Group]:
        """Those that belong there, and any others that are there now."""
        present = surroundings.groups_in(self.delve, area.id)
        return [*area.groups, *(g for g in present if self.site.home.get(g.id) != area.id)]

    @property
    def steps(self) -> list[tuple[str, str]]:
        """When each step of the clock came or is due, and what it is."""
        delve, found = self.delve, []
        for step in delve.plot.steps if story_clock.running(delve) else ():
            if step.id not in self.world.steps:
                wait = max(0, story_clock.due(delve, step) - delve.state.minutes)
                when = f"in {english.duration(wait)}"
            else:
                when = "has come" if step.id in self.world.flags else "passed by"
            found.append((when, self.worded(step.text or step.sign)))
        return found

    def worded(self, text: str) -> str:
        """The story's own text, with each `[[7]]` as the key prints it."""
        return runs.plain(runs.finish(text, self.site.areas))

    @property
    def movers(self) -> list[tuple[str, str]]:
        """Each group that patrols or has left its room, and where it is."""
        world, found = self.world, []
        patrols = (group.id for group in self.delve.plot.patrols)
        for group_id in dict.fromkeys((*patrols, *world.errands, *world.whereabouts)):
            group, errand = self.site.groups[group_id], world.errands.get(group_id)
            if here := surroundings.area_of(self.delve, group):
                bound = f", bound for {errand.to}" if errand and errand.to != here else ""
                why = f", {_ERRANDS[errand.why]}" if errand else ""
                found.append((group.name, f"in {here}{why}{bound}"))
        return found

    @property
    def monsters(self) -> list[tuple[str, str]]:
        if self.site not in _MONSTERS:
            _MONSTERS[self.site] = [(name, name) for name in monsters(self.delve)]
        return _MONSTERS[self.site]

    @property
    def groups(self) -> list[tuple[str, str]]:
        homes, groups = self.site.home, self.site.groups.values()
        return [
            (group.id, f"{group.name} ({homes.get(group.id, 'wandering')})") for group in groups
        ]

    @property
    def items(self) -> list[tuple[str, str]]:
        return [(item.id, item.name) for item in self.site.items.values()]

    @property
    def clues(self) -> list[tuple[str, str]]:
        return [(clue.id, clue.text) for clue in self.site.clues.values()]

    def numbers(self) -> list[tuple[str, str, dict[str, int], str]]:
        """All that can be changed: whose it is, their name, the numbers and any status."""
        delve, rules = self.delve, self.delve.rules
        found: list[tuple[str, str, dict[str, int], str]]
        found = [(h.id, h.name, rules.characters.numbers(h), h.status) for h in delve.state.heroes]
        if fight := delve.state.fight:
            names = {foe.id: foe.name for foe in rules.combat.battle(delve, fight).foes}
            foes = rules.combat.numbers(fight).items()
            found[:0] = [(f"foe:{foe}", names.get(foe, foe), numbers, "") for foe, numbers in foes]
        supplies = {name: getattr(delve.state, name) for name in PARTY_NUMBERS}
        return [*found, ("party", "The party", supplies, "")]


@lru_cache(maxsize=128)
def _whole_map(
    site: Site, floor: int, doors: tuple[tuple[str, str], ...], moved: tuple[tuple[str, str], ...]
) -> Markup:
    secrets = {*site.links, *site.features}
    known = Knowledge(
        site.areas, found=secrets, tried=secrets, doors=dict(doors), referee=True, moved=dict(moved)
    )
    return pages.drawn(chart(site, floor, known))
