"""Which options are laid out, and which are folded away. It goes by what players can see."""

from collections.abc import Sequence

from undercroft.crawl.moves.travelling import WALKING
from undercroft.crawl.view import View
from undercroft.engine.choices import Intent

MOST_SHOWN = 8

_PRESSING = (
    "leave",
    "return",
    "visit",
    "beyond",
    "recruit",
    "regroup",
    "switch",
    "loot",
    "carry",
    "bury",
    "conclude",
    "await",
    "lie-low",
)
_PROVOKING = ("attack", "steal")
_SELDOM_IN_TOWN = ("withdraw", "dismiss", "retire", "change-career", "hand-over", "gear")
_WIDTH = {"travel": 2}
"""A page gives it two buttons."""


def folded(options: Sequence[Intent], view: View) -> set[str]:
    """The ids of those moves that wait behind "more"."""
    if view.phase == "gathering":
        return {option.id for option in options if option.verb == "house"}
    if view.fighting:
        return {
            option.id for option in options if option.default is not None or "futile" in option.tags
        }
    ranked = [(rank, o) for o in options if (rank := _rank(o, view, options)) is not None]
    away, room = {option.id for option in options}, MOST_SHOWN
    for _, option in sorted(ranked, key=lambda entry: entry[0]):
        if (width := _WIDTH.get(option.verb, 1)) <= room:
            away.remove(option.id)
            room -= width
    return away


def _rank(option: Intent, view: View, options: Sequence[Intent]) -> int | None:
    """The lowest are shown first, and None never is."""
    verb, tags, aimed_at = option.verb, option.tags, option.target and option.target.kind
    if "aside" in tags or "hunch" in tags or "futile" in tags:
        return None
    if verb in _PRESSING or (verb in ("light", "brand") and view.light == "dark"):
        return 0
    if view.phase == "town":
        return None if verb in _SELDOM_IN_TOWN else 3 if verb in ("shop", "hire") else 2
    if verb in WALKING:
        roundabout = "known" in tags and verb != "back"
        return 4 if roundabout and any(other.verb == "travel" for other in options) else 0
    if verb in _PROVOKING:
        return 0 if view.facing else 5
    if verb == "listen":
        return 6
    if aimed_at in ("feature", "group", "exit") or verb == "search-area":
        return 2 if "solves" in tags and aimed_at == "exit" else 1
    if verb in ("town", "travel"):
        return 3
    if aimed_at == "hero" or verb == "rest":
        return 3 if _hard_pressed(view) else None
    return 5 if verb == "try" and (view.facing or view.barring) else None


def _hard_pressed(view: View) -> bool:
    """Someone has lost a third of their health."""
    meters = (view.sheet(hero).meters[0] for hero in view.present)
    return any(3 * meter.value <= 2 * meter.maximum for meter in meters)
