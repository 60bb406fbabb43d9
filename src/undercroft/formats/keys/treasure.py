"""A `Treasure:` line: "40 shillings, a brass spyglass (25 shillings), the cell key"."""

import re
from typing import NamedTuple

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Item
from undercroft.engine.streams import Stream
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.phrases import FIGURE, amount, bracketed, parted, telling_words
from undercroft.formats.keys.remarks import UnplayableError

_COINS = {
    "platinum": "pp|platinum",
    "gold": "gp|gold|ducats?|florins?|sovereigns?|crowns",
    "electrum": "ep|electrum",
    "silver": "sp|silver",
    "copper": "cp|coppers?",
    "pound": "pounds?(?! of)",
    "shilling": "shillings?|sh|s",
    "penny": "pence|penny|pennies",
    "coin": "coins?",
}
SUM = re.compile(
    rf"(?<![\w.])({FIGURE}) ?(?:{'|'.join(f'(?P<{c}>{p})' for c, p in _COINS.items())})"
    r"(?: pieces?| coins?)?\b",
    re.IGNORECASE,
)
_PLACE = re.compile(r"(?:^| )(?:hidden )?(?:in|inside|under|beneath|behind|on) ((?:an?|the) .+)$")
_SUPPLY = re.compile(r"([0-9]{1,2}) (torches|rations)", re.IGNORECASE)
_LARGEST = 10_000_000


class Haul(NamedTuple):
    gain: fx.Gain
    place: str
    """What it lies in, if that is said."""
    hidden: bool


def haul_in(context: KeyContext, text: str, room: str) -> Haul:
    stream = context.stream(room, "treasure", text)
    items: list[str] = []
    supplies: dict[str, int] = {}
    coins, place, hidden = 0.0, "", False
    for part in parted(text, r"[,;:]| and (?=an? |the |[0-9])| \+ "):
        name, inside = bracketed(part.removeprefix("and "))
        hidden |= bool(re.search(r"\bhidden\b", part, re.IGNORECASE))
        if found := _PLACE.search(name[:1].lower() + name[1:]) or _PLACE.search(inside):
            place = found[1].partition(",")[0]
            name = name if found.string == inside else name[: found.start()]
        name, _, worth = f" {name}".partition(" worth ")
        name = name.strip()
        if not name or name.lower() == "hidden":
            if worth and items:
                value = round(_worth(context, worth, stream))
                context.items[items[-1]] = context.items[items[-1]].model_copy(
                    update={"value": value}
                )
        elif supply := _SUPPLY.fullmatch(name):
            supplies[supply[2].lower()] = int(supply[1])
        elif _is_money(name):
            coins += _worth(context, name, stream)
        else:
            items.append(_item(context, name, f"{worth} {inside}".strip(), room, stream).id)
    if coins > _LARGEST:
        raise UnplayableError(f"that is too much to play. Keep a sum under {_LARGEST:,}.")
    whole = max(1, round(coins)) if coins else 0
    return Haul(fx.Gain(items=tuple(items), coins=whole, **supplies), place, hidden)


def told(context: KeyContext, gain: fx.Gain) -> str:
    parts = [context.rules.reference.money(gain.coins)] * bool(gain.coins)
    parts += (context.items[item].name for item in gain.items)
    parts += (f"{n} {name}" for name in ("torches", "rations") if (n := getattr(gain, name)))
    return english.listed(parts)


def _is_money(name: str) -> bool:
    """As "a purse of 40 gp" and "40 gp each" are, and "2 silver rings" is not."""
    rest = SUM.sub("", name)
    held = re.fullmatch(r"(.* (of|with|holding|containing))? *(each|total|in .*)?", rest)
    return rest != name and bool(held)


def _worth(context: KeyContext, text: str, stream: Stream) -> float:
    coinage = context.rules.reference.coinage()
    return sum(
        amount(found[1], stream) * coinage.get(found.lastgroup or "", 1)
        for found in SUM.finditer(text)
    )


def _item(context: KeyContext, name: str, about: str, room: str, stream: Stream) -> Item:
    several = re.match(r"[0-9]{1,3}(?= )", name)
    each = int(several[0]) if several and re.search(r"\beach\b", about) else 1
    value = min(_LARGEST, round(_worth(context, about, stream) * each))
    if name.split()[0] in ("A", "An", "The", "Some"):
        name = name[0].lower() + name[1:]
    item = Item(id=f"{room}-item-{len(context.items) + 1}", name=name, value=value)
    if about and not value:
        item = item.model_copy(update={"text": about})
    if "key" in telling_words(name) and not value:
        item = item.model_copy(update={"kind": "key"})
    item = typed(item)
    if gear := _gear(context, name):
        own = {field: getattr(item, field) for field in ("id", "name", "written")}
        item = gear.model_copy(update=own | ({"value": value} if value else {}))
    context.items[item.id] = item
    return item


def _gear(context: KeyContext, name: str) -> Item | None:
    """What the rule set has of that name. "A fine dagger" is a dagger, and its sheath is not."""
    words, head = telling_words(name), english.bare_words(name.partition(" of ")[0])[-1:]
    gear = context.rules.stocking.gear(name)
    apt = [usual for usual in gear if set(head) <= telling_words(usual) <= words and head]
    return gear[max(apt, key=len)] if apt else None
