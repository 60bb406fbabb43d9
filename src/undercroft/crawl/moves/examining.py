"""The moves that an area's features offer: looking, searching, and their own approaches."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import clock, describing, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, features
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Phrase, aimed_move

SUBJECT = Phrase("here")
_LOOK_AROUND = Move("look", "look-around", (), SUBJECT, act=describing.describe)


def moves(delve: Delve) -> list[Move]:
    """Every feature can be looked at and searched, so the offer tells nothing about it."""
    world, offered = delve.world, []
    sees = delve.state.area in world.described
    for target, feature in surroundings.targets(surroundings.features(delve)):
        if feature.id not in world.examined:
            offered.append(aimed_move("look", target, features.look, feature))
        if feature.id in world.examined or _plain_to_act_on(feature):
            offered += approaches.moves(delve, target, feature)
        if sees and f"search/{feature.id}" not in world.attempted:
            offered.append(aimed_move("search", target, features.search, feature))
    offered.append(_LOOK_AROUND)
    if features.unsearched(delve) and (odds := delve.rules.trials.prospect(delve, features.SEARCH)):
        search = Move(
            "search", "search-area", (), SUBJECT, act=_search_at_leisure, args=(odds.hero,)
        )
        offered.append(odds.onto(search))
    return offered


def _plain_to_act_on(feature: Feature) -> bool:
    """The approaches to anything else speak of things that only a closer look shows."""
    return feature.kind in ("container", "obstacle", "goal") or (
        feature.kind != "trap" and not feature.closer
    )


def _search_at_leisure(delve: Delve, hero: Hero) -> None:
    features.search_area(delve, hero)
    clock.spend_turn(delve)
