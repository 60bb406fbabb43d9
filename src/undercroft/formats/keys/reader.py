"""From a key's text to an adventure, and to what is said of each line."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from undercroft import limits
from undercroft.adventure import prose
from undercroft.adventure.manuscript import Block, Manuscript
from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Plan
from undercroft.content.packs import Pack
from undercroft.crawl.codec import to_plain
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.stocking import Brief
from undercroft.engine.streams import Stream
from undercroft.errors import FileError, LimitError, UndercroftError
from undercroft.formats.importers import typed_map
from undercroft.formats.keys import assembling, goals
from undercroft.formats.keys.bestiary import Bestiary
from undercroft.formats.keys.context import KeyContext
from undercroft.formats.keys.dividing import Division, divided
from undercroft.formats.keys.exits import merged
from undercroft.formats.keys.floors import Floors
from undercroft.formats.keys.front_matter import Settings, read_settings
from undercroft.formats.keys.map_blocks import take_maps
from undercroft.formats.keys.phrases import label_of
from undercroft.formats.keys.remarks import Remark, in_order
from undercroft.formats.keys.room_titles import room_titles
from undercroft.formats.keys.rooms import RoomReader
from undercroft.formats.keys.story import StoryReader
from undercroft.formats.keys.suggestions import suggest
from undercroft.generator.homebrew.additions import copies_of, homebrew_of, vet_packs
from undercroft.generator.options import Options, vet

_A_ROOM = re.compile(r"^[ \t#*_-]{0,9}(room |area )?[0-9]{1,4}[a-z]?([.:)]| [-–—A-Z])", re.I | re.M)


class Reading(NamedTuple):
    adventure: Adventure
    remarks: tuple[Remark, ...]
    lines: dict[str, int]
    """Where each room begins."""
    stock: bool
    """Its settings ask for its blank rooms to be filled."""
    parts: dict[str, int]
    """Where each thing, clue and part of the story is."""


def has_rooms(text: str) -> bool:
    return bool(_A_ROOM.search(text, 0, limits.KEY_LENGTH))


def read(
    text: str,
    name: str,
    *,
    plan: Plan | None = None,
    packs: Sequence[Pack] = (),
    find_pack: Callable[[str], Pack],
    overrides: dict[str, object] | None = None,
    unfinished: bool = False,
) -> Reading:
    """`plan` is a map from a file of its own, and `overrides` replace the key's `Settings`.

    If it is `unfinished`, having no rooms is a fault like any other.
    """
    limits.within(len(text), limits.KEY_LENGTH, "characters in a key", name)
    limits.within(text.count("\n"), limits.KEY_LINES, "lines in a key", name)
    text = text.encode(errors="replace").decode()  # a browser can send half a surrogate pair
    remarks: list[Remark] = []
    settings, body = read_settings(text, remarks)
    for setting, value in (overrides or {}).items():
        setattr(settings, setting, value)
    if overrides:
        given = Options(seed=settings.seed, party_size=settings.party, level=settings.level)
        vet(
            given if "level" in overrides else replace(given, level=1), find_ruleset(settings.rules)
        )
    maps, body = take_maps(body, remarks)
    try:
        blocks = prose.blocks_of(body)
    except LimitError as error:
        raise LimitError(f"{name}: {error}") from None
    if not (titles := room_titles(blocks)):
        cure = "there are no rooms. Begin each with its number: `## 1. Hall`."
        if not unfinished:
            raise FileError(f"{name}: {cure}")
        remarks.append(Remark(0, "fault", cure))
        blocks = [*blocks, Block(kind="heading", markdown="1.", depth=2)]
        titles = room_titles(blocks)
    limits.within(len(titles), limits.KEY_ROOMS, "rooms in a key", name)
    division = divided(blocks, titles, remarks)
    title = settings.title or division.title
    packs = [*packs, *_named_packs(settings, packs, find_pack, remarks)]
    context = _context(settings, title, division, packs, remarks)
    manuscript = Manuscript(markdown=text, plan=plan.model_dump_json() if plan else "")
    bestiary = Bestiary(context.rules.name, context.brief, blocks)

    story = StoryReader(context, bestiary)
    _read_hook(context, division)
    for floor, run in division.outside:
        story.read(run, floor if floor and run is floor.lead else None)
    story.settle_truths([block for _, run in division.outside for block in run])
    contents = {room.id: RoomReader(context, bestiary, room).read() for room in division.rooms}
    exits = merged(way for room in contents.values() for way in room.exits)
    floors = Floors(context, exits, _plan(plan, maps, remarks))
    context.links_between = floors.between
    _settle_goal(context, division)
    for block, step in (*context.later, *context.last):
        context.attempt(block, step)
    floors.add_keys(exits)
    for room in division.rooms:
        suggest(context, bestiary, room)

    fields = {
        "title": title or "Untitled",
        "rules": context.rules.name,
        "seed": settings.seed,
        "theme": settings.theme,
        "difficulty": settings.difficulty,
        "house_rules": homebrew_of(packs, context.rules).house,
        "party": tuple(to_plain(hero) for hero in context.brief.party),
        "packs": copies_of(packs),
        "written": ("title",),
    }
    adventure = assembling.assembled(
        context, division, contents, floors, story.wanderers, manuscript, fields
    )
    lines = {room.id: room.line for room in division.rooms}
    return Reading(adventure, in_order(remarks), lines, settings.stock, context.lines)


def _named_packs(
    settings: Settings, given: Sequence[Pack], find: Callable[[str], Pack], remarks: list[Remark]
) -> list[Pack]:
    found: list[Pack] = []
    for name in filter(None, settings.packs[: limits.PACKS + 1]):
        try:
            if (pack := find(name)).id not in (other.id for other in given):
                vet_packs([*given, *found, pack])
                found.append(pack)
        except UndercroftError as error:
            remarks.append(Remark(settings.lines["pack"], "fault", str(error)[:1000]))
    return found


def _context(
    settings: Settings, title: str, division: Division, packs: Sequence[Pack], remarks: list[Remark]
) -> KeyContext:
    rules = find_ruleset(settings.rules)
    level = min(settings.level, rules.characters.highest_level)
    if level < settings.level:
        cure = f"{rules.title} has no level {settings.level}. Use {level} or less."
        remarks.append(Remark(settings.lines.get("level", 0), "fault", cure))
    homebrew = homebrew_of(packs, rules)
    house = rules.house(homebrew.house)
    stream = Stream(settings.seed or title, "party")
    party = rules.characters.ready_made(stream, settings.party, level, house)
    groups = sum(label_of(b)[0] == "monsters" for room in division.rooms for b in room.blocks)
    brief = Brief(
        party, level, settings.difficulty, 1, 1, max(1, groups), house, 1, homebrew.monsters
    )
    return KeyContext(rules, brief, settings.seed, {r.id: r for r in division.rooms}, remarks)


def _read_hook(context: KeyContext, division: Division) -> None:
    """It is the first quotation, however many paragraphs that has."""
    hook: list[str] = []
    for block in division.before:
        words = prose.words_of(block.markdown)
        if block.kind == "quote" and len("\n\n".join([*hook, words])) <= limits.TEXT_LENGTH:
            hook.append(words)
            context.story["hook"] = "\n\n".join(hook)
            context.played(block, "the hook, read aloud.", ".hook")
        elif hook:
            return


def _settle_goal(context: KeyContext, division: Division) -> None:
    """A `Goal:` line outside the rooms is for the room that it names, or else the last."""
    for block in (block for _, run in division.outside for block in run):
        label, text = label_of(block)
        if label == "goal" and text and "task" not in context.story:
            named = re.search(r"(?i)(?:room |area |\()([A-Z]?[0-9]+[a-z]?)\b", text)
            room = (named and context.room_called(named[1])) or division.rooms[-1]
            context.attempt(block, partial(goals.add_goal, context, room, block, text))
        elif label and label not in ("goal", "light", "size") and text:
            context.say(block, "warning", "this is in no room, so it is only printed.")
    if "task" not in context.story:
        division.rooms[-1].blocks.append(goals.add_last_room(context, division.rooms[-1]))


def _plan(
    given: Plan | None, maps: Sequence[tuple[str, int]], remarks: list[Remark]
) -> Plan | None:
    line, plan = maps[0][1] - 1 if maps else 0, given
    if given and maps:
        remarks.append(Remark(line, "warning", "the map from the file is used in place of this."))
    elif maps:
        try:
            plan = typed_map.read_blocks(maps, "the map")
        except FileError as error:
            remarks.append(Remark(line, "fault", f"{error} Until then, one is drawn."))
        else:
            remarks += (
                Remark(start - 1, "played", "the map.", start + text.count("\n") + 1)
                for text, start in maps
            )
    remarks += (Remark(line, "warning", warning) for warning in (plan.warnings if plan else ()))
    return plan
