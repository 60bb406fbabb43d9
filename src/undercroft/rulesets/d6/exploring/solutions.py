"""Getting past features and doors by spell, by Special Ability, or by breaking them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from undercroft.adventure.contents import Feature
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Tag
from undercroft.crawl.toolkit import Move, Problem, Used, clock, problems, reactions
from undercroft.english import slug
from undercroft.rulesets.d6 import events
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import QUALITIES, SKILLS, SPELLS
from undercroft.rulesets.d6.codes import Code
from undercroft.rulesets.d6.events import Did
from undercroft.rulesets.d6.fight import arms
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.magic import casting
from undercroft.rulesets.d6.trials import modifiers, rolls

WRECKED = 10
_BLOWS = 3
_HARDEST_LOCK = 18
# Breaking a bridge is no way across it.
_PAST_BREAKING = {"gap", "height", "water", "gas", "fire", "magic", "illusion", "watcher", "dark"}


def moves(delve: Delve) -> list[Move]:
    return [move for problem in problems.here(delve) for move in _ways(delve, problem)]


def _ways(delve: Delve, problem: Problem) -> Iterator[Move]:
    def offer(verb: str, hero: Adventurer, name: str, chance: float | None = None) -> Move:
        return Move(
            f"{verb}:{slug(name)}:{problem.target.id}" if name else f"{verb}:{problem.target.id}",
            verb,
            (hero.name, name, problem.target.name),
            problem.subject,
            who=hero.id,
            chance=chance,
            target=problem.target,
            means=name,
            tags=("solves",) if name else (),
            act=_ACTS[verb],
            args=(hero, name, problem),
        )

    tags = set(problem.tags)
    for name, (hero, chance) in casting.casters(delve, _spells_for(problem.tags)).items():
        fits = SPELLS[name].does != "unlock" or _simple_lock(delve, problem.thing)
        if fits and f"{name}/{problem.thing.id}" not in delve.world.attempted:
            yield offer("work", hero, name, chance)
    if isinstance(problem.thing, Feature):
        gifted = {name: hero for hero in delve.able() for name in hero.qualities}
        for name, hero in gifted.items():
            if not tags.isdisjoint(QUALITIES[name].solves):
                yield offer("knack", hero, name)
    if _toughness(problem):
        yield offer("smash", max(delve.able(), key=lambda h: _best_blow(delve, h).mean), "")


@lru_cache(maxsize=1024)
def _spells_for(tags: tuple[Tag, ...]) -> list[str]:
    return [name for name, spell in SPELLS.items() if not set(tags).isdisjoint(spell.solves)]


def _simple_lock(delve: Delve, thing: Feature | Link) -> bool:
    if isinstance(thing, Link):
        bands = [thing.band]
    elif thing.kind == "trap":
        return False
    else:
        bands = [a.test.band for a in thing.approaches if a.test and a.test.skill == "lockpicking"]
    return all(modifiers.difficulty(band, delve.floor.level) <= _HARDEST_LOCK for band in bands)


def _toughness(problem: Problem) -> int:
    """In dice; 0 if breaking it would not help."""
    if isinstance(problem.thing, Feature) and (
        problem.thing.kind != "obstacle" or not _PAST_BREAKING.isdisjoint(problem.tags)
    ):
        return 0
    return max((SKILLS.toughness.get(tag, 0) for tag in problem.tags), default=0)


def _best_blow(delve: Delve, hero: Adventurer) -> Code:
    return arms.damage(hero, arms.in_hand(delve, hero, melee=True))


def _work(delve: Delve, hero: Adventurer, name: str, problem: Problem) -> None:
    delve.world.attempted.add(f"{name}/{problem.thing.id}")
    if casting.cast(delve, hero, name) is not None:
        if isinstance(problem.thing, Feature):
            delve.table.tell(Did("solved", name, problem.target.name))
        problems.solve(delve, problem.thing, hero)
    clock.spend(delve, 1)


def _knack(delve: Delve, hero: Adventurer, name: str, problem: Problem) -> None:
    delve.table.tell(Did("solved", f"{hero.name}'s {name}", problem.target.name))
    delve.table.tell(Used(name))
    problems.solve(delve, problem.thing, hero)
    clock.spend_turn(delve)


def _smash(delve: Delve, hero: Adventurer, _: str, problem: Problem) -> None:
    """Whatever beats the thing's Toughness stays with it, until that comes to 10."""
    key, toughness = problem.thing.id, Code(_toughness(problem))
    before = points = delve.records.damage.get(key, 0)
    for _blow in range(_BLOWS):
        if points < WRECKED:
            damage = rolls.throw(delve, "damage", _best_blow(delve, hero), hero)
            points += max(0, damage - rolls.throw(delve, "Toughness", toughness))
    delve.records.damage[key] = points if points < WRECKED else 0
    how: Literal["wrecked", "weakened", "unmarked"] = (
        "wrecked" if points >= WRECKED else "weakened" if points > before else "unmarked"
    )
    delve.table.tell(events.Smashed(hero.name, problem.target.name, points, how))
    if points >= WRECKED:
        problems.solve(delve, problem.thing, hero)
    reactions.noise(delve)
    clock.spend_turn(delve)


_ACTS = {"work": _work, "knack": _knack, "smash": _smash}
