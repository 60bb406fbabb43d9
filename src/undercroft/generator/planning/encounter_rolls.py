"""The encounters that a floor still lacks: their kinds, tempers, strengths and rooms."""

from collections.abc import Iterator, Sequence
from typing import get_args

from undercroft.adventure.vocabulary import Attitude, Encounter
from undercroft.generator.planning import tables
from undercroft.generator.planning.floor_to_fill import FloorToFill
from undercroft.generator.planning.groups import THREATS
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import EncounterRoll


def roll_encounters(floor: FloorToFill) -> list[tuple[str, EncounterRoll]]:
    """Roll the remaining encounters and spread them out, the tougher ones further in."""
    stream, dungeon = floor.stream, floor.dungeon
    free, left = floor.free(), floor.wanted - floor.held()
    encounters = [tables.encounter(stream.die, kinds) for kinds in _deal(floor, len(free), left)]
    placed: list[tuple[str, EncounterRoll]] = []
    rest = []
    through = [room for room in free if dungeon.has_way_on(room)]
    for encounter in _tempered(floor, encounters):
        if encounter.tasks and through:
            placed.append((_take_quietest(floor, through, placed), encounter))
        else:
            rest.append(encounter if encounter.strength else None)
    taken = {area for area, _ in placed}
    free = [room for room in free if room not in taken]
    for encounter in [encounter or tables.encounter(stream.die, ["combat"]) for encounter in rest]:
        placed.append((_take_quietest(floor, free, placed), encounter))
    return _graded(sorted(placed, key=lambda entry: dungeon.progress[entry[0]]))


def _deal(floor: FloorToFill, rooms: int, left: int) -> list[tuple[Encounter, ...]]:
    """The kinds that the floor still lacks, of those that the table gives for all of it."""
    held = [tuple(floor.picker.encounters(room)) for room in floor.rooms]
    held = [kinds for kinds in held if kinds]
    count = max(0, min(left, rooms))
    if not floor.counts_creatures:
        dealt = floor.stream.shuffled(tables.kinds_to_come(floor.stream.die, held, count))
        # Stories bring more peaceful talk than the table does, so no more is added to theirs.
        talkative = floor.design.truth and floor.picker.by_the_book and ("roleplay",) in held
        return [("combat", *k) if talkative and k == ("roleplay",) else k for k in dealt]
    deck = floor.stream.shuffled(tables.kinds_to_come(floor.stream.die, held, 2 * count + 2))
    met = [kinds for kinds in deck if kinds != ("skill",)][:count]
    tests = max(1, len(floor.rooms) // 6) - held.count(("skill",))
    return met + [("skill",)] * (min(tests, rooms - len(met) - 1) if rooms > 3 else 0)


def _tempered(floor: FloorToFill, encounters: Sequence[EncounterRoll]) -> Iterator[EncounterRoll]:
    """With the attitudes that the floor still lacks, of those that the table gives."""
    scenes = (scene for room in floor.rooms for scene in floor.picker.scenes(room))
    held = [s.group.mood for s in scenes if s.group and "roleplay" in s.encounters]
    talks = sum(bool(encounter.roleplay) for encounter in encounters)
    attitudes = tables.attitudes_to_come(floor.stream.die, held, talks)
    if held and floor.design.truth and floor.picker.by_the_book:
        attitudes = ["hostile" if mood == "friendly" else mood for mood in attitudes]
    # Those who may also fight take the worst tempers.
    attitudes.sort(key=get_args(Attitude).index)
    for encounter in encounters:
        if talk := encounter.roleplay:
            attitude = attitudes.pop(-1 if encounter.combat else 0)
            # Hostile talk has a fight behind it.
            fight = tables.combat(floor.stream.die) if attitude == "hostile" else None
            encounter = encounter._replace(
                roleplay=talk._replace(attitude=attitude), combat=encounter.combat or fight
            )
        yield encounter


def _take_quietest(
    floor: FloorToFill, rooms: list[str], placed: Sequence[tuple[str, EncounterRoll]]
) -> str:
    """A room away from other encounters, so that empty rooms lie between them."""
    place = floor.dungeon.progress
    busy = [place[area] for area, _ in placed[-12:]] + [1]

    def calm(room: str) -> tuple[bool, bool, float]:
        gap = min(abs(place[room] - other) for other in busy)
        return room != floor.rooms[0], room in floor.dungeon.depth, gap + floor.stream.random() / 8

    few = [floor.stream.pick(rooms) for _ in range(8)] if len(rooms) > 30 else rooms
    quietest = max(few, key=calm)
    rooms.remove(quietest)
    return quietest


def _graded(placed: list[tuple[str, EncounterRoll]]) -> list[tuple[str, EncounterRoll]]:
    fights = [index for index, (_, encounter) in enumerate(placed) if encounter.combat]
    rolled = sorted((placed[index][1].strength or "weaker" for index in fights), key=THREATS.index)
    for index, strength in zip(fights, rolled, strict=True):
        area, encounter = placed[index]
        assert encounter.combat
        placed[index] = (
            area,
            encounter._replace(combat=encounter.combat._replace(strength=strength)),
        )
    return placed


def something_to_flee(picker: ScenePicker) -> None:
    """If the dice gave no hard fight at all, the deepest one that can be becomes so."""
    fights = [
        (placing.troops["group"], group)
        for rooms in picker.dungeon.rooms.values()
        for room in rooms
        for placing in picker.design.rooms[room].placings
        for scene in [picker.content.cards[placing.scene].scene]
        if (group := scene.group) and group.why and not scene.rivals
    ]
    if len(picker.dungeon.progress) >= 10 and all(t.threat in THREATS[:2] for t, _ in fights):
        able = [troop for troop, group in fights if "stronger" in (group.threat or THREATS)]
        for troop in able[-1:]:
            troop.threat = "stronger"
