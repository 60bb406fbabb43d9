"""Whether a state that was read from a file is one that a game could have come to.

Each check raises an `UndercroftError`, with the cause.
"""

import re
from collections.abc import Container, Iterable, Sequence

import msgspec

from undercroft import limits
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.state import Hero, State
from undercroft.errors import UndercroftError

_LARGEST = 10**12
_LARGEST_IN_A_FIGHT = 100_000
"""These count dice, wounds and rounds, which are dealt with one at a time."""


class InvalidStateError(UndercroftError):
    """Its message is a clause, for whoever knows the name of the file to finish."""


def check_state(site: Site, rules: Ruleset, state: State) -> None:
    check_party(rules, state.heroes)
    # Treasure is left out: it has limits of its own.
    check_sizes(msgspec.to_builtins(state.fight, enc_hook=lambda item: None), _LARGEST_IN_A_FIGHT)
    check_references(site, state)
    if state.phase == "dungeon" and state.area not in state.world.entered:
        raise InvalidStateError("the party stands where it has never been")
    if state.fight and not rules.combat.in_order(state.heroes, state.fight):
        raise InvalidStateError("its fight has a turn for somebody who is not there")


def check_references(site: Site, state: State) -> None:
    world = state.world
    if not state.heroes and state.phase != "gathering" and not state.over:
        raise InvalidStateError("it has no party")
    came_by = [state.came_by, *(hero.came_by for hero in state.heroes)]
    fought = state.fight.group if state.fight else None
    met = [state.visitor, fought, *(g for g, _ in state.fights_due)]
    stands = [state.area, *(hero.area for hero in state.heroes)]
    _known("area", site.areas, filter(None, stands))
    _known("area", site.areas, (*world.entered, *world.mapped, *world.heirlooms))
    _known("link", site.links, (*filter(None, came_by), *world.doors))
    _known("group", site.groups, (*filter(None, met), *state.slipped, *world.fallen))
    _known("group", site.groups, (*world.whereabouts, *world.posts, *world.errands))
    bound_for = (errand.to for errand in world.errands.values())
    _known("area", site.areas, (*world.whereabouts.values(), *world.posts.values(), *bound_for))
    _known("faction", site.factions, world.grudges)
    _known("clue", site.clues, world.clues)
    _known("person", site.people, world.companions)


def check_party(rules: Ruleset, heroes: Sequence[Hero]) -> None:
    ids = [hero.id for hero in heroes]
    if len(set(ids)) < len(ids) or not all(re.fullmatch("[0-9]{1,9}", id_) for id_ in ids):
        raise InvalidStateError("each character's id must be a whole number of its own")
    limits.within(sum(hero.living for hero in heroes), limits.PARTY, "characters in a party")
    for hero in heroes:
        if hero.living:
            # Not this adventure's house rules: a campaign brings in those made under others.
            rules.characters.vet(hero, rules.house({}))


def check_sizes(plain: object, largest: int = _LARGEST) -> None:
    """Of every number and text in parsed JSON, whatever rule set it belongs to."""
    waiting = [plain]
    while waiting:
        match waiting.pop():
            case dict() as fields:
                waiting += (*fields, *fields.values())
            case list() | tuple() as members:
                waiting += members
            case str() as text if len(text) > 2 * limits.TEXT_LENGTH:
                limits.within(len(text), limits.TEXT_LENGTH, "characters of text")
            case int() | float() as number if abs(number) > largest:
                raise InvalidStateError("it holds a number that no game could reach")


def _known(kind: str, known: Container[str], named: Iterable[str]) -> None:
    for name in named:
        if name not in known:
            raise InvalidStateError(f"its adventure has no {kind} {name[:40]!r}")
