"""A `Trap:` line: "a tripwire at the stair head; serious fall"."""

import re
from typing import get_args

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature
from undercroft.adventure.vocabulary import Cause, Severity
from undercroft.content.shorthand import VERBS
from undercroft.formats.keys.context import KeyContext, typed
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
_USUAL_MEANS: dict[Severity, float] = {"light": 3, "serious": 6.5, "grave": 11, "deadly": 18}
"""For a game whose harm is not in such dice."""


def trap_of(shorthand: Shorthand, text: str, trap_id: str) -> Feature:
    """Until it is looked at, players see only where it is. There is always a safe way past."""
    description, *terms = parted(text, r";|\||,(?= (?:light|serious|grave|deadly|[0-9]*d[0-9]))")
    tests = [test for term in terms if (test := test_in(term.removeprefix("disarm").strip()))]
    others = [term for term in terms if term.partition(" ")[0] in VERBS or term.startswith("move")]
    harms = [term for term in terms if term not in others]
    sprung = shorthand.effects(" | ".join(others))
    if not sprung or any(_named(term) or _mean(term) for term in harms):
        sprung = (_harm(shorthand.context, " ".join(harms), description), *sprung)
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
    name = _place(description)
    return typed(
        Feature(
            id=trap_id, name=name, kind="trap", closer=seen, sprung=sprung, approaches=tuple(ways)
        )
    )


def _place(description: str) -> str:
    """Where it is said to be, or else what does the harm, unless that would give it away."""
    if where := _WHERE.search(description):
        return english.the(where[1].strip())
    subject = re.match(r"the (\w+) \w+s\b", description.lower())
    return f"the {subject[1]}" if subject and subject[1] not in (*_SIGNS, "trap") else "the floor"


def _harm(context: KeyContext, terms: str, description: str) -> fx.Harm:
    words = english.bare_words(terms)
    signs = (_SIGNS[word] for word in (*words, *english.bare_words(description)) if word in _SIGNS)
    harm = fx.Harm(
        severity=_named(terms) or "serious",
        cause=next(signs, "blow"),
        who="party" if {"party", "everyone", "all"}.intersection(words) else "actor",
        avoidable=bool({"avoidable", "save"}.intersection(words)),
    )
    if _named(terms) or not (mean := _mean(terms) or _mean(description)):
        return harm

    def distance(other: fx.Harm) -> float:
        """Dice are played as the severity that is nearest to them in this game, at this level."""
        figure = context.rules.reference.harm(other, context.brief.level)
        return abs(mean - (_mean(figure) or _USUAL_MEANS[other.severity]))

    return min((harm.model_copy(update={"severity": s}) for s in _USUAL_MEANS), key=distance)


def _named(text: str) -> Severity | None:
    return next((s for s in _USUAL_MEANS if s in english.bare_words(text)), None)


def _mean(text: str) -> float:
    dice = re.search(r"\b([0-9]{0,2})d([0-9]{1,3})\b", text.lower())
    return int(dice[1] or 1) * (int(dice[2]) + 1) / 2 if dice else 0
