"""One bot's game from start to end, and what is counted in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from undercroft.adventure.site import Site
from undercroft.adventure.story import Rank
from undercroft.crawl import endings, events
from undercroft.crawl.codec import from_plain
from undercroft.crawl.delve import Delve
from undercroft.crawl.encounters.sparring import stage_fight
from undercroft.crawl.game import CRAWL, new_delve
from undercroft.crawl.lazy_offers import LazyOffers
from undercroft.crawl.moves.factions import LULL
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.state import Hero
from undercroft.crawl.view import View
from undercroft.engine.choices import Answer, Move, Question, hopeful
from undercroft.engine.events import Told
from undercroft.engine.runner import Progress, Runner
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.following import BotName

Outcome = Literal["won", "lost", "withdrew", "stalled"]
STALL_MOVES = 200
_STALL_FIGHTING = 3000
"""Twelve characters can take many more moves than that over one honest fight."""


@cache
def _is_counted(kind: type) -> bool:
    counted = events.AttackRoll, events.Used, events.Met, events.FightEnded, events.Tried
    return issubclass(kind, (*counted, events.Died, events.CrossedPaths, events.SignSeen))


@dataclass(slots=True)
class Run:
    number: int
    outcome: Outcome = "stalled"
    moves: int = 0
    attacks: int = 0
    rounds: list[int] = field(default_factory=list)
    """Of each fight."""
    deaths: list[str] = field(default_factory=list)
    """The area of each."""
    visited: tuple[str, ...] = ()
    used: Counter[str] = field(default_factory=Counter)
    found: tuple[str, ...] = ()
    """Secret doors and clues."""
    doings: int = 0
    """Approaches tried."""
    final_level: int = 1
    all_survived: bool = False
    rank: Rank | None = None
    """Of the ending, if it was won."""
    wanderers: int = 0
    clock_steps: int = 0
    minutes: int = 0
    """Of game time."""
    busy_minutes: int = 0
    """Without its rests and its trips to town."""
    clock_minutes: int = 0
    """The whole by the story's clock, which deeds can put off or bring forward."""

    def count(self, told: Sequence[Told]) -> None:
        for event, _ in told:
            if not _is_counted(type(event)):
                continue
            if isinstance(event, events.AttackRoll):
                self.attacks += 1
            elif isinstance(event, events.Used):
                self.used[event.name] += 1
            elif isinstance(event, events.Met):
                self.used.update(event.kinds)
            elif isinstance(event, events.FightEnded):
                self.rounds.append(event.rounds)
            elif isinstance(event, events.Tried):
                self.doings += 1
            elif isinstance(event, events.Died):
                self.deaths.append(event.area)
            elif isinstance(event, events.CrossedPaths):
                self.wanderers += 1
            elif isinstance(event, events.SignSeen):
                self.clock_steps += 1


@dataclass(frozen=True)
class Series:
    """What all the runs of one playtest share."""

    site: Site
    rules: Ruleset
    style: BotName
    seed: str
    party: Sequence[object] | None = None
    """Stored characters. With None, each run rolls a party, unless the adventure has its own."""
    fight: str | None = None
    """An area whose creatures a fresh party is to fight, in place of the whole adventure."""

    def heroes(self, number: int) -> list[Hero]:
        adventure = self.site.adventure
        if self.party is not None or adventure.own_party:
            return [from_plain(sheet, self.rules.hero) for sheet in self.party or adventure.party]
        level = self.site.floors[self.site.areas[self.fight or adventure.entrance].floor].level
        stream, house = Stream(self.seed, number, "party"), self.rules.house(adventure.house_rules)
        return self.rules.characters.ready_made(stream, len(adventure.party), level, house)

    def run(self, number: int, *, disposable: bool = True) -> tuple[Run, Runner[Delve]]:
        """A runner that is not `disposable` keeps all that was told, for a replay to word."""
        bot = Bot(self.rules.tactics, self.style, Stream(self.seed, number, "bot"))
        delve = new_delve(self.site, self.rules, self.heroes(number))
        set_out = {hero.id for hero in delve.state.heroes}
        if self.fight:
            stage_fight(delve, self.fight)
        runner = bot_runner(delve, bot, f"{self.seed}/{number}", disposable=disposable)
        run = Run(number)
        run.moves, run.busy_minutes = play_out(runner, bot, one_fight=bool(self.fight))
        state = runner.world.state
        run.outcome = (
            _fight_outcome(runner.world, self.fight) if self.fight else state.over or "stalled"
        )
        run.all_survived = not any(h.id in set_out and h.status == "dead" for h in state.heroes)
        run.rank = endings.rank(runner.world) if run.outcome == "won" else None
        run.minutes, run.clock_minutes = state.minutes, state.minutes - state.delay
        run.visited = tuple(state.world.entered)
        run.found = (*sorted(state.world.found), *state.world.clues)
        party = [hero for hero in state.heroes if not hero.hired]
        run.final_level = self.rules.characters.level(
            [h for h in party if h.status != "dead"] or party
        )
        run.count(runner.told)
        return run, runner


def _fight_outcome(delve: Delve, area: str) -> Outcome:
    if delve.state.fight:
        return "stalled"
    if delve.site.areas[area].groups[0].id in delve.world.gone and delve.able():
        return "won"
    return "withdrew" if delve.able() else "lost"


def bot_runner(delve: Delve, bot: Bot, seed: str, *, disposable: bool = True) -> Runner[Delve]:
    def answer(world: Delve, question: Question) -> Answer:
        option = bot.answer(View(world), question)
        return Answer(option.id, option.default or "")

    delve.unread = disposable
    return Runner(CRAWL, delve, Progress(seed), answer, disposable=disposable)


def play_out(runner: Runner[Delve], bot: Bot, *, one_fight: bool = False) -> tuple[int, int]:
    """Until the game ends or stalls. Returns the number of moves, and the minutes spent busy."""
    moves = busy = idle = fighting = done = 0
    delve, view = runner.world, View(runner.world)
    while not delve.state.over and idle < STALL_MOVES and fighting < _STALL_FIGHTING:
        if one_fight and not delve.state.fight:
            break
        fight = delve.state.fight
        options = hopeful(delve.rules.combat.moves(delve, fight)) if fight else LazyOffers(delve)
        move, text = bot.decide(view, options)
        assert isinstance(move, Move)
        began = delve.state.minutes
        runner.take(move, text)
        if runner.world is not delve:
            delve, view = runner.world, View(runner.world)
        moves += 1
        if (spent := delve.state.minutes - began) < LULL:
            busy += spent
        if delve.state.fight:
            fighting += 1
        elif (now := _done(delve)) > done:
            done, idle, fighting = now, 0, 0
        else:
            idle += 1
    return moves, busy


def _done(delve: Delve) -> int:
    """It grows only when the party gets somewhere, so going round in circles leaves it still."""
    world = delve.world
    return len(world.entered) + len(world.attempted) + len(world.examined) + len(world.gone)
