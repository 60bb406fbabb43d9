"""Changes one thing in an adventure and keeps the rest: a room, or the rules it is stocked for."""

from collections.abc import Sequence
from typing import Any

import msgspec

from undercroft import english
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area
from undercroft.adventure.proof import prove
from undercroft.content.theme_content import content_for
from undercroft.crawl.codec import from_plain, to_plain
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.crawl.protocol.stocking import OWN_PREFIX
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError, UndercroftError
from undercroft.generator.assembly.building import build, finished, place_scenes
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.homebrew.additions import homebrew_of, packs_of
from undercroft.generator.options import vet
from undercroft.generator.planning import hiding, room_scenes, tables
from undercroft.generator.planning.design import Design, Room
from undercroft.generator.planning.dungeon import BareDungeon
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll
from undercroft.generator.planning.tips import TipPlanner
from undercroft.generator.splicing import spliced

_ATTEMPTS = 6
_CROWD = 20


def restock(
    adventure: Adventure,
    old: Ruleset,
    new: Ruleset,
    party: Sequence[Any] = (),
    **changes: object,
) -> Adventure:
    """The same place, story and scenes with fresh numbers. `changes` are to its `Options`."""
    context, _ = _reopened(adventure, old)
    design = context.design
    if new is not old:
        level = min(design.options.level, new.characters.highest_level)
        homebrew = homebrew_of(context.content.added, new)
        changes = {"house": homebrew.house, "level": level} | changes
        for _, placing in design.placings():
            for troop in placing.troops.values():
                troop.kind, troop.count = troop.kind if troop.kind in homebrew.monsters else "", 0
    design.options = msgspec.structs.replace(design.options, **changes)
    vet(design.options, new)
    same_party = new is old and not {"level", "party_size", "house"} & set(changes)
    party = party or (context.party if same_party else ())
    for attempt in range(_ATTEMPTS):
        context = BuildContext(design, context.dungeon, context.content, new, party)
        made = finished(context, build(context))
        faults = prove(made).faults
        if not faults:
            break
        design.mustering = attempt + 1
    return made.model_copy(update={"title": adventure.title, "warnings": made.warnings + faults})


def reroll(adventure: Adventure, rules: Ruleset, area: str, seed: str) -> Adventure:
    """New contents for one area. Elsewhere, only what pointed at it changes."""
    context, before = _reopened(adventure, rules)
    if area not in context.dungeon.areas:
        rooms = [room for rooms in context.dungeon.rooms.values() for room in rooms]
        known = f"{min(rooms, key=_in_order)} to {max(rooms, key=_in_order)}"
        raise OptionError(f"There is no area {area!r}. The rooms are {known}.")
    if area not in context.design.rooms:
        raise OptionError(f"Area {area} is a bare passage, with nothing to reroll. Name a room.")
    standing = set(prove(adventure).faults)
    for attempt in range(_ATTEMPTS):
        design = from_plain(to_plain(context.design), Design)
        _redesign(context, design, area, f"{seed}/{attempt}")
        again = BuildContext(design, context.dungeon, context.content, rules, context.party)
        after = build(again)
        whole = finished(again, after)
        mended = spliced(adventure, before, after, whole)
        if standing.issuperset(prove(mended).faults):
            return mended
    raise OptionError(
        f"Nothing else that was tried in area {area} leaves the adventure sound. "
        "Try another seed, or undo any changes made by hand that depend on it."
    )


def replace_creatures(
    adventure: Adventure, rules: Ruleset, group: str, kind: str, count: int
) -> Adventure:
    """Other monsters in one group's place, with the room's words changed to suit."""
    context, before = _reopened(adventure, rules)
    parts = {
        placed.id(role): (placed, role)
        for placed_scenes in place_scenes(context).values()
        for placed in placed_scenes
        for role in placed.scene.sides
    }
    if group not in parts:
        raise OptionError(
            f"There is no group {group!r} in a room. Use {english.listed(parts, 'or')}."
        )
    placed, role = parts[group]
    low, high = {"one": (1, 1), "several": (2, _CROWD)}.get(
        placed.scene.sides[role].number, (1, _CROWD)
    )
    if type(count) is not int or not low <= count <= high:
        fits = "one creature" if high == 1 else f"{low} to {high} creatures"
        raise OptionError(f"This scene is written for {fits}. Ask for that, or reroll the room.")
    troop = placed.placing.troops[role]
    troop.kind, troop.count = kind, count
    again = BuildContext(context.design, context.dungeon, context.content, rules, context.party)
    after = build(again)
    mended = spliced(adventure, before, after, finished(again, after))
    if faults := [f for f in prove(mended).faults if f not in prove(adventure).faults]:
        raise OptionError(f"That would spoil the adventure. {faults[0]} Try fewer or weaker ones.")
    return mended


def _in_order(area: str) -> tuple[int, str]:
    return len(area), area


def _reopened(adventure: Adventure, rules: Ruleset) -> tuple[BuildContext, Adventure]:
    """The adventure's design, and what that builds into before the rule set's last pass."""
    if not adventure.recipe:
        raise OptionError(
            "This adventure was not made by `undercroft new`, so it cannot be remade. "
            "Change its file by hand."
        )
    try:
        design = from_plain(adventure.recipe, Design)
        vet(design.options, rules)
        content = content_for(design.theme, packs_of(adventure))
        party = [from_plain(hero, rules.hero) for hero in adventure.party]
        dungeon = _bare(adventure)
        # Rooms may have been added by hand. The design knows nothing of them, so they are kept.
        design.rooms |= {room: Room() for room in dungeon.progress if room not in design.rooms}
        sides = [room.side for room in design.rooms.values()] + [s.rival for s in design.sides]
        if not set(sides) <= set(range(len(design.sides))):
            raise ValueError("a side that does not exist")
        context = BuildContext(design, dungeon, content, rules, party)
        return context, build(context)
    # A recipe is data from a file, and any id or number in it may be wrong.
    except (
        *(UndercroftError, LookupError, ValueError, ArithmeticError),
        *(StopIteration, AssertionError, RuntimeError),
    ) as error:
        lacking = f" It needs {error}." if isinstance(error, KeyError) else ""
        raise OptionError(
            f"This adventure's recipe does not fit its map or the installed content.{lacking} "
            "It can still be played and printed. To change it, make it again with `undercroft new`."
        ) from error


def _bare(adventure: Adventure) -> BareDungeon:
    areas = [
        Area(id=a.id, floor=a.floor, kind=a.kind, cells=a.cells, shape=a.shape, map_note=a.map_note)
        for a in adventure.areas
    ]
    links = [link for link in adventure.links if not link.id.startswith(OWN_PREFIX)]
    return BareDungeon(adventure.floors, areas, links, adventure.entrance, adventure.goal)


def _redesign(context: BuildContext, design: Design, area: str, seed: str) -> None:
    old, dungeon = design.rooms[area], context.dungeon
    salt = f"{Stream(old.salt, seed).below(16**8):x}"
    stream = Stream(design.options.seed, "reroll", area, salt)
    keys = (find.area for find in design.finds if find.kind == "key")
    picker = ScenePicker(design, dungeon, context.content, keys)
    picker.contained = True
    picker.names.discard(old.name)
    scenes = picker.scenes(area)
    picker.used.update(placing.scene for placing in old.placings * 3)
    room = design.rooms[area] = Room(side=old.side, share=old.share, salt=salt)
    design.finds = [find for find in design.finds if find.owner != area]
    fixture = next((s for s in scenes if s.kind in ("court", "guardian", "haunting")), None)
    if area == dungeon.goal:
        room_scenes.choose_finale(picker, stream, picker.deck("finale"), again=True)
        room_scenes.harden_finale(picker)
    elif fixture and fixture.group:
        cards = picker.courts(old.side) if fixture.kind == "court" else picker.deck(fixture.kind)
        cards = [card for card in cards if fixture.kind != "haunting" or card.scene is fixture]
        strength = next(p.troops["group"].threat for p in old.placings if p.troops)
        card = picker.choose(stream, area, cards) or stream.pick(cards)
        picker.furnish(stream, area, card, EncounterRoll(Combat(strength, "guarding")))
    elif any(scene.encounters for scene in scenes):
        encounter = tables.encounter(stream.die)
        if not (encounter.strength or dungeon.has_way_on(area)):
            encounter = tables.encounter(stream.die, [stream.pick(("combat", "roleplay"))])
        room_scenes.fill_encounter_room(picker, stream, area, encounter)
    elif dungeon.is_room(area):
        room_scenes.fill_quiet_room(picker, stream, area)
    hiding.want(picker, stream, area)
    stashes = (find.area for find in design.finds if find.owner == area)
    hiding.provide(picker, stream, dict.fromkeys((area, *stashes)))
    tips = TipPlanner(picker, stream)
    for placing in room.placings:
        tips.point(area, placing)
    if not room.placings:
        raise OptionError(f"{english.capital(context.room(area))} holds nothing else. Name a room.")
    for other, placing in list(design.placings()):
        if placing.echo == area:
            _redesign(context, design, other, seed)
        elif other != area and area in placing.tips.values():
            tips.repoint(other, placing)
