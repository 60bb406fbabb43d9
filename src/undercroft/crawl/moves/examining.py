"""The moves that an area's features offer: looking, searching, and their own approaches."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import clock, cues, describing, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, features
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Phrase, Price, Target, aimed_move

SUBJECT = Phrase("here")
_LOOK_AROUND = Move("look", "look-around", (), SUBJECT, act=describing.describe)


def moves(delve: Delve) -> list[Move]:
    """Every feature can be searched. A search that nothing invites is marked as a hunch."""
    offered: list[Move] = []
    for target, feature in surroundings.known_features(delve):
        offered += _look(delve, target, feature)
        offered += _approaches(delve, target, feature)
        offered += _search(delve, target, feature)
        if feature.id in delve.world.examined:
            offered.append(again := aimed_move("look", target, features.look, feature))
            again.tags = ("aside",)
    return [*offered, _LOOK_AROUND, *wall_search(delve)]


def openers(delve: Delve) -> list[Move]:
    offered: list[Move] = []
    for target, feature in surroundings.known_features(delve):
        if cues.invites_a_search(delve, feature):
            offered += _look(delve, target, feature)
            offered += _search(delve, target, feature)
    return offered


def hunches(delve: Delve) -> list[Move]:
    offered: list[Move] = []
    for target, feature in surroundings.known_features(delve):
        if not cues.invites_a_search(delve, feature):
            offered += _search(delve, target, feature)
    return offered if cues.something_hidden(delve) else offered + wall_search(delve)


def approach_moves(delve: Delve) -> list[Move]:
    offered = []
    for target, feature in surroundings.known_features(delve):
        if feature.approaches and feature.id not in delve.world.overcome:
            offered += _approaches(delve, target, feature)
    return offered


def wall_search(delve: Delve) -> list[Move]:
    if features.unsearched(delve) and (odds := delve.rules.trials.prospect(delve, features.SEARCH)):
        move = Move("search", "search-area", (), SUBJECT, act=_search_walls, args=(odds.hero,))
        move.tags = () if cues.something_hidden(delve) else ("hunch",)
        return [odds.onto(move)]
    return []


def _look(delve: Delve, target: Target, feature: Feature) -> tuple[Move, ...]:
    """For a first look that did not come with arriving: in the dark, or at a risk."""
    if feature.id in delve.world.examined or features.is_a_sign(feature):
        return ()
    return (aimed_move("look", target, features.look, feature),)


def _search(delve: Delve, target: Target, feature: Feature) -> tuple[Move, ...]:
    world = delve.world
    if f"search/{feature.id}" in world.attempted or delve.state.area not in world.described:
        return ()
    move, minutes = (
        aimed_move("search", target, features.search, feature),
        features.search_minutes(delve),
    )
    move.price, move.note = Price(minutes, "minutes"), Phrase("takes", (minutes,))
    move.tags = () if cues.invites_a_search(delve, feature) else ("hunch",)
    return (move,)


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
