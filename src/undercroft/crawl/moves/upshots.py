"""What comes of a deed that needs no test."""

import re
from itertools import pairwise

from undercroft.crawl import events
from undercroft.crawl.moves.ideas import WITS, Deed
from undercroft.crawl.moves.trying import Try

_UPSHOTS: dict[Deed, events.Upshot] = {
    "move": "shifted", "open": "loosened", "clean": "cleaned", "erase": "erased", "poke": "inert",
    "cross": "crossed", "pelt": "sounded", "knock": "sounded", "break": "mess", "douse": "wetted",
    "fill": "filled", "cover": "covered", "put": "placed", "give": "placed", "write": "written",
    "mend": "mended", "help": "tended", "bribe": "placed",
    "tie": "fastened", "jam": "fastened", "wedge": "fastened",
    "snare": "fastened", "trip": "fastened", "light": "lit", "dig": "dug", "rest": "rested",
    "warm": "warmed", "understand": "studied", "peek": "studied", "copy": "copied", "wear": "worn",
    "taste": "eaten", "touch": "felt", "sniff": "smelt", "use": "worked", "show": "unsuited",
    "distract": "unsuited", "frighten": "unsuited",
}  # fmt: skip
_BY_MATERIAL: dict[Deed, dict[str, events.Upshot]] = {
    "touch": {
        "alive": "alive", "corpse": "corpse", "fire": "fire", "water": "water", "metal": "metal",
        "stone": "stone", "wood": "wood", "cloth": "cloth",
    },
    "taste": {
        "drink": "sipped", "food": "eaten", "water": "drunk", "vessel": "drunk",
        "stone": "inedible", "metal": "inedible", "wood": "inedible", "cloth": "inedible",
        "change": "inedible",
    },
    "break": {"food": "eaten"},
    "douse": {"fire": "quenched"},
    "cover": {"fire": "quenched"},
    "pelt": {"gap": "inert", "water": "inert", "cloth": "inert"},
}  # fmt: skip
_BY_VERB: dict[events.Upshot, str] = {
    "severed": "cut trim slice saw snip chop sever",
    "oiled": "oil grease",
    "plugged": "stuff plug block",
    "strewn": "scatter sprinkle strew spread",
    "soaked": "soak wet dip",
    "felt": "stick reach",
    "stowed": "hide conceal stash",
    "carried": "carry wheel",
    "toppled": "topple overturn upend",
    "raised": "peel unwrap uncover",
    "tended": "tuck",
    "spoken": "say promise swear",
}
"""The player's own word may be more exact than the deed."""
_WITH_THE_LIVING: dict[Deed, events.Upshot] = {
    "knock": "alive", "poke": "alive", "move": "carried", "open": "tended", "tie": "bound",
}  # fmt: skip
_BY_SHAPE: tuple[tuple[str, str, events.Upshot], ...] = (
    ("douse", r"\|.*\|.*fire", "quenched"),
    ("douse", r"\b(?:water|wine|ale)\b.*\|.*\|", "wetted"),
    ("move put pelt", r"\b(?:into|down) the (?:\w+ )?(?:pit|shaft|well|chasm|hole) \|", "dumped"),
    ("move", r"\band (?:see|look|peek)\b", "bared"),
    ("move", r"\b(?:pull|drag|haul) (?:him|her)\b", "carried"),
    ("put", r"\bback\b", "restored"),
    ("tie jam fill cover", r"\b(?:in|a?round|over) the bell\b", "muffled"),
    ("break", r"\|.*(?:lantern|lamp) \|", "darkened"),
    ("light", r"^(?:re)?light .*\|.*(?:candle|lamp|lantern|taper)s? \|", "alight"),
    ("pelt", r"\b(?:rope|cord|line|cloak|sheet)\b.*\|.*\|", "placed"),
)
"""Deeds, and a pattern for "the player's words | the thing's name | what it is made of"."""


def upshot(attempt: Try) -> events.Upshot:
    deed, looks = attempt.idea.deed, attempt.thing.looks
    if deed == "use" and attempt.idea.means != WITS:
        return "unsuited"
    verb, *rest = attempt.idea.said.lower().split() or [""]
    if "alive" in looks and deed in _WITH_THE_LIVING:
        return _WITH_THE_LIVING[deed]
    if verb in ("push", "tip", "knock", "kick", "shove") and rest[-1:] == ["over"]:
        return "toppled"
    told = f"{attempt.idea.said.lower()} | {attempt.thing.target.name} | {' '.join(sorted(looks))}"
    for deeds, shape, shaped in _BY_SHAPE:
        if deed in deeds.split() and re.search(shape, told):
            return shaped
    done = {verb, *(word for before, word in pairwise(rest) if before == "and")}
    exact = next((told for told, verbs in _BY_VERB.items() if done & {*verbs.split()}), None)
    if exact and deed not in ("taste", "give"):
        return exact
    particular = (told for kind, told in _BY_MATERIAL.get(deed, {}).items() if kind in looks)
    return next(particular, _UPSHOTS.get(deed, "called"))
