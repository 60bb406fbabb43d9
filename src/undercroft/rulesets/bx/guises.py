"""A monster's printed figures, with the attack and the powers that a scene gives it."""

import re
from functools import lru_cache
from itertools import chain, cycle

from undercroft.adventure.contents import Numbers
from undercroft.crawl.toolkit import Guise, weapon_of

from . import stat_blocks
from .bestiary import Monster
from .catalogue import TABLES


def added(monster: Monster, guise: Guise) -> tuple[str, ...]:
    """The specials that the scene adds. One that keeps its own name keeps its own as well."""
    had = " ".join(() if guise.borrowed else monster.specials).replace("magic missile", "spell")
    wanted = dict.fromkeys((*(guise.powers or ()), *["missile"] * guise.shoots))
    return tuple(TABLES.forms[p][0] for p in wanted if not any(f in had for f in TABLES.forms[p]))


@lru_cache(maxsize=1024)
def can_lend(attacks: str) -> bool:
    """Whether its figures mean anything without its specials."""
    return all(a.damage.mean and a.times < 5 for a in stat_blocks.routines(attacks)[0])


def plain(monster: Monster, weapon: str = "attack") -> Numbers:
    near = [attack for attack in stat_blocks.routines(monster.attacks)[0] if attack.damage.mean]
    named = zip(near, chain([weapon], cycle(("blow", "buffet"))), strict=False)
    written = ", ".join(f"{a.times} × {name} ({a.damage})" for a, name in named)
    written = written or f"1 × {weapon} (1)"
    return monster.numbers() | {"attacks": written, "specials": [], "treasure": ""}


def dressed(monster: Monster, guise: Guise) -> Numbers:
    # What would be read as figures, or as another attack, is left out of the weapon's name.
    words = re.findall(r"[^\W\d_]{2,}(?:['’-][^\W\d_]+)*", weapon_of(guise.attack).lower())
    weapon = " ".join(word for word in words if word not in ("or", "and"))[:40]
    numbers = plain(monster, weapon or "attack") if guise.borrowed else monster.numbers()
    if weapon and not guise.borrowed:
        first = stat_blocks.routines(monster.attacks)[0][0]
        numbers["attacks"] = monster.attacks.replace(first.name, weapon, 1)
    return numbers | {
        "specials": [*(() if guise.borrowed else monster.specials), *added(monster, guise)]
    }
