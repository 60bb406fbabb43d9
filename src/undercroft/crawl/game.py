"""The crawl as the runner plays it: which moves are on offer, and which are due."""

from collections.abc import Sequence

from undercroft.adventure.contents import Group
from undercroft.adventure.site import Site
from undercroft.crawl import (
    consequences,
    endings,
    party,
    refereeing,
    remains,
    surroundings,
    torches,
)
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import (
    arriving,
    concluding,
    examining,
    fighting,
    gathering,
    improvising,
    journeying,
    meeting,
    resting,
    roaming,
    stirring,
    stunts,
    town,
    travelling,
)
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.state import Hero, State
from undercroft.engine.choices import Answer, Move, Question, hopeful
from undercroft.engine.table import Table

_ON_THE_ROAD = ("setting-out", "road-out", "road-back")


def new_delve(site: Site, rules: Ruleset, heroes: Sequence[Hero] | None = None) -> Delve:
    """A game about to begin. None takes the ready-made party; with nobody, players gather one."""
    state: State = State([], rules.new_records(), rules.house(site.adventure.house_rules))
    delve: Delve = Delve(site, rules, state)
    if heroes is None:
        heroes = [gathering.read_hero(rules, sheet, delve.house) for sheet in site.adventure.party]
    for hero in heroes:
        party.enlist(delve, hero)
    if not heroes:
        delve.state.phase = "gathering"
    return delve


class Crawl:
    """The `engine.runner.Rules` of every game."""

    def copy(self, world: Delve) -> Delve:
        return Delve(world.site, world.rules, world.rules.codec.copy(world.state))

    def moves(self, world: Delve) -> list[Move]:
        state = world.state
        if state.over:
            return []
        if state.fight:
            return fighting.moves(world, state.fight)
        if state.phase == "gathering":
            return gathering.moves(world)
        if state.phase == "town":
            return [*town.moves(world), endings.WITHDRAW]
        facing = surroundings.facing(world)
        offered = meeting.moves(world, facing)
        if state.phase == "dungeon":
            offered += _exploring(world, facing)
        elif facing:
            offered += world.rules.exploring.moves(world, facing)
            offered += improvising.moves(world, facing)
        offered.append(endings.WITHDRAW)
        return hopeful(offered)

    def forced(self, world: Delve) -> Move | None:
        state = world.state
        if state.fight:
            return fighting.forced(world, state.fight)
        if state.fights_due:
            return Move("fight", "fight", act=fighting.begin)
        if state.phase in _ON_THE_ROAD and not state.over and not surroundings.facing(world):
            return Move("arrive", "arrive", act=town.arrive)
        return None

    def ruling(self, world: Delve, text: str) -> Move:
        return refereeing.ruling(text)

    def answer(self, world: Delve, question: Question) -> Answer | None:
        return fighting.answer(world, question)

    def name_of(self, world: Delve, character: str) -> str:
        """Empty for one who is still being made."""
        return next((hero.name for hero in world.state.heroes if hero.id == character), "")

    def perform(self, world: Delve, table: Table, move: Move, text: str) -> None:
        world.table, world.carry_out, world.depth = table, consequences.apply, 0
        world.off_stage = False
        if world.fired:
            world.fired = []
        if move.default is None:
            move.act(world, *move.args)
        else:
            move.act(world, *move.args, text or move.default)
        if world.state.fight is None:
            stirring.catch_up(world)
            arriving.take_in(world)
            endings.review(world)


def _exploring(delve: Delve, facing: Group | None) -> list[Move]:
    """The likeliest come first."""
    held_back = facing is not None or surroundings.held_back(delve)
    offered = [] if facing else examining.moves(delve)
    offered += travelling.moves(delve, held_back)
    offered += town.way_out(delve, held_back)
    offered += delve.rules.exploring.moves(delve, facing)
    offered += story_moves(delve, facing)
    offered += improvising.moves(delve, facing)
    return offered + camp_moves(delve, facing, party.moves(delve, at_leisure=facing is None))


def story_moves(delve: Delve, facing: Group | None) -> list[Move]:
    unopposed = [] if facing else roaming.moves(delve) + journeying.portal_moves(delve)
    return unopposed + concluding.moves(delve)


def camp_moves(delve: Delve, facing: Group | None, regrouping: list[Move]) -> list[Move]:
    offered: list[Move] = []
    if facing is None and not delve.state.slipped:
        offered = resting.moves(delve)
        if not party.is_whole(delve):
            offered = remains.moves(delve) + offered + party.replacements(delve)
    return offered + regrouping + torches.moves(delve)


class Attended(Crawl):
    """For people, who also improvise in a fight. A playtest is spared the listing of it."""

    def moves(self, world: Delve) -> list[Move]:
        offered = super().moves(world)
        return [*offered, *stunts.moves(world, offered)] if world.state.fight else offered


CRAWL, ATTENDED = Crawl(), Attended()
