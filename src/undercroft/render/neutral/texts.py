"""Takes a game's terms out of an adventure's own texts: its sums, its gear and its played lines."""

import re
from collections.abc import Mapping
from typing import Any

from undercroft import english
from undercroft.adventure.contents import Item
from undercroft.adventure.manuscript import Block
from undercroft.adventure.mentions import reworded
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, retold, within
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Worded
from undercroft.content.stat_blocks import spans_in
from undercroft.render.neutral.reference import NeutralReference

_DICE = r"\b[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?"
_FIGURES = re.compile(rf"{_DICE}\b|\b[0-9]+D\b|\b(?:AC|HD|HP|DC|XP|THAC0|hp)\b|(?<!\w)\+[0-9]")
_COINS = {"pp": "platinum", "gp": "gold", "ep": "electrum", "sp": "silver", "cp": "copper"}
_SUM = re.compile(rf"(?<=[0-9]) ?({'|'.join(_COINS)})\b", re.IGNORECASE)
_OWN_FIGURE = (
    r"(?:hit dice|hit bonus|might|agility|understanding|attack|damage(?: dice| bonus)?|blows|bonus"
    r"|body(?: points)?|physique|acumen|mettle|dodge|armour|move(?:ment)?|hp|ml|morale|xp)"
)
_IN_A_MONSTERS_LINE = (
    (rf"(?i)\b{_OWN_FIGURE}[ :=]+[-+]?[0-9][-+0-9d]*", "\0"),
    (r"[,;]? *\0(?:[,;]? *\0)*", "\0"),
    (r" ?[(\[]\0[,;.]? *[)\]]", ""),
    (r"(?<=[(\[])\0[,;]? *", ""),
    (r"(?::| [-–—])?\0", ""),
    (rf"\({_DICE}\)", ""),
    (rf"{_DICE}(?: ?[x×](?= ))?", "some"),
)
_IN_ANY_PLAYED_LINE = (
    (rf"(?i)[,;]? ?\(?{_DICE} (?:points of )?(?:(\w+) )?(?:damage|dmg|hp)\)?", r", \1 harm"),
    (rf"[,;] {_DICE}(?=[,;.]|$)", ""),
    (r",  harm", ", harm"),
    (rf"{_DICE}(?: ?[x×*] ?[0-9,]+)?(?= )", "some"),
    (r"(?<=[a-z]) \+[0-9]\b", " (enchanted)"),
    (r"(?<!\w)\+[0-9] (?=[a-z])", "magic "),
)


def reworded_for(adventure: Adventure, neutral: NeutralReference) -> Adventure:
    swaps = dict(neutral.game.plain_words.phrases)
    items = tuple(_renamed(item, neutral) for item in adventure.items)
    swaps |= {old.name: new.name for old, new in zip(adventure.items, items, strict=True)}
    for floor in adventure.floors * (not adventure.manuscript):
        for sum_ in filter(None, (floor.price, floor.fee)):
            if figures := re.sub(r"\D", "", sum_):
                swaps[sum_] = neutral.money(int(figures))
    # How bots fared under one game's rules tells nothing of another's.
    adventure = reworded(adventure.model_copy(update={"items": items, "playtest": None}))
    adventure = _swapped(adventure, {old: new for old, new in swaps.items() if old != new})
    site = Site(adventure)
    return remade(adventure, lambda part: _played(part, site) if type(part) is Block else part)


def _renamed(item: Item, neutral: NeutralReference) -> Item:
    if item.kind != "gear" or not item.numbers or "name" in item.written:
        return item
    own, bracket, _ = item.name.partition(" (")
    name = own if bracket else neutral.game.plain_gear(item)[0]
    return item.model_copy(update={"name": name})


def _swapped(adventure: Adventure, swaps: Mapping[str, str]) -> Adventure:
    if not swaps:
        return adventure
    olds = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w,])(?:{olds})(?!\w| coins?\b)")

    def swap(part: Any) -> Any:
        if not isinstance(part, Worded) or type(part) is Item:
            return part
        return retold(part, lambda t: pattern.sub(lambda m: swaps[m[0]], t), sparing=part.written)

    changed: Adventure = swap(remade(adventure, swap))
    return changed


def _played(block: Block, site: Site) -> Block:
    """The key words afresh what such a line's figures come to, just below it."""
    text = _SUM.sub(lambda coin: f" {_COINS[coin[1].lower()]} coins", block.markdown)
    if any(name in site.groups for name in block.stands_for) and block.approach is None:
        for start, end in reversed(list(spans_in(text))):
            text = f"{text[:start]}\0{text[end:]}"
        for old, new in _IN_A_MONSTERS_LINE:
            text = re.sub(old, new, text)
    if any(name in site.groups or name in site.features for name in block.stands_for):
        for old, new in _IN_ANY_PLAYED_LINE:
            text = re.sub(old, new, text)
    return block.model_copy(update={"markdown": text})


def figures_left(adventure: Adventure) -> str:
    """A warning, if an author's own prose still has some. Only the author can reword that."""
    lines = sorted(
        {b.line for b in within(adventure) if type(b) is Block and _FIGURES.search(b.markdown)}
    )
    if not lines:
        return ""
    where = english.listed([*map(str, lines[:8]), *["others"] * (len(lines) > 8)])
    return (
        "The key’s own prose is printed as it was written, and has a game’s dice or figures at "
        f"line{'s' * (len(lines) > 1)} {where}."
    )
