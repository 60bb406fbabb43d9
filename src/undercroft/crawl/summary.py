"""What came of a finished game, for its last page."""

from typing import NamedTuple

from undercroft.adventure.story import RANKS
from undercroft.crawl import endings, remains
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Hero


class Survivor(NamedTuple):
    name: str
    experience: str
    experience_before: str
    """Empty if it is the same, or if they joined on the way."""


class Summary(NamedTuple):
    ending: str
    """The adventure's own last words, if it was won."""
    rank: str
    """Such as "the best ending". Empty if the story does not rank them."""
    money: str
    money_before: str
    """Empty if it is the same."""
    found: list[str]
    survivors: list[Survivor]
    fallen: list[str]
    """Each with where they lie."""
    retired: list[str]


def summarise(outset: Delve, end: Delve) -> Summary:
    state, money = end.state, end.rules.reference.money
    experience = end.rules.characters.experience
    before = {hero.id: experience(hero) for hero in outset.state.heroes}
    brought = {item.id for item in outset.world.pack}
    found = (i for i in end.world.pack if i.id not in brought and i.kind != "key" and end.living())

    def survivor(hero: Hero) -> Survivor:
        now, then = experience(hero), before.get(hero.id, "")
        return Survivor(hero.name, now, "" if then == now else then)

    return Summary(
        endings.last_words(end),
        RANKS[rank] if (rank := endings.shown_rank(end)) else "",
        money(state.coins) if end.living() else "",
        "" if state.coins == outset.state.coins else money(outset.state.coins),
        [f"{item.name} ({money(item.value)})" if item.value else item.name for item in found],
        [survivor(hero) for hero in end.living()],
        remains.epitaphs(end),
        [hero.name for hero in state.heroes if hero.status == "retired" and not hero.hired],
    )
