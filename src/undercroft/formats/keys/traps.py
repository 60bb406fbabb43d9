"""A `Trap:` line: "a tripwire at the stair head; serious fall"."""

import re
from typing import get_args

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature
from undercroft.adventure.vocabulary import Cause, Severity
from undercroft.content.shorthand import VERBS
from undercroft.formats.keys.context import typed
from undercroft.formats.keys.phrases import parted
from undercroft.formats.keys.shorthand import Shorthand
from undercroft.formats.keys.tries import test_in

_WHERE = re.compile(r"\b(?:at|in|on|under|over|across|behind|above|by) ((?:the|an?) [^,.;(]+)")
_SIGNS: dict[str, Cause] = {
    **{cause: cause for cause in get_args(Cause)},
    **dict.fromkeys(("pit", "trapdoor", "tripwire", "chute"), "fall"),
    **dict.fromkeys(("blades", "scythe", "spikes", "dart", "darts", "arrow", "spear"), "blade"),
    "flame": "fire",
    "flames": "fire",
    "poisoned": "poison",
    "flood": "drowning",
}
_BY_DICE: tuple[tuple[float, Severity], ...] = ((4.5, "light"), (8, "serious"), (14, "grave"))


def trap_of(shorthand: Shorthand, text: str, trap_id: str) -> Feature:
    """Until it is looked at, players see only where it is. There is always a safe way past."""
    description, *terms = parted(text, r";|\||,(?= (?:light|serious|grave|deadly|[0-9]*d[0-9]))")
    tests = [test for term in terms if (test := test_in(term.removeprefix("disarm").strip()))]
    others = [term for term in terms if term.partition(" ")[0] in VERBS or term.startswith("move")]
    harms = [term for term in terms if term not in others]
    sprung = shorthand.effects(" | ".join(others))
    if not sprung or any(_severity(term) for term in harms):
        sprung = (_harm(" ".join(harms), description), *sprung)
    seen = english.sentence(description)
    sprung = (fx.Say(text=seen), *sprung)
    ways = [
        Approach(
            label="Go round it carefully", manner="careful", success=(fx.PassTime(minutes=10),)
        )
    ]
    ways += (
        Approach(label="Disarm it", test=test, failure=sprung[1:], overcomes="always")
        for test in tests[:1]
    )
    where = _WHERE.search(description)
    name = english.the(where[1].strip()) if where else "the floor"
    return typed(
        Feature(
            id=trap_id, name=name, kind="trap", closer=seen, sprung=sprung, approaches=tuple(ways)
        )
    )


def _harm(terms: str, description: str) -> fx.Harm:
    words = english.bare_words(terms)
    signs = (_SIGNS[word] for word in (*words, *english.bare_words(description)) if word in _SIGNS)
    return fx.Harm(
        severity=_severity(terms) or _severity(description, dice_only=True) or "serious",
        cause=next(signs, "blow"),
        who="party" if {"party", "everyone", "all"}.intersection(words) else "actor",
        avoidable=bool({"avoidable", "save"}.intersection(words)),
    )


def _severity(text: str, *, dice_only: bool = False) -> Severity | None:
    """Dice are played as the severity that is nearest to them."""
    named: list[Severity] = [s for s in get_args(Severity) if s in english.bare_words(text)]
    if named and not dice_only:
        return named[0]
    if dice := re.search(r"\b([0-9]{0,2})d([0-9]{1,3})\b", text.lower()):
        mean = int(dice[1] or 1) * (int(dice[2]) + 1) / 2
        return next((severity for most, severity in _BY_DICE if mean <= most), "deadly")
    return None
