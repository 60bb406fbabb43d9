"""Finds what a fight costs by playing it, with ready-made parties and the rule set's tactics."""

from collections.abc import Sequence
from typing import NamedTuple

from undercroft.adventure.contents import Creatures, Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Mouth
from undercroft.adventure.site import Site
from undercroft.crawl.delve import Delve
from undercroft.crawl.game import CRAWL, new_delve
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.state import Fight, Hero, State
from undercroft.crawl.view import View
from undercroft.engine.choices import Answer, Move, Question
from undercroft.engine.runner import Progress, Runner
from undercroft.engine.streams import Stream

LEAST_COST, MOST_COST = 0.008, 30.0
_MOST_ROUNDS = 12
_LONGEST = 60.0
_ROOM = "1"
_PARTIES = 16
_HEALTH_TO_SEE = 4.0
"""Cheap fights vary most, so they are played until this many parties' health has been lost."""
_TRIFLING = 0.005
"""A cost too small to be worth knowing better."""


class Cost(NamedTuple):
    """What it takes to beat a group."""

    health: float
    """As a share of the party's. Above 1, it falls before its foes do."""
    rounds: float


class _Bout(NamedTuple):
    lost: float
    """The share of the party's health."""
    dealt: float
    """The share of the foes' health."""
    rounds: int


class Sparring:
    """Fresh parties of one size and level meet a group in a bare, lit room, with no surprise."""

    def __init__(self, rules: Ruleset, level: int, size: int) -> None:
        self.rules, self.level, self.size = rules, level, size
        self._made: list[State] = []

    def cost(self, members: Sequence[Creatures], fights: tuple[int, int], seed: str = "") -> Cost:
        """`fights` is the fewest and the most to play.

        A fight that the party flees or loses counts for the part of it that was fought. So the
        cost goes on rising with foes that no party could beat.
        """
        site, (fewest, most) = self._room(members), fights
        names = (f"{kind.count} {kind.name}" for kind in members)
        stream = Stream("sparring", seed, self.level, self.size, *names)
        lost = dealt = rounds = 0.0
        for number in range(most):
            bout = self._fight(site, stream.branch(number))
            lost, dealt, rounds = lost + bout.lost, dealt + bout.dealt, rounds + bout.rounds
            if number + 1 >= fewest and not _TRIFLING * dealt < lost < _HEALTH_TO_SEE:
                break
        if not dealt:
            return Cost(MOST_COST, _LONGEST)
        return Cost(min(MOST_COST, max(LEAST_COST, lost / dealt)), min(_LONGEST, rounds / dealt))

    def _room(self, members: Sequence[Creatures]) -> Site:
        group = Group(id="foes", name="the foes", folk="raiders", members=tuple(members))
        cells = tuple((x, y) for x in range(3) for y in range(3))
        way_out = Mouth(area=_ROOM, cell=(-1, 1), direction="west")
        return Site(
            Adventure(
                title="Sparring",
                rules=self.rules.name,
                entrance=_ROOM,
                goal=_ROOM,
                floors=(Floor(level=self.level, mouths=(way_out,)),),
                areas=(Area(id=_ROOM, cells=cells, lit=True, groups=(group,)),),
                party=({},),
            )
        )

    def _fight(self, site: Site, stream: Stream) -> _Bout:
        rules = self.rules
        state = rules.codec.copy(stream.pick(self._parties(site)))
        delve, party = Delve(site, rules, state), state.heroes
        stage_fight(delve, _ROOM)
        whole = self._health(party)
        runner = Runner(CRAWL, delve, Progress(stream.name), self._answer, disposable=True)
        fight = delve.state.fight
        if fight is None:
            # It was over before anyone had a choice to make.
            return _Bout(1 - self._health(party) / whole, float(bool(delve.world.gone)), 1)
        foes = self._foes_health(fight)
        while delve.state.fight and fight.round <= _MOST_ROUNDS:
            move = rules.tactics.fight(View(delve), rules.combat.moves(delve, fight), "careful")
            assert isinstance(move, Move)
            runner.take(move)
        left = 0 if delve.world.gone else min(1, self._foes_health(fight) / max(1, foes))
        return _Bout(max(0, 1 - self._health(party) / whole), 1 - left, fight.round)

    def _parties(self, site: Site) -> list[State]:
        """Making a party takes longer than most fights."""
        rules, made = self.rules, self._made
        for number in range(len(made), _PARTIES):
            stream = Stream("sparring party", self.level, self.size, number)
            party = rules.characters.ready_made(stream, self.size, self.level, rules.house({}))
            for hero in party:
                rules.characters.part_spent(stream, hero)
            made.append(new_delve(site, rules, party).state)
        return made

    def _answer(self, delve: Delve, question: Question) -> Answer:
        option = self.rules.tactics.answer(View(delve), question, "careful")
        return Answer(option.id, option.default or "")

    def _health(self, party: Sequence[Hero]) -> int:
        sheets = (self.rules.characters.numbers(hero) for hero in party if hero.living)
        return sum(max(0, next(iter(numbers.values()))) for numbers in sheets)

    def _foes_health(self, fight: Fight) -> int:
        foes = self.rules.combat.numbers(fight).values()
        return sum(max(0, next(iter(numbers.values()))) for numbers in foes)


def stage_fight(delve: Delve, area: str) -> None:
    """Put a party that has not set out yet in `area`, about to fight the first group there."""
    state = delve.state
    state.phase, state.area, state.torch_lit, state.torch_left = "dungeon", area, True, 60
    state.world.entered[area] = 1
    state.world.described.add(area)
    state.fights_due = [(group.id, None) for group in delve.area.groups[:1]]
