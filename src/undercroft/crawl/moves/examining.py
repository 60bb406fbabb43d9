"""The moves that an area's features offer: looking, searching, and their own approaches."""

from undercroft.adventure.contents import Feature
from undercroft.crawl import clock, describing, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, features
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move

SUBJECT = "Here"


def moves(delve: Delve) -> list[Move]:
    """Every feature can be looked at and searched, so the offer tells nothing about it."""
    world, offered = delve.world, []
    sees = delve.state.area in world.described
    for handle, feature in surroundings.handles(surroundings.features(delve)):
        about, args = (feature.name,), (feature,)
        if feature.id not in world.examined:
            offered.append(
                Move(f"look:{handle}", "look", about, feature.name, act=features.look, args=args)
            )
        if feature.id in world.examined or _plain_to_act_on(feature):
            offered += approaches.moves(delve, handle, feature)
        if sees and f"search/{feature.id}" not in world.attempted:
            offered.append(
                Move(
                    f"search:{handle}",
                    "search",
                    about,
                    feature.name,
                    act=features.search,
                    args=args,
                )
            )
    offered.append(Move("look", "look-around", subject=SUBJECT, act=describing.describe))
    if features.unsearched(delve) and (
        prospect := delve.rules.trials.prospect(delve, features.SEARCH)
    ):
        offered.append(
            Move(
                "search",
                "search-area",
                subject=SUBJECT,
                chance=prospect.chance,
                note=prospect.note,
                act=_search_at_leisure,
                args=(prospect.hero,),
            )
        )
    return offered


def _plain_to_act_on(feature: Feature) -> bool:
    """The approaches to anything else speak of things that only a closer look shows."""
    return feature.kind in ("container", "obstacle", "goal") or (
        feature.kind != "trap" and not feature.closer
    )


def _search_at_leisure(delve: Delve, hero: Hero) -> None:
    features.search_area(delve, hero)
    clock.spend_turn(delve)
