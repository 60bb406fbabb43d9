"""How hard a dungeon comes after the party.

A careful party picks its fights, so the strength of those that wait for it costs it only time. What
can beat it is the fights that it does not choose, one after another.
"""

from undercroft.crawl.toolkit import Brief
from undercroft.rulesets.diceless.adventurer import Adventurer

MOST_SHARE = 0.95
"""Of the party's wounds. A fresh party can beat any foe that is not announced as too strong."""
_GRADES = {"easy": 0.5, "fair": 1.15, "hard": 1.55, "deadly": 2.5}
_BY_SIZE = {1: 0.62, 2: 0.75, 3: 0.9}
"""A small party has few lives to give."""
_USUAL_GROUPS = 7
_HUNTERS_COST, _WANDERERS_COST = 0.6, 0.5
_NO_HUNTERS, _ALL_HUNTERS = 0.55, 1.35
_NO_PROWLERS, _PROWLING, _MOST_OFTEN = 0.85, 16, 4


def _menace(brief: Brief[Adventurer]) -> float:
    """Risk adds up, over the floors of a long adventure and the rooms of a large floor."""
    length = brief.floors**0.4 * max(1, brief.groups / _USUAL_GROUPS) ** 0.6
    party = _BY_SIZE.get(len(brief.party), 1) * (1 + 0.02 * (brief.level - 1))
    return float(_GRADES[brief.difficulty] * party * brief.pressure**0.5 / length)


def hunters(brief: Brief[Adventurer], able: int) -> int:
    """How many groups hunt, of those that are able to."""
    share = (_menace(brief) - _NO_HUNTERS) / (_ALL_HUNTERS - _NO_HUNTERS)
    return max(0, round(share * able))


def hunters_share(brief: Brief[Adventurer]) -> float:
    """The least that a fight with them costs, of the wounds that the party can take."""
    return min(MOST_SHARE, _HUNTERS_COST * _menace(brief))


def wanderers_share(brief: Brief[Adventurer]) -> float:
    return min(MOST_SHARE, _WANDERERS_COST * _menace(brief))


def prowling(brief: Brief[Adventurer]) -> int:
    """The places explored between one attack of the wanderers and the next, or 0 for none."""
    menace = _menace(brief)
    return max(_MOST_OFTEN, round(_PROWLING / menace)) if menace > _NO_PROWLERS else 0
