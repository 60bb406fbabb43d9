"""Ties the rooms together: what is hidden where, who tells of what, and the treasure's shares."""

from collections import Counter
from collections.abc import Sequence

from undercroft.content.library import Card
from undercroft.content.scenes import Scene
from undercroft.engine.streams import Stream
from undercroft.generator.planning.casting import Caster
from undercroft.generator.planning.design import Find, Placing
from undercroft.generator.planning.map_notes import noted_key

CLUES = 3
_EARSHOT = 40
"""How many rooms off the subject of a tip may be."""

STASH, PRIZE, CARRIED = 3.0, 5.0, 1.0
"""Shares of treasure. Most of it is hidden."""


def hide(caster: Caster, stream: Stream, insisted: Sequence[Card] = ()) -> None:
    design, ground = caster.design, caster.ground
    for plan in ground.plans:
        design.finds += (Find("key", area, key) for key, area in plan.keys.items())
        floor = plan.floor.number
        if any(
            k.kind == "trapdoor" and ground.floor(k.a) == floor < ground.floor(k.b)
            for k in ground.links
        ):
            # Those who drop past a sealed door must be able to open it on their way out.
            design.finds += (Find("key", ground.arrival[floor + 1], key) for key in plan.keys)
    _spread_story(caster, stream)
    for area in list(design.rooms):
        want(caster, stream, area)
    caches = [card for card in insisted if card.scene.kind == "cache"]
    for card, area in zip(caches, list(design.rooms), strict=False):
        caster.add(stream, area, card)
    for area in ground.areas:
        provide(caster, stream, area)
    for area, placing in design.placings():
        point_tips(caster, stream, area, placing)
    for floor, storey in design.storeys.items():
        for placing in storey.wanderers:
            point_tips(caster, stream, ground.arrival[floor], placing)
    for placing in design.wayside:
        point_tips(caster, stream, ground.entrance, placing)
    for area, room in design.rooms.items():
        room.share = sum(map(worth, caster.scenes(area))) * (1.5 if ground.is_dead_end(area) else 1)


def worth(scene: Scene) -> float:
    stashes = sum(bool(feature.stash) for feature in scene.feature.values())
    carriers = sum(group.why is not None for group in scene.sides.values())
    given = "treasure" in scene.verbs
    return STASH * (stashes + given) + CARRIED * carriers + PRIZE * (scene.kind == "finale")


def _spread_story(caster: Caster, stream: Stream) -> None:
    """Clues come early, midway and late, and a deep adventure has a chapter on each floor."""
    design, ground = caster.design, caster.ground
    story = caster.library.stories[design.story]
    rooms = [room for rooms in ground.rooms.values() for room in rooms]
    numbers = sorted(stream.shuffled(range(len(story.clues)))[:CLUES])
    for part, number in enumerate(numbers):
        stretch = rooms[part * len(rooms) // CLUES : (part + 1) * len(rooms) // CLUES]
        area = _hiding_place(caster, stream, stretch, rooms)
        design.finds.append(Find("clue", area, str(number)))
    floors = len(ground.floors)
    chapters = min(len(story.chapters), floors if floors > 1 else len(rooms) // 14)
    for number in range(chapters):
        stretch = rooms[number * len(rooms) // chapters : (number + 1) * len(rooms) // chapters]
        if floors >= chapters:
            stretch = ground.rooms[1 + number * floors // chapters]
        area = _hiding_place(caster, stream, stretch, rooms)
        design.finds.append(Find("chapter", area, str(number)))
    for floor, storey in design.storeys.items():
        if storey.mystery:
            here = ground.rooms[floor]
            for number in range(len(caster.library.mysteries[storey.mystery].clues)):
                area = _hiding_place(caster, stream, here, here)
                design.finds.append(Find("mystery", area, str(number)))


def _hiding_place(
    caster: Caster, stream: Stream, best: Sequence[str], others: Sequence[str], apart: str = ""
) -> str:
    design, ground = caster.design, caster.ground
    clued = {find.area for find in design.finds if find.kind == "clue"}
    filled = {find.area for find in design.finds}
    near = set(best)

    def appeal(area: str) -> tuple[object, ...]:
        troops = [t for placing in design.rooms[area].placings for t in placing.troops.values()]
        stash = any(f.sure_stash for scene in caster.scenes(area) for f in scene.feature.values())
        return (
            area != apart and area in ground.depth,
            area != ground.goal and all(troop.threat != "overwhelming" for troop in troops),
            area not in clued,
            area in ground.in_plain_reach,
            area in near,
            2 * (area not in filled) + stash + 0.5 * ground.is_dead_end(area) + stream.random(),
        )

    return max(others, key=appeal)


def want(caster: Caster, stream: Stream, area: str) -> None:
    """Hide, in a room nearby, whatever is wanted in this one."""
    ground = caster.ground
    for scene in caster.scenes(area):
        for name, item in scene.item.items():
            if item.elsewhere:
                floor = ground.rooms[ground.floor(area)]
                near = [room for room in ground.across_floor(area) if room in ground.progress]
                place = _hiding_place(caster, stream, near[1:6], near[:20] or floor, apart=area)
                caster.design.finds.append(Find("wanted", place, name, owner=area))


def provide(caster: Caster, stream: Stream, area: str) -> None:
    """Add a cache where something must be hidden, or a dead end would disappoint."""
    ground = caster.ground
    scenes = caster.scenes(area)
    features = [feature for scene in scenes for feature in scene.feature.values()]
    caches = caster.deck("cache")
    noted = noted_key(ground.areas[area])
    if any(f.area == area and not (noted and f.kind == "key") for f in caster.design.finds):
        lacking = not any(feature.sure_stash for feature in features)
    else:
        rewarding = any(worth(s) >= STASH or s.person or s.verbs & {"tip", "clue"} for s in scenes)
        lacking = not rewarding and ground.is_dead_end(area)
        # A rerolled room keeps its share of the treasure, and needs somewhere to put it.
        if area in caster.design.rooms and caster.design.rooms[area].share:
            lacking = lacking or not any(map(worth, scenes))
    wanted = [[c for c in caches if any(f.sure_stash for f in c.scene.feature.values())]] * lacking
    if ground.secret_doors(area) and not any(feature.conceals for feature in features):
        wanted.append([c for c in caches if any(f.conceals for f in c.scene.feature.values())])
    for cards in wanted:
        if cards:
            caster.add(stream, area, caster.choose(stream, area, cards) or stream.pick(cards))


def point_tips(caster: Caster, stream: Stream, area: str, placing: Placing) -> None:
    scene = caster.library.cards[placing.scene].scene
    for how in dict.fromkeys(cue.how for cue in scene.cues if cue.verb == "tip"):
        placing.tips[how] = _subject(caster, stream, area, how)
    if "clue" in scene.verbs:
        given = Counter(other.clue for _, other in caster.design.placings())
        clues = stream.shuffled(find for find in caster.design.finds if find.kind == "clue")
        placing.clue = min(clues, key=lambda find: (find.area == area, given[find.name])).name


def repoint_tips(caster: Caster, stream: Stream, area: str, placing: Placing) -> None:
    """Find a new subject for any tip whose room no longer has anything to tell of."""
    for how, subject in placing.tips.items():
        if not _worth_telling(caster, subject, how):
            placing.tips[how] = _subject(caster, stream, area, how)


def _worth_telling(caster: Caster, room: str, how: str) -> bool:
    scenes = caster.scenes(room)
    if how.startswith("false"):
        return any("combat" in scene.encounters for scene in scenes)
    kinds = {how} & {"combat", "skill", "roleplay"}
    return any(scene.tip and kinds <= set(scene.encounters) for scene in scenes)


def _subject(caster: Caster, stream: Stream, area: str, how: str) -> str:
    """A room a little further in, and if it can be, one that nobody else tells of."""
    design, ground = caster.design, caster.ground
    told = Counter(target for _, other in design.placings() for target in other.tips.values())

    def appeal(room: str) -> tuple[object, ...]:
        ahead = ground.depth.get(room, -1) - ground.depth.get(area, 0)
        apt = _worth_telling(caster, room, how)
        nearness = stream.random() * 6 - abs(ahead)
        return room != area, apt, told[room] < 2, ahead > 0, -told[room], nearness

    floor = ground.floor(area)
    rooms = [*ground.rooms[floor], *ground.rooms.get(floor + 1, ())]
    here = round(ground.progress.get(area, 0) * len(ground.rooms[floor]))
    return max(rooms[max(0, here - _EARSHOT) : here + _EARSHOT], key=appeal)
