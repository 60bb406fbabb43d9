"""One game in progress: what every rule is handed."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Generic

from undercroft.adventure.effects import Effects
from undercroft.adventure.places import Area, Floor
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Affliction, AreaRule, Trait
from undercroft.crawl import layout
from undercroft.crawl.plot import plot_of
from undercroft.crawl.state import ALIVE, F_co, H_co, Hero, R_co, State
from undercroft.engine.table import Table

if TYPE_CHECKING:
    from undercroft.crawl.protocol.ruleset import Ruleset

_ID = attrgetter("id")


class Delve(Generic[H_co, F_co, R_co]):
    """A rule set gives it its own types. Without them, it is a game under any rules.

    `table` and `carry_out` are there only while a move runs: listing moves may neither roll, ask
    nor tell.
    """

    __slots__ = (
        "carry_out",
        "depth",
        "fired",
        "house",
        "off_stage",
        "places",
        "plot",
        "records",
        "rules",
        "site",
        "state",
        "table",
        "unread",
        "world",
    )
    table: Table
    carry_out: Callable[[Delve, Effects, Hero | None], None]
    """Effects move the party and spend time, which fire more effects. So the rules that they
    call on cannot import what carries them out, and are handed it.
    """

    def __init__(
        self, site: Site, rules: Ruleset[H_co, F_co, R_co], state: State[H_co, F_co, R_co]
    ) -> None:
        self.site = site
        self.places = layout.places(site)
        self.plot = plot_of(site)
        self.rules = rules
        self.state = state
        self.world = state.world
        self.fired: list[str] = []
        """What may happen only once in a move, and has. It keeps triggers from looping."""
        self.depth = 0
        """How many lists of effects are under way, each set off by the last."""
        self.off_stage = False
        """The effects under way happen out of the party's sight and reach."""
        self.unread = False
        """Only bots are playing, so work that does nothing but word things can be left out."""
        self.house = state.house
        self.records = state.records

    def apply(self, effects: Effects, actor: Hero | None = None) -> None:
        """`actor` is whoever brought them on; by default, whoever walks in front."""
        if effects:
            self.carry_out(self, effects, actor)

    def stage(self, effects: Effects, *, seen: bool) -> None:
        """Effects that nobody brought on. Unless they are `seen`, they change only the place."""
        before, self.off_stage = self.off_stage, not seen
        self.apply(effects)
        self.off_stage = before

    @property
    def inside(self) -> str:
        """The id of the party's area. Empty while it is out of the dungeon."""
        return self.state.area if self.state.phase == "dungeon" else ""

    @property
    def shut_in(self) -> bool:
        return self.site.adventure.story.shut_in and not self.state.goal_reached

    @property
    def area(self) -> Area:
        return self.site.areas[self.state.area or self.site.adventure.entrance]

    @property
    def floor(self) -> Floor:
        return self.site.floors[self.area.floor]

    def living(self) -> list[H_co]:
        """The whole party, wherever they are."""
        return [hero for hero in self.state.heroes if hero.status in ALIVE]

    def present(self) -> list[H_co]:
        """The living who are here, on their feet or not."""
        return [hero for hero in self.state.heroes if hero.status in ALIVE and not hero.waiting]

    def able(self) -> list[H_co]:
        """Those who are here and can act."""
        return [hero for hero in self.state.heroes if hero.status == "up" and not hero.waiting]

    def anyone_able(self) -> bool:
        for hero in self.state.heroes:  # noqa: SIM110 (a loop is three times as quick)
            if hero.status == "up" and not hero.waiting:
                return True
        return False

    def hero(self, hero_id: str) -> H_co:
        for hero in self.state.heroes:
            if hero.id == hero_id:
                return hero
        raise KeyError(hero_id)

    def foremost(self) -> H_co:
        """Whoever walks in front."""
        for hero in self.state.heroes:
            if hero.rank == "front" and hero.status == "up" and not hero.waiting:
                return hero
        others = self.able() or self.present() or self.state.heroes
        return next((hero for hero in others if hero.rank == "front"), others[0])

    def carries(self, item_id: str) -> bool:
        return item_id in map(_ID, self.world.pack)

    def with_trait(self, trait: Trait) -> H_co | None:
        """Who would bring `trait` to bear. The party's common things count for its foremost."""
        for hero in self.able():
            if trait in self.rules.characters.traits(self, hero):
                return hero
        if trait in ("small", "large"):
            size: Affliction = "shrunk" if trait == "small" else "enlarged"
            return next((hero for hero in self.able() if hero.condition(size)), None)
        state, people = self.state, self.site.people
        shared = (
            (trait == "fire" and (state.torch_left > 0 or state.torches > 0))
            or (trait == "food" and state.rations > 0)
            or any(item.trait == trait for item in self.world.pack)
            or any(people[person].trait == trait for person in self.world.companions)
        )
        return self.foremost() if shared else None

    def ruled(self, rule: AreaRule) -> bool:
        """Whether `rule` holds where the party is."""
        if self.state.phase == "dungeon" and rule in self.places[self.state.area].rules:
            for held in self.site.areas[self.state.area].rules:
                if held.rule == rule and held.holds(self.world.flags):
                    return True
        return False
