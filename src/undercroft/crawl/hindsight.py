"""What a party that has come to the truth can tell of a deed. It is a bot's way of reading."""

from collections.abc import Iterator

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach
from undercroft.adventure.story import SECRET
from undercroft.crawl.delve import Delve
from undercroft.crawl.plot import Deed
from undercroft.engine.choices import IntentTag


def tags(delve: Delve, approach: Approach) -> tuple[IntentTag, ...]:
    """Nothing, until the players have stated the right conclusion."""
    if SECRET not in delve.world.clues:
        return ()
    aims, deeds = delve.plot.aims, set(_deeds(approach))
    if deeds & aims.shunned:
        return ("rash",)
    return ("apt",) if deeds & aims.sought else ()


def _deeds(approach: Approach) -> Iterator[Deed]:
    for effect in approach.success:
        if isinstance(effect, fx.SetFlag):
            yield effect.do, effect.flag
        elif isinstance(effect, fx.Join | fx.Leave):
            yield effect.do, effect.person
        elif isinstance(effect, fx.Gain | fx.Lose):
            yield from ((effect.do, item) for item in effect.items)
