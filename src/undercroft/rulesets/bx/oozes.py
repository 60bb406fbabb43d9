"""Jellies and puddings, which a blow only divides."""

from msgspec.structs import replace

from undercroft.crawl.toolkit import foe_id

from . import dice
from .state import Delve, Enemy, Fighter, Fought

_SMALL = dice.HitDice(2, 0, 0)
_MOST_FOES = 20


def divide(delve: Delve, ooze: Fighter, element: str) -> None:
    """A jelly falls into 1d4+1 small ones. A pudding sheds one, and is none the less for it."""
    fight, flags = delve.state.fight, ooze.figures.flags
    cut = "divides" in flags and ("buds" in flags or element in ("", "blow", "lightning"))
    if not (cut and fight and isinstance(ooze, Enemy) and len(fight.foes) < _MOST_FOES):
        return
    whole, kind, (hp, thac0, xp) = ooze.stats, f"Small {ooze.kind}", _SMALL.usual()
    blows = tuple(replace(blow, dice=blow.dice._replace(number=1)) for blow in whole.melee)
    specials = tuple(name for name in whole.specials if name not in ("division", "budding"))
    small = replace(whole, hit_dice=_SMALL, hp=hp, to_hit=19 - thac0, throws=dice.saves_as(2))
    small = replace(small, melee=blows, specials=specials, large=False, xp=xp)
    count = 1 if "buds" in flags else delve.table.die("division", 4)
    delve.table.tell(Fought("buds" if "buds" in flags else "divides", ooze.name, count=count + 1))
    for n in range(len(fight.foes) + 1, len(fight.foes) + count + 1):
        fight.foes.append(Enemy(foe_id(n), f"{kind.lower()} {n}", kind, small, hp, hp))
    if "buds" not in flags:
        ooze.stats, ooze.hp, ooze.most_hp = replace(small, xp=whole.xp), min(hp, ooze.hp), hp
