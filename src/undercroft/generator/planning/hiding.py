"""Ties the rooms together: what is hidden where."""

from collections.abc import Iterable, Sequence
from itertools import islice

from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.planning.design import Find, evidence_id
from undercroft.generator.planning.hoards import add_chest, share_out
from undercroft.generator.planning.holdings import SHARES, has_chest, keeps_paper, spots_for_money
from undercroft.generator.planning.map_notes import noted_key
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tips import TipPlanner

CLUES = 3


def hide(picker: ScenePicker, stream: Stream, insisted: Sequence[SceneCard] = ()) -> None:
    design, dungeon = picker.design, picker.dungeon
    holed = {
        dungeon.floor(k.a)
        for k in dungeon.links
        if k.kind == "trapdoor" and not dungeon.is_level(k)
    }
    for plan in dungeon.plans:
        design.finds += (Find("key", area, key) for key, area in plan.keys.items())
        floor = plan.floor.number
        if floor in holed:
            # Those who drop past a sealed door must be able to open it on their way out.
            design.finds += (Find("key", dungeon.arrival[floor + 1], key) for key in plan.keys)
    (_save_evidence if design.truth else _spread_story)(picker, stream)
    _spread_mysteries(picker, stream)
    for area in list(design.rooms):
        want(picker, stream, area)
    caches = [card for card in insisted if card.scene.kind == "cache"]
    for card, area in zip(caches, list(design.rooms), strict=False):
        picker.add(stream, area, card)
    provide(picker, stream, dungeon.areas)
    tips = TipPlanner(picker, stream)
    for area, placing in design.placings():
        tips.point(area, placing)
    for floor, storey in design.storeys.items():
        for placing in storey.wanderers:
            # They may be met anywhere, so they tell of what few will have seen by then.
            rooms = dungeon.rooms[floor] or [dungeon.arrival[floor]]
            tips.point(rooms[2 * len(rooms) // 3], placing, roams=True)
    for placing in design.wayside:
        tips.point(dungeon.entrance, placing, roams=True)
    for floor in dungeon.floors:
        share_out(picker, stream, dungeon.rooms[floor])


def _spread_story(picker: ScenePicker, stream: Stream) -> None:
    """Clues come early, midway and late, and a deep adventure has a chapter on each floor."""
    design, dungeon = picker.design, picker.dungeon
    story = picker.content.stories[design.story]
    rooms = [room for rooms in dungeon.rooms.values() for room in rooms]
    numbers = sorted(stream.shuffled(range(len(story.clues)))[:CLUES])
    for part, number in enumerate(numbers):
        stretch = rooms[part * len(rooms) // CLUES : (part + 1) * len(rooms) // CLUES]
        area = _hiding_place(picker, stream, stretch, rooms)
        design.finds.append(Find("clue", area, f"clue-{number}", entry=story.clues[number]))
    floors = len(dungeon.floors)
    chapters = min(len(story.chapters), floors if floors > 1 else len(rooms) // 14)
    for number in range(chapters):
        stretch = rooms[number * len(rooms) // chapters : (number + 1) * len(rooms) // chapters]
        if floors >= chapters:
            stretch = dungeon.rooms[1 + number * floors // chapters]
        area = _hiding_place(picker, stream, stretch, rooms)
        design.finds.append(Find("lore", area, f"chapter-{number}", entry=story.chapters[number]))


def _save_evidence(picker: ScenePicker, stream: Stream) -> None:
    """That of any room which there was no space for is hidden in one of the others."""
    design, rooms = picker.design, list(picker.depth)
    scenes = (scene for area in design.story_rooms.values() for scene in picker.scenes(area))
    cues = (cue for scene in scenes if not scene.extra for cue in scene.cues)
    given = {cue.target for cue in cues if cue.verb == "evidence"}
    for name in picker.content.stories[design.story].evidence:
        if name not in given:
            area = _hiding_place(picker, stream, rooms, rooms)
            design.finds.append(Find("clue", area, evidence_id(name)))


def _spread_mysteries(picker: ScenePicker, stream: Stream) -> None:
    design, dungeon = picker.design, picker.dungeon
    for floor, storey in design.storeys.items():
        if storey.mystery:
            here = dungeon.rooms[floor]
            for number, entry in enumerate(picker.content.mysteries[storey.mystery].clues):
                area = _hiding_place(picker, stream, here, here)
                design.finds.append(Find("lore", area, f"mystery-{floor}-{number}", entry=entry))


def _hiding_place(
    picker: ScenePicker, stream: Stream, best: Sequence[str], others: Sequence[str], apart: str = ""
) -> str:
    design, dungeon = picker.design, picker.dungeon
    clued = {f.area for f in design.finds if f.kind == "clue" or f.name.startswith("mystery-")}
    filled = {find.area for find in design.finds}
    near = set(best)

    def appeal(area: str) -> tuple[object, ...]:
        troops = [t for placing in design.rooms[area].placings for t in placing.troops.values()]
        stashes = [
            f for scene in picker.scenes(area) for f in scene.feature.values() if f.sure_stash
        ]
        return (
            area != apart and area in dungeon.in_reach,
            area != dungeon.goal and all(troop.threat != "overwhelming" for troop in troops),
            area not in clued,
            area in dungeon.in_plain_reach,
            bool(stashes),
            any(map(keeps_paper, stashes)),
            area in near,
            2 * (area not in filled) + 0.5 * dungeon.is_dead_end(area) + stream.random(),
        )

    return max(others, key=appeal)


def want(picker: ScenePicker, stream: Stream, area: str) -> None:
    """Hide, in a room nearby, whatever is wanted in this one."""
    dungeon = picker.dungeon
    for scene in picker.scenes(area):
        for name, item in scene.item.items():
            if item.elsewhere:
                floor = dungeon.rooms[dungeon.floor(area)]
                rooms = (room for room, _ in dungeon.across_floor(area) if dungeon.is_room(room))
                near = list(islice(rooms, 20))
                place = _hiding_place(picker, stream, near[1:6], near or floor, apart=area)
                picker.design.finds.append(Find("wanted", place, name, owner=area))


def provide(picker: ScenePicker, stream: Stream, areas: Iterable[str]) -> None:
    """Add a hiding place wherever one is lacking, and the sign of each secret door."""
    dungeon, caches = picker.dungeon, picker.deck("cache")
    caches = [card for card in caches if picker.groups.can_be_worded(card.scene)]
    stashes = [c for c in caches if c.scene.has_sure_stash and not c.scene.pays]
    disguises = [c for c in caches if any(f.conceals for f in c.scene.feature.values())]
    holding = {
        find.area
        for find in picker.design.finds
        if not (find.kind == "key" and noted_key(dungeon.areas[find.area]))
    }
    for area in areas:
        room = picker.design.rooms.get(area)
        # A rerolled room keeps its treasure, and needs somewhere to put it.
        if room and room.share >= SHARES["chest"] and not any(map(has_chest, picker.scenes(area))):
            add_chest(picker, stream, area)
        features = [feature for scene in picker.scenes(area) for feature in scene.feature.values()]
        lacking = area in holding and not any(feature.sure_stash for feature in features)
        if room and room.share and not any(map(spots_for_money, picker.scenes(area))):
            lacking = True
        bare = dungeon.secret_doors(area) and not any(feature.conceals for feature in features)
        for wanted, cards in ((lacking, stashes), (bare, disguises)):
            if wanted and cards:
                picker.add(stream, area, picker.choose(stream, area, cards) or stream.pick(cards))
