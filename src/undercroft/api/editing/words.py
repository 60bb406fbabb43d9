"""Setting a part's words. A part that is handed in only says which is meant, by type and id."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from undercroft.adventure import mentions
from undercroft.adventure.contents import Change, Creatures
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import id_of, replaced, signed, texts_of, within
from undercroft.adventure.places import Link
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Part, Worded
from undercroft.errors import OptionError

W = TypeVar("W", bound=Worded)

_DEEPEST = 4


class Detail(NamedTuple):
    """A part with no id of its own, such as an approach or an effect."""

    part: Part
    held_in: str
    """The field of its owner that holds it, however deep."""
    occasion: str
    """The field that holds it directly."""
    put: Callable[[Part], Part]
    """Gives its owner, with another in its place."""


def current(adventure: Adventure, part: W) -> W:
    """The part as the adventure has it now."""
    for found in within(adventure):
        if isinstance(found, type(part)) and id_of(found) == id_of(part):
            return found
    raise OptionError("That is no longer in the adventure.")


def put(adventure: Adventure, part: Worded) -> Adventure:
    return part if isinstance(part, Adventure) else replaced(adventure, part)


def set_values(adventure: Adventure, part: Worded, **values: object) -> Adventure:
    """Each is marked as the person's own."""
    return _settled(adventure, signed(current(adventure, part), **values), *values.values())


def set_text(adventure: Adventure, part: Worded, field: str, text: str) -> Adventure:
    """A name that only repeats another is changed at its source, so that every mention follows."""
    part, site = current(adventure, part), Site(adventure)
    for _ in range(_DEEPEST if text and field in ("name", "leader") else 0):
        slot = mentions.SLOT.fullmatch(mentions.pattern_of(part, getattr(part, field)))
        if field in part.written or not slot or slot[1] or slot[4] is not None:
            break
        kind, target = slot[2].lower(), slot[3]
        if kind == "cast" and target in adventure.story.names:
            return set_cast_name(adventure, target, text)
        if kind == "chief" and target in site.factions:
            part, field = site.factions[target], "leader"
        elif kind == "name" and (group := site.groups.get(target)):
            part, field = group, "leader" if group.leader else "name"
        elif kind == "name" and (named := site.items.get(target) or site.people.get(target)):
            part, field = named, "name"
    return set_values(adventure, part, **{field: text})


def set_cast_name(adventure: Adventure, role: str, name: str) -> Adventure:
    return set_values(adventure, adventure.story, names=adventure.story.names | {role: name})


def set_hint(adventure: Adventure, link: Link, area: str, text: str) -> Adventure:
    """What is sensed from `area`. The other side goes on following the room that it tells of."""
    link = current(adventure, link)
    hints = (text, link.hints[1]) if area == link.a else (link.hints[0], text)
    return _settled(adventure, signed(link, hints=hints), text)


def set_detail(adventure: Adventure, owner: Worded, which: str, **values: object) -> Adventure:
    """`which` is one of `details(owner)`."""
    detail = details(current(adventure, owner))[which]
    changed = detail.put(detail.part.model_copy(update=values))
    assert isinstance(changed, Worded)
    marked = signed(changed, **{detail.held_in: getattr(changed, detail.held_in)})
    return _settled(adventure, marked, *values.values())


def details(owner: Worded) -> dict[str, Detail]:
    """Each by its type and its number among those of that type: "say-2"."""
    counts, found = Counter[str](), {}
    for detail in _details(owner):
        counts[kind := type(detail.part).__name__.lower()] += 1
        found[f"{kind}-{counts[kind]}"] = detail
    return found


def _details(part: Part) -> Iterator[Detail]:
    for name, held in part:
        for place, inner in enumerate(held if type(held) is tuple else ()):
            if not _is_detail(inner):
                break
            swap = partial(_swapped, part, name, place)
            yield Detail(inner, name, name, swap)
            for deep in _details(inner):
                yield Detail(deep.part, name, deep.occasion, partial(_through, swap, deep.put))


def _is_detail(inner: object) -> bool:
    """A `Change` is known by its flag, which other areas' changes share."""
    unnamed = isinstance(inner, Part) and not isinstance(inner, Worded | Creatures)
    return unnamed or isinstance(inner, Change)


def _swapped(part: Part, name: str, place: int, new: Part) -> Part:
    held = getattr(part, name)
    if isinstance(new, Worded):
        new = signed(new, **{key: now for key, now in new if now != getattr(held[place], key)})
    return part.model_copy(update={name: (*held[:place], new, *held[place + 1 :])})


def _through(outer: Callable[[Part], Part], inner: Callable[[Part], Part], new: Part) -> Part:
    return outer(inner(new))


def _settled(adventure: Adventure, part: Worded, *typed: object) -> Adventure:
    """What was typed has no pattern, even if it is word for word what the generator had."""
    texts = texts_of(part)
    kept = tuple(pair for pair in part.mentions if pair[0] in texts and pair[0] not in typed)
    return mentions.reworded(put(adventure, part.model_copy(update={"mentions": kept})))
