"""What players may know, read lazily from a game. Bots and front ends get this and no more.

Each property builds its answer from things that the party has found out. Nothing here is the
state with fields taken away.
"""

from collections.abc import Container
from typing import Generic

from msgspec import Struct

from undercroft import english
from undercroft.adventure.chart import Chart, Knowledge, chart
from undercroft.adventure.contents import Group, Item
from undercroft.adventure.model import HouseRules
from undercroft.adventure.vocabulary import Attitude, Direction
from undercroft.crawl import errands, hindsight, routes, story_view, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.characters import Sheet
from undercroft.crawl.protocol.combat import Battle
from undercroft.crawl.state import Ending, H_co, Hero, Phase
from undercroft.engine.choices import Target

_DAY = 24 * 60
Possessions = tuple[list[str], int]
"""The names of the party's keys, wanted things and companions, and its count of clues."""


class ExitView(Struct):
    id: str
    direction: Direction
    name: str
    barrier: str | None
    """Why it cannot be walked through, if the party knows of a reason."""
    passable: bool
    """As far as the party knows, it can get through, by force or key if need be."""
    leads_to: str | None
    """The area beyond, if the party has been there."""
    hint: str
    warned: bool
    """There are signs of something too strong to fight."""
    drop: bool


class FeatureView(Struct):
    id: str
    """That of an option's `target`."""
    name: str
    examined: bool
    bars: bool


class GroupView(Struct):
    name: str
    members: tuple[tuple[str, int], ...]
    """Each kind's name in the bestiary, and how many."""
    attitude: Attitude
    aware: bool
    bars: bool
    fearsome: bool
    """The party was warned that it is too strong to fight."""
    central: bool
    """The story's question is about them. Only bots read it."""


class ThingView(Struct):
    name: str
    kind: str
    text: str


class View(Generic[H_co]):
    __slots__ = ("_delve",)

    def __init__(self, delve: Delve[H_co]) -> None:
        self._delve = delve

    @property
    def title(self) -> str:
        return self._delve.site.adventure.title

    @property
    def task(self) -> str:
        return self._delve.site.adventure.story.task

    @property
    def house(self) -> HouseRules:
        return self._delve.house

    @property
    def phase(self) -> Phase:
        return self._delve.state.phase

    @property
    def over(self) -> Ending | None:
        return self._delve.state.over

    @property
    def goal_reached(self) -> bool:
        return self._delve.state.goal_reached

    @property
    def minutes(self) -> int:
        return self._delve.state.minutes

    # The party

    @property
    def heroes(self) -> list[H_co]:
        """Everyone, the dead included. Read them and never change them."""
        return self._delve.state.heroes

    @property
    def present(self) -> list[H_co]:
        return self._delve.present()

    def hero(self, hero_id: str | None) -> H_co:
        """The one that an option's or a question's `who` names."""
        return self._delve.hero(hero_id or "")

    def sheet(self, hero: Hero) -> Sheet:
        delve: Delve = self._delve
        return delve.rules.characters.sheet(hero, delve.house)

    @property
    def coins(self) -> int:
        return self._delve.state.coins

    @property
    def money(self) -> str:
        return self._delve.rules.reference.money(self.coins)

    @property
    def torches(self) -> int:
        return self._delve.state.torches

    @property
    def rations(self) -> int:
        return self._delve.state.rations

    @property
    def torch_left(self) -> int:
        """Minutes left in the burning torch; 0 if none burns."""
        return self._delve.state.torch_left if self._delve.state.torch_lit else 0

    @property
    def light(self) -> surroundings.Light:
        return surroundings.light(self._delve)

    @property
    def pack(self) -> list[ThingView]:
        return [_thing(item) for item in self._delve.world.pack]

    @property
    def companions(self) -> list[ThingView]:
        people = (self._delve.site.people[person] for person in self._delve.world.companions)
        return [ThingView(person.name, "person", person.text) for person in people]

    @property
    def clues(self) -> list[str]:
        return [self._delve.site.clues[clue].text for clue in self._delve.world.clues]

    @property
    def inquiry(self) -> story_view.Inquiry | None:
        """None if the story has no question to answer."""
        return story_view.inquiry(self._delve)

    @property
    def learnt(self) -> object:
        """It compares equal for as long as the `inquiry` stays the same. Only bots read it."""
        world = self._delve.world
        return len(world.clues), len(world.concluded), len(world.flags)

    @property
    def people(self) -> list[story_view.Acquaintance]:
        """Those of the story's cast whom the party has met."""
        return story_view.people(self._delve)

    @property
    def lateness(self) -> story_view.Lateness | None:
        """None if no clock runs."""
        return story_view.lateness(self._delve)

    @property
    def minutes_left(self) -> int | None:
        """As `lateness` has it."""
        return story_view.minutes_left(self._delve)

    @property
    def hears_someone(self) -> bool:
        """A group is about to come in."""
        return bool(self._delve.world.errands and errands.coming(self._delve))

    @property
    def rests(self) -> int:
        """Taken on this floor."""
        return self._delve.world.rests.get(self.floor, 0)

    @property
    def situation(self) -> object:
        """It compares equal for as long as the party, its goods and its company stay the same."""
        delve = self._delve
        state, world = delve.state, delve.world
        return (
            delve.rules.codec.fingerprint(state.heroes),
            (state.phase, state.area, state.goal_reached, state.minutes // _DAY),
            (state.coins, state.rations, state.torches or -state.torch_left, len(world.pack)),
            (state.torch_lit, state.glow_until > state.minutes, state.hunted),
            (state.visitor, len(state.slipped), len(world.gone), len(world.found)),
            surroundings.facing(delve),
        )

    # The place

    @property
    def area(self) -> str | None:
        """None before the party goes in, and in town."""
        state = self._delve.state
        return state.area if state.phase == "dungeon" else None

    @property
    def floor(self) -> int:
        return self._delve.area.floor

    @property
    def place(self) -> str:
        if self.phase != "dungeon":
            outing, home = self._delve.site.adventure.outing, self._delve.state.stage == "home"
            town = outing and (outing.town if home else outing.halt)
            return (town or "Town") if self.phase == "town" else "On the road"
        return surroundings.name_of(self._delve, self._delve.area)

    @property
    def entered(self) -> dict[str, str]:
        """The name of each area that the party has been in."""
        delve = self._delve
        return {a: surroundings.name_of(delve, delve.site.areas[a]) for a in delve.world.entered}

    @property
    def floors(self) -> list[int]:
        """Those of which the party has some map."""
        world, areas = self._delve.world, self._delve.site.areas
        return sorted({areas[area].floor for area in (*world.entered, *world.mapped)})

    @property
    def exits(self) -> list[ExitView]:
        return self.exits_of(self.area) if self.area else []

    def exits_of(self, area: str) -> list[ExitView]:
        """Those known of an area that the party has entered."""
        delve = self._delve
        if area not in delve.world.entered:
            return []
        exits = []
        for target, way in surroundings.ways(delve, area):
            barrier = surroundings.known_barrier(delve, way.link, area)
            warnings = surroundings.warnings(delve, way)
            exits.append(
                ExitView(
                    target.id,
                    way.heading,
                    way.name,
                    barrier,
                    barrier is None or surroundings.passable(delve, way.link, area),
                    way.beyond if way.beyond in delve.world.entered else None,
                    " ".join(filter(None, (way.hint, *warnings))) if warnings else way.hint,
                    bool(warnings),
                    way.link.kind == "trapdoor",
                )
            )
        return exits

    def nearest(self, areas: Container[str], *, troubled: bool = True) -> str | None:
        """The closest of these that the party knows a way to, past `troubled` places or not."""
        routes_ = routes.known_routes(self._delve, areas)
        area, step = next(reversed(routes_.items()))
        return area if area in areas and (troubled or step.cost < routes.TROUBLE) else None

    @property
    def way_out(self) -> str | None:
        """The closest area that leads outside."""
        return None if self._delve.shut_in else self.nearest(self._delve.site.ways_out)

    @property
    def explored(self) -> int:
        return len(self._delve.world.entered)

    @property
    def possessions(self) -> Possessions:
        world, people = self._delve.world, self._delve.site.people
        names = [item.name for item in world.pack if item.kind in ("key", "quest")]
        for person in world.companions:
            names.append(people[person].name)
        return names, len(world.clues)

    @property
    def features(self) -> list[FeatureView]:
        delve = self._delve
        return [
            FeatureView(known.id, f.name, f.id in delve.world.examined, surroundings.bars(delve, f))
            for known, f in surroundings.known_features(delve)
        ]

    @property
    def has_features(self) -> bool:
        return bool(surroundings.known_features(self._delve))

    @property
    def has_company(self) -> bool:
        return bool(surroundings.groups(self._delve))

    @property
    def barring(self) -> list[Target]:
        """The features that keep the party from going on."""
        return surroundings.barring(self._delve)

    @property
    def groups(self) -> list[GroupView]:
        return [self._group(group) for group in surroundings.groups(self._delve)]

    @property
    def facing(self) -> GroupView | None:
        """The group that bars the way."""
        group = surroundings.facing(self._delve)
        return self._group(group) if group else None

    def _group(self, group: Group) -> GroupView:
        delve = self._delve
        left = surroundings.survivors(delve, group).members
        return GroupView(
            group.name,
            tuple([(kind.name, kind.count) for kind in left if kind.count]),
            surroundings.attitude(delve, group),
            group.id in delve.world.aware,
            surroundings.opposes(delve, group),
            bool(group.warning) and group.threat == "overwhelming",
            hindsight.is_at_the_heart(group),
        )

    @property
    def fighting(self) -> bool:
        return self._delve.state.fight is not None

    @property
    def battle(self) -> Battle | None:
        fight = self._delve.state.fight
        return None if fight is None else self._delve.rules.combat.battle(self._delve, fight)

    def chart(self, floor: int | None = None) -> Chart:
        """The party's own map of a floor: by default, the one that it is on."""
        delve, world, here = self._delve, self._delve.world, self.area
        floor = floor if floor in self.floors else self.floor
        waiting = (hero.area for hero in delve.living() if hero.waiting)
        known = Knowledge(
            entered={a for a in world.entered if a == here or a not in world.unmapped},
            found=world.found,
            tried=world.examined,
            mapped=world.mapped,
            exits={link.id: name for name, link in surroundings.exits(delve, here)} if here else {},
            party=tuple(dict.fromkeys((here, *waiting))) if here else (),
            unlit={area for area in world.entered if area not in world.described},
            doors=world.doors,
        )
        return chart(delve.site, floor or self.floor, known)

    def unexplored(self) -> list[str]:
        """Each known exit that leads somewhere new, in words, for a recap."""
        return [
            f"{name}: {way.direction}, {way.name}"
            + (f" ({way.barrier})" if way.barrier and way.barrier not in way.name else "")
            for area, name in self.entered.items()
            for way in self.exits_of(area)
            if way.leads_to is None
        ]


def _thing(item: Item) -> ThingView:
    return ThingView(english.capital(item.name), item.kind, item.text)
