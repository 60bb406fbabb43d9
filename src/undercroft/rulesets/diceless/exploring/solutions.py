"""Talents, spells and gear that deal with a feature or a door because of what it is."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from undercroft import english
from undercroft.adventure.contents import Feature
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Tag
from undercroft.crawl.toolkit import (
    Means,
    Move,
    Phrase,
    Problem,
    Used,
    Words,
    clock,
    problems,
    reactions,
)
from undercroft.rulesets.diceless.adventurer import Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import DRINKS, SPELLS, TALENTS
from undercroft.rulesets.diceless.events import Did
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.magic import potions, sorcery
from undercroft.rulesets.diceless.party import kit

_LOUD = Phrase("loud")


class Solution(NamedTuple):
    hero: Adventurer
    name: str
    deed: Words
    """What is done: "heave it aside"."""
    cost: Words = ""
    gear: Gear | None = None
    casting: sorcery.Casting | None = None

    @property
    def means(self) -> str:
        return self.gear.key if self.gear else self.name

    @property
    def costs(self) -> tuple[str, ...]:
        """Noise is no cost to the one who makes it."""
        return (self.hero.id,) if self.cost and self.cost != _LOUD else ()


def moves(delve: Delve) -> list[Move]:
    return [
        move for problem in problems.here(delve) for move in _offers(problem, _ways(delve, problem))
    ]


def _ways(delve: Delve, problem: Problem) -> Iterator[Solution]:
    if isinstance(problem.thing, Feature):
        yield from _by_talent(delve, problem.tags)
        yield from _by_gear(delve, problem.tags)
    yield from _by_spell(delve, problem.tags)
    if (
        isinstance(problem.thing, Link)
        and not delve.ruled("no-magic")
        and (found := potions.find(delve, "draught"))
    ):
        yield Solution(
            found[0], "draught", Phrase("go-under"), Phrase("the", ("draught",)), found[1]
        )


def _offers(problem: Problem, found: Iterator[Solution]) -> list[Move]:
    offered: dict[str, Move] = {}
    for way in found:
        move_id = f"solve:{problem.target.id}:{english.slug(way.name)}"
        offered.setdefault(
            move_id,
            Move(
                move_id,
                "solve",
                (way.hero.name, way.deed, way.name),
                problem.target.name,
                who=way.hero.id,
                note=way.cost,
                target=problem.target,
                means=way.means,
                tags=("solves",),
                costs=way.costs,
                act=_solve,
                args=(problem.thing, way),
            ),
        )
    return list(offered.values())


def _deed(solves: Mapping[Tag, str], tags: Sequence[Tag]) -> str:
    for tag in tags:
        if tag in solves:
            return solves[tag]
    return ""


def _by_talent(delve: Delve, tags: Sequence[Tag]) -> Iterator[Solution]:
    picks = any(hero.holding("lock-pick") for hero in delve.present())
    workable = [tag for tag in tags if tag != "lock" or picks]
    for talent in TALENTS.values():
        name = talent.name
        if deed := _deed(talent.solves, workable):
            for hero in delve.able():
                if hero.has(name):
                    yield Solution(
                        hero,
                        name,
                        deed,
                        Phrase("armour-off") if talent.unarmoured and hero.armoured else "",
                    )


def _by_gear(delve: Delve, tags: Sequence[Tag]) -> Iterator[Solution]:
    for hero in delve.able():
        for gear in hero.gear:
            article = gear.article
            deed = _deed(article.solves, tags)
            if (
                deed
                and kit.usable(delve, hero, gear)
                and not (article.kind == "potion" and delve.ruled("no-magic"))
            ):
                spent = article.spent or article.kind == "potion"
                yield Solution(
                    hero,
                    gear.name,
                    deed,
                    Phrase("the", (gear.name,)) if spent else _LOUD if article.loud else "",
                    gear,
                )
        if "narrow" in tags and hero.condition("shrunk"):
            yield Solution(hero, "shrunk", Phrase("slip-through"))


def _by_spell(delve: Delve, tags: Sequence[Tag]) -> Iterator[Solution]:
    for spell in SPELLS.values():
        name = spell.name
        if deed := _deed(spell.solves or (TALENTS[name].solves if name in TALENTS else {}), tags):
            for hero in delve.able():
                if name not in TALENTS and hero.condition(name):
                    yield Solution(hero, name, deed)
            if name not in TALENTS or not any(hero.has(name) for hero in delve.able()):
                for casting in sorcery.castings(delve, name):
                    yield Solution(casting.hero, name, deed, casting.cost, casting=casting)


def _solve(delve: Delve, target: Feature | Link, way: Solution) -> None:
    hero, gear = way.hero, way.gear
    if way.casting:
        sorcery.cast(delve, way.casting)
        if way.name != "Lightning Bolt":
            sorcery.lend(delve, hero, way.casting.spell, hero.spell_turns)
    elif way.name in TALENTS:
        kit.ready_for(delve, hero, TALENTS[way.name].name)
        delve.table.tell(Used(way.name))
    elif gear and (potion := DRINKS.get(gear.key)):
        potions.drink(delve, hero, potion)
    elif gear and gear.article.spent:
        hero.part_with(gear)
    elif gear and gear.article.shots:
        gear.charges -= 1
    delve.table.tell(Did("solved", hero.name, way.deed))
    problems.solve(delve, target, hero)
    if way.name == "Lightning Bolt" or (gear and gear.article.loud):
        reactions.noise(delve)
    if not delve.state.over:
        clock.spend_turn(delve)


def means(delve: Delve) -> list[Means[Adventurer]]:
    found: dict[str, Means[Adventurer]] = {}
    for talent in TALENTS.values():
        name = talent.name
        hero = next((hero for hero in delve.able() if hero.has(name)), None)
        if hero and talent.aims:
            label = Phrase("talent-of", (hero.name, name))
            strips = talent.unarmoured and hero.armoured
            found[name] = Means(
                english.slug(name),
                label,
                hero,
                talent.aims,
                partial(kit.strip, delve, [hero]) if strips else None,
            )
    for spell in SPELLS.values():
        name = spell.name
        for casting in sorcery.castings(delve, name)[:1] if spell.aims else ():
            label = Phrase("spell-for", (name, casting.cost))
            found[name] = Means(
                english.slug(name),
                label,
                casting.hero,
                spell.aims,
                partial(sorcery.cast, delve, casting),
            )
    return list(found.values())
