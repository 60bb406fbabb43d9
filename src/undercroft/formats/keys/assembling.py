"""Puts all that was read into an adventure, with each block tied to what it stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from undercroft import english, limits
from undercroft.adventure import mentions, prose
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.manuscript import Block, Manuscript
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import signed
from undercroft.adventure.places import Area, Floor
from undercroft.adventure.site import Site
from undercroft.adventure.standing import Digests
from undercroft.adventure.story import Story
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.dividing import Division, Room
from undercroft.formats.keys.floors import Floors
from undercroft.formats.keys.phrases import telling_words
from undercroft.formats.keys.remarks import in_order
from undercroft.formats.keys.rooms import Contents


def assembled(
    context: KeyContext,
    division: Division,
    contents: Mapping[str, Contents],
    floors: Floors,
    wanderers: Sequence[tuple[Room | None, Group]],
    manuscript: Manuscript,
    fields: Mapping[str, Any],
) -> Adventure:
    keyed = [_area(context, floors, room, contents[room.id]) for room in division.rooms]
    before, background = _tied(context, division.before, ".background")
    after = _tied(context, division.after)[0]
    made = [_floor(context, floors, floor, wanderers) for floor in floors.floors]
    remarks = in_order(context.remarks)
    faults = tuple(str(r)[: limits.TEXT_LENGTH] for r in remarks if r.kind == "fault")
    adventure = Adventure(
        **fields,
        story=typed(Story(**context.story, background=background)),
        entrance=floors.entrance,
        goal=next(area.id for area in keyed if any(f.kind == "goal" for f in area.features)),
        floors=tuple(made),
        areas=(*keyed, *(area for area in floors.areas.values() if area.id not in context.rooms)),
        links=tuple(floors.links.values()),
        items=tuple(context.items.values()),
        clues=tuple(context.clues.values()),
        warnings=faults,
    )
    adventure = mentions.reworded(adventure)
    site = Site(adventure)

    def sealed(blocks: Iterable[Block], area: Area | None = None) -> tuple[Block, ...]:
        digests = Digests(site, area)
        return tuple(
            b.model_copy(update={"digests": digests.of(b)}) if b.stands_for else b for b in blocks
        )

    kept = {"before": sealed(before), "after": sealed(after), "faults": faults}
    changes = {
        "areas": tuple(
            a.model_copy(update={"blocks": sealed(a.blocks, a)}) for a in adventure.areas
        ),
        "floors": tuple(
            f.model_copy(update={"blocks": sealed(f.blocks)}) for f in adventure.floors
        ),
        "manuscript": manuscript.model_copy(update=kept),
    }
    return adventure.model_copy(update=changes)


def _tied(context: KeyContext, blocks: Sequence[Block], field: str = "") -> tuple[list[Block], str]:
    """Those that are only printed go into `field` too, as far as they fit, to be edited there."""
    tied, held, room = [], [], limits.TEXT_LENGTH if field else -1
    spoken_of = {r.line for r in context.remarks if r.kind in ("played", "fault")} if blocks else ()
    for block in blocks:
        if not (ties := context.ties.get(id(block))):
            if block.line not in spoken_of:
                context.say(block, "printed", "only printed.")
            if (room := room - len(prose.markdown_of([block])) - 2) >= 0:
                held.append(block)
                ties = {"stands_for": (field,)}
        tied.append(block.model_copy(update=ties))
    return tied, prose.markdown_of(held)


def _area(context: KeyContext, floors: Floors, room: Room, contents: Contents) -> Area:
    area, told = floors.areas[room.id], "\n\n".join(contents.read_aloud)
    blocks, notes = _tied(context, room.blocks, ".notes")
    groups = tuple(_introduced(group, told) for group in context.groups(room.id))
    name = room.name or area.name
    context.say(Block(line=room.line), "played", f"room {room.id}{f', {name}' * bool(name)}.")
    values: dict[str, Any] = {
        "name": name,
        "read_aloud": told,
        "notes": notes,
        "lit": contents.lit,
        "features": (*_placed(floors, room, context.features(room.id)), *area.features),
        "groups": groups,
    }
    kinds = ["combat" if group.attitude == "hostile" else "roleplay" for group in groups]
    kinds += ("skill" for feature in values["features"] if feature.kind in ("trap", "obstacle"))
    sentences = re.split(r"(?<=[.!?])\s+", told) if groups else []
    changes = {
        "blocks": (*blocks, *_tied(context, room.trailer)[0]),
        "encounters": tuple(dict.fromkeys(kinds)),
        "afterwards": " ".join(s for s in sentences if not any(_names(s, g) for g in groups)),
    }
    return signed(area.model_copy(update=changes), **{k: v for k, v in values.items() if v})


def _placed(floors: Floors, room: Room, features: Sequence[Feature]) -> Iterator[Feature]:
    space = len(floors.areas[room.id].cells) // 3
    for feature in features:
        if (feature.glyph or feature.kind == "trap") and (space := space - 1) >= 0:
            feature = feature.model_copy(update={"cell": floors.clear_cell(room.id)})
        yield feature


def _names(text: str, group: Group) -> bool:
    first = group.members[0]
    nouns = [
        word for noun in (first.singular, first.plural) for word in english.bare_words(noun)[-1:]
    ]
    return not telling_words(text).isdisjoint({*nouns, *telling_words(group.leader)})


def _introduced(group: Group, read_aloud: str) -> Group:
    """Players are told of creatures that the author's words leave out."""
    if _names(read_aloud, group):
        return group
    seen = f"{{Group:{group.id}}} {{group:{group.id}|is/are}} {'asleep ' * group.asleep}here."
    return group.model_copy(update={"seen": seen, "mentions": ((seen, seen),)})


def _floor(
    context: KeyContext,
    floors: Floors,
    floor: Floor,
    wanderers: Sequence[tuple[Room | None, Group]],
) -> Floor:
    """Wanderers that are listed for no one floor keep to the first."""
    rooms = [room for room in context.rooms.values() if floors.areas[room.id].floor == floor.number]
    named = [room for room in rooms if room.floor_name]
    blocks = [block for room in named[:1] for block in room.lead]
    for room in named[1:]:
        blocks += (
            Block(kind="heading", markdown=room.floor_name, depth=2, line=room.line),
            *room.lead,
        )
    own = [g for room, g in wanderers if (room in rooms if room else floor is floors.floors[0])]
    changes = {
        "level": context.brief.level,
        "price": context.rules.reference.money(context.rules.stocking.price(context.brief)),
        "blocks": tuple(_tied(context, blocks)[0]),
        "wanderers": tuple(_introduced(group, "") for group in own),
    }
    floor = floor.model_copy(update=changes)
    return signed(floor, name=named[0].floor_name) if named else floor
