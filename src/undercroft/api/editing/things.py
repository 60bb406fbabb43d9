"""Treasure, doors and features."""

from itertools import count

from undercroft.adventure import mentions
from undercroft.adventure.contents import Feature, Group, Item
from undercroft.adventure.effects import Gain
from undercroft.adventure.hints import with_hints
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import replaced, signed
from undercroft.adventure.places import Area, Link, LinkKind
from undercroft.adventure.removing import wanted, without
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Worded
from undercroft.api.editing.words import current, details, set_detail

_NO_DOOR = ("opening", "portcullis", "secret")


def set_coins(adventure: Adventure, owner: Worded, gain: str, coins: int) -> Adventure:
    """A sum that a person sets is no longer a share of the floor's hoard, to be dealt afresh."""
    return set_detail(adventure, owner, gain, coins=coins, share=0)


def take_out(adventure: Adventure, owner: Worded, gain: str, item: str) -> Adventure:
    held = details(current(adventure, owner))[gain].part
    assert isinstance(held, Gain)
    return set_detail(adventure, owner, gain, items=tuple(i for i in held.items if i != item))


def add_treasure(
    adventure: Adventure, area: Area, holder: str, coins: int, item: str = "", value: int = 0
) -> Adventure:
    area = current(adventure, area)
    new = Item(id=fresh_id(adventure, "item"), name=item, value=value, written=("name", "value"))
    items = (new,) if item else ()
    free = (cell for cell in area.cells if all(cell != other.cell for other in area.features))
    feature_id = fresh_id(adventure, "treasure")
    feature = Feature(
        id=feature_id,
        name=holder,
        kind="container",
        seen=f"You notice {{name:{feature_id}}}.",
        glyph="chest",
        cell=next(free, None),
        on_search=(Gain(coins=coins, items=tuple(one.id for one in items)),),
        written=("name", "on_search"),
    )
    feature = feature.model_copy(update={"mentions": ((feature.seen, feature.seen),)})
    changed = replaced(adventure, area.model_copy(update={"features": (*area.features, feature)}))
    return mentions.reworded(changed.model_copy(update={"items": (*changed.items, *items)}))


def set_door(adventure: Adventure, link: Link, kind: LinkKind) -> Adventure:
    link = current(adventure, link)
    follows: dict[str, object] = {} if kind in ("locked", "sealed") else {"keys": ()}
    if kind in _NO_DOOR or link.kind in _NO_DOOR:  # "an oak door" no longer describes it
        follows |= {"style": "plain"} | ({} if "name" in link.written else {"name": ""})
    changed = replaced(adventure, signed(link.model_copy(update=follows), kind=kind))
    return mentions.reworded(with_hints(changed))


def remove(adventure: Adventure, thing: Feature | Group) -> Adventure:
    """With whatever would have acted on it, and the generator's clues that tell only of it."""
    left = mentions.reworded(without(adventure, [thing.id]))
    told = {clue.id for clue in adventure.clues if clue.about == thing.id and not clue.written}
    told |= {clue.id for clue in left.clues if not (clue.text or clue.written)}
    return mentions.reworded(without(left, told - wanted([left]))) if told else left


def fresh_id(adventure: Adventure, kind: str) -> str:
    site = Site(adventure)
    taken = {*site.groups, *site.features, *site.items}
    return next(new for number in count() if (new := f"added-{kind}-{number}") not in taken)
