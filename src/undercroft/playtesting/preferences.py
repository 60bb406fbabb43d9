"""What each style of bot likes to do, judging by what a player can see of an option."""

from collections.abc import Sequence

from undercroft.crawl.protocol.offers import OfferGroup
from undercroft.crawl.protocol.tactics import BotStyle
from undercroft.crawl.view import GroupView
from undercroft.engine.choices import Intent, Manner

Reluctance = int
"""0 at once; 1 before leaving the floor; 2 and 3 when stuck; 4 and 5 as a last resort."""
LAST_RESORT: Reluctance = 4
NEVER: Reluctance = 6
Rank = tuple[Reluctance, float]
"""And the order among equals. The lowest is done first."""

_MANNERS: dict[BotStyle, dict[Manner, Reluctance]] = {
    "careful": {"careful": 0, "plain": 0, "greedy": 0, "bold": 3, "cruel": 4},
    "talker": {"careful": 0, "plain": 0, "greedy": 3, "bold": 3, "cruel": 5},
    "greedy": {"greedy": 0, "careful": 0, "plain": 0, "bold": 0, "cruel": 0},
    "reckless": {"bold": 0, "greedy": 0, "plain": 0, "cruel": 0, "careful": 0},
}
# For the options that have no manner. A search takes in a look, so it comes first.
_VERBS: dict[str, dict[BotStyle, Rank]] = {
    "loot": {"careful": (0, 0), "talker": (0, 0), "greedy": (0, 0), "reckless": (0, 0)},
    "look": {"careful": (0, 3), "talker": (0, 3), "greedy": (0, 3), "reckless": (2, 3)},
    "talk": {"careful": (0, 1), "talker": (0, 1), "greedy": (0, 1), "reckless": (2, 1)},
    "approach": {"careful": (3, 1), "talker": (0, 1), "greedy": (3, 1), "reckless": (2, 1)},
    "search": {"careful": (0, 2), "talker": (0, 2), "greedy": (0, 2), "reckless": (2, 2)},
    "search-area": {"careful": (0, 30), "talker": (2, 30), "greedy": (0, 30), "reckless": (3, 30)},
    "steal": {"careful": (4, 40), "talker": (4, 40), "greedy": (0, 40), "reckless": (3, 40)},
    "attack": {"careful": (5, 70), "talker": (5, 70), "greedy": (4, 70), "reckless": (3, 70)},
}
_HUNCHES: dict[BotStyle, Reluctance] = {"careful": 4, "talker": 4, "greedy": 1, "reckless": 4}
"""For a search of the walls that nothing invites. One of a thing comes later still."""

Chores = tuple[tuple[tuple[OfferGroup, ...], Rank], ...]
CHORES: Chores = (
    (("openers",), (0, 0)),
    (("approaches",), (0, 8.5)),
    (("walls",), (0, 30)),
)
"""Where to look for something to do, and the best rank that is not found any sooner."""
ALL_CHORES: Chores = (
    (("openers", "hunches", "creatures"), (0, 0)),
    *CHORES[1:],
)
"""With the last resorts among them."""


def is_last_resort(option: Intent) -> bool:
    return option.verb == "steal" or option.verb == "attack" or "hunch" in option.tags


def reluctance(
    option: Intent, style: BotStyle, *, bars: bool, thorough: bool = False
) -> Rank | None:
    """`bars` says that the option's target is in the party's way. The `thorough` need no cue."""
    if option.verb == "do":
        manners = _MANNERS[style]
        manner = option.manner
        order = 10 + list(manners).index(manner) + _risk(option, style)
        if "apt" in option.tags:
            return 0, 9 + _risk(option, style) / 10
        if "rash" in option.tags and style != "greedy":
            return NEVER - 1, order
        return (0 if bars or "task" in option.tags else manners[manner]), order
    if "solves" in option.tags:
        return (0, 11.5) if bars else (1, 20)
    if "aside" in option.tags:
        return None
    by_style = _VERBS.get(option.verb)
    if by_style and "hunch" in option.tags and not thorough:
        return _HUNCHES[style] + (option.verb == "search"), by_style[style][1]
    if by_style and bars and option.verb == "look":
        return 0, 3
    return by_style[style] if by_style else None


def _risk(option: Intent, style: BotStyle) -> float:
    """A likely test beats a sure way, which usually has a price. An unlikely one comes last."""
    if option.chance is None or style == "reckless":
        return 0
    return -1.5 if option.chance >= 0.75 else 6 * (1 - option.chance)


def facing_order(
    options: Sequence[Intent], group: GroupView, style: BotStyle, *, desperate: bool
) -> list[Intent]:
    """The ways to try, short of a fight, with a group that bars the way."""
    floor = 0.0 if desperate or style == "talker" else 0.6
    ranked = []
    for option in options:
        if option.chance is not None and option.chance < floor:
            continue
        order: float | None = None
        if option.verb == "sneak":
            order = 5 if style == "talker" else 0
        elif option.verb in ("talk", "approach"):
            # Hailing an enemy that has not seen the party throws away the first blow.
            wasteful = group.attitude == "hostile" and not group.aware and style != "talker"
            order = None if wasteful else 1
        elif option.verb == "do":
            manner = option.manner
            order = 2 if _MANNERS[style][manner] == 0 else 7 if desperate else None
            if group.fearsome and manner != "careful" and style != "reckless":
                order = None
            if order == 2 and "weighty" in option.tags:
                order = 6.5
            if "apt" in option.tags or "rash" in option.tags:
                order = -1 if "apt" in option.tags else 8 if desperate else None
        elif option.verb in ("feed", "pay"):
            order = 6 if style != "greedy" or desperate else None
        elif option.verb == "parley" or "solves" in option.tags:
            order = 4
        if order is not None:
            ranked.append((order, -(option.chance or 0.7), option))
    return [option for *_, option in sorted(ranked, key=lambda entry: entry[:2])]
