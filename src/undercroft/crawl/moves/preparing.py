"""Deeds that settle nothing by themselves, but make the room's own test easier."""

import re

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.vocabulary import Band, Skill
from undercroft.crawl import clock, events, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, features, ideas
from undercroft.crawl.moves.ideas import SETTING, WITS, Deed
from undercroft.crawl.moves.trying import Try

SKILLS: dict[Deed, Skill] = {
    **dict.fromkeys(("move", "break", "open", "dig", "take"), "lifting"),
    **dict.fromkeys(("cross", "climb"), "climbing"),
    **dict.fromkeys(("pelt", "douse"), "throwing"),
    **dict.fromkeys(("call", "persuade", "deceive", "distract", "frighten"), "persuasion"),
    **dict.fromkeys(("jam", "wedge", "tie", "mend", "cover", "fill", "put", "use"), "crafting"),
}
"""What cannot get the party past a thing may still make the next try easier."""
_TAMPERING = ("jam", "wedge", "tie", "cover", "break", "douse")
_PURPOSE = re.compile(
    r"\b(?:so|open|as an?|for an?|across|to (?:make|keep|stop|help|hold|block|draw|get|reach|cross"
    r"|bridge|hide|muffle|catch|weigh|lever|open|break|jam|lure|distract|shield|protect))\b"
)
_SPEECH = ("call", "persuade", "deceive", "distract", "frighten")


def make_ready(attempt: Try, feature: Feature | Group) -> None:
    delve = attempt.delve
    band: Band = "moderate" if attempt.idea.means == WITS else "easy"
    if (passed := attempt.passes(SKILLS[attempt.idea.deed], band)) is None:
        return
    if passed:
        delve.world.edges.add(feature.id)
        attempt.tell("prepared", of=feature.name)
    clock.spend(delve, features.search_minutes(delve))


def _tested(delve: Delve) -> list[Feature]:
    """Those in sight that have a test on offer."""
    return [
        feature
        for target, feature in surroundings.known_features(delve)
        if any("test" in move.tags for move in approaches.moves(delve, target, feature))
    ]


def tampered_with(attempt: Try, part: Feature) -> Feature | None:
    """To wedge the hammer that hangs over the jar is to do something about the jar."""
    delve, word = attempt.delve, attempt.idea.on
    if attempt.idea.deed not in _TAMPERING or not part.id.startswith(SETTING):
        return None
    for feature in _tested(delve):
        offered = approaches.moves(delve, attempt.thing.target, feature)
        texts = [feature.seen, feature.closer * (feature.id in delve.world.examined)]
        told = " ".join((*texts, *(str(move.about[0]) for move in offered)))
        if word not in ideas.words_in("") and ideas.has_word(told, word):
            return feature
    return None


def served(attempt: Try) -> Feature | Group | None:
    """What a deed with a stated purpose is a help against: "lay it on the mud as a duckboard"."""
    idea, alive = attempt.idea, "alive" in attempt.thing.looks
    if idea.deed not in SKILLS or idea.deed == "take" or (alive and idea.deed not in _SPEECH):
        return None
    purposeful = idea.deed == "distract" or _PURPOSE.search(idea.said)
    at_hand = _at_hand(attempt.delve) if purposeful else None
    spent = idea.means in (ideas.COINS, "food") or idea.on.startswith(ideas.ITEM)
    return None if spent or not at_hand or at_hand.id in attempt.delve.world.edges else at_hand


def _at_hand(delve: Delve) -> Feature | Group | None:
    barring = (f for f in surroundings.features(delve) if surroundings.bars(delve, f))
    return surroundings.facing(delve) or next(iter((*barring, *_tested(delve))), None)


def kit_out(delve: Delve) -> None:
    """Muffled boots or a rope round the waist help with whatever is at hand, once."""
    at_hand = _at_hand(delve)
    if at_hand and (memo := f"try/{at_hand.id}/prepare") not in delve.world.attempted:
        delve.world.attempted.add(memo)
        delve.world.edges.add(at_hand.id)
        delve.table.tell(events.Improvised(at_hand.name, "", "prepare", "braced"))
    else:
        delve.table.tell(events.Handled("readied", ""))
    clock.spend(delve, features.search_minutes(delve))
