"""The moves that an area's features offer: looking, searching, and their own approaches."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import clock, describing, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, features
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Phrase, Target, aimed_move

SUBJECT = Phrase("here")
_LOOK_AROUND = Move("look", "look-around", (), SUBJECT, act=describing.describe)


def moves(delve: Delve) -> list[Move]:
    """Every feature can be looked at and searched, so the offer tells nothing about it."""
    offered: list[Move] = []
    for target, feature in surroundings.known_features(delve):
        offered += _look(delve, target, feature)
        offered += _approaches(delve, target, feature)
        offered += _search(delve, target, feature)
    return [*offered, _LOOK_AROUND, *wall_search(delve)]


def openers(delve: Delve) -> list[Move]:
    offered: list[Move] = []
    for target, feature in surroundings.known_features(delve):
        offered += _look(delve, target, feature)
        offered += _search(delve, target, feature)
    return offered


def approach_moves(delve: Delve) -> list[Move]:
    offered = []
    for target, feature in surroundings.known_features(delve):
        if feature.approaches and feature.id not in delve.world.overcome:
            offered += _approaches(delve, target, feature)
    return offered


def wall_search(delve: Delve) -> list[Move]:
    if features.unsearched(delve) and (odds := delve.rules.trials.prospect(delve, features.SEARCH)):
        args = (odds.hero,)
        return [odds.onto(Move("search", "search-area", (), SUBJECT, act=_search_walls, args=args))]
    return []


def _look(delve: Delve, target: Target, feature: Feature) -> tuple[Move, ...]:
    if feature.id in delve.world.examined:
        return ()
    return (aimed_move("look", target, features.look, feature),)


def _search(delve: Delve, target: Target, feature: Feature) -> tuple[Move, ...]:
    world = delve.world
    if f"search/{feature.id}" in world.attempted or delve.state.area not in world.described:
        return ()
    return (aimed_move("search", target, features.search, feature),)


def _approaches(delve: Delve, target: Target, feature: Feature) -> list[Move]:
    if feature.id in delve.world.examined or _plain_to_act_on(feature):
        return approaches.moves(delve, target, feature)
    return []


def _plain_to_act_on(feature: Feature) -> bool:
    """The approaches to anything else speak of things that only a closer look shows."""
    return feature.kind in ("container", "obstacle", "goal") or (
        feature.kind != "trap" and not feature.closer
    )


def _search_walls(delve: Delve, hero: Hero) -> None:
    features.search_area(delve, hero)
    clock.spend_turn(delve)
