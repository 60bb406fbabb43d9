"""In a story, a door is locked or barred because of what lies behind it."""

import re
from itertools import pairwise

from undercroft.adventure.integrity import effects_held, holders
from undercroft.adventure.places import Area, Link
from undercroft.adventure.site import Site, effects_in
from undercroft.engine.streams import Stream
from undercroft.generator.planning.doorways import ROOMS_FOR_ONE, ROOMS_FOR_TWO, main_way
from undercroft.generator.planning.dungeon import BareDungeon

OPEN_AIR = ("yard", "grove", "ford", "bridge")
_KEPT_LOCKED = re.compile(
    r"\b(?:store|office|cell|closet|pantry|larder|armoury|cellar|plate|records|sacristy|shed"
    r"|lodging|bedroom|strong\w*|counting|treasury|property|effects)\b",
    re.IGNORECASE,
)
_BARRED = re.compile(r"\b(?:portcullis|gate|gatehouse|cell|cage|guardroom|vault)\b", re.IGNORECASE)


def relocked(site: Site, floors: set[int]) -> list[Link]:
    """The links, with the chance locks of these floors moved to where someone would want them."""
    patrolled, adventure = _patrolled(site), site.adventure
    links = dict(site.links)
    for link in adventure.links:
        if site.areas[link.a].floor in floors and link.forceable and not link.keys:
            fortified = any(_BARRED.search(site.areas[end].name) for end in (link.a, link.b))
            apt = link.kind == "stuck" or (link.kind == "portcullis" and fortified)
            if link.id in patrolled or not apt:
                links[link.id] = link.model_copy(update={"kind": "door"})
    open_ = [link for link in links.values() if not link.secret]
    dungeon = BareDungeon(
        adventure.floors, adventure.areas, open_, adventure.entrance, adventure.goal
    )
    spared = patrolled | main_way(dungeon)
    effects = (effect for _, holder in holders(adventure) for effect in effects_held(holder))
    spared |= {effect.link for effect in effects if effect.do == "open" or effect.do == "close"}
    for floor in sorted(floors):
        for door in _worth_locking(site, dungeon, floor, spared):
            links[door.id] = door.model_copy(update={"kind": "locked", "style": "plain"})
    return list(links.values())


def _worth_locking(site: Site, dungeon: BareDungeon, floor: int, spared: set[str]) -> list[Link]:
    """One for every few rooms, and half as many again where the rooms call for them."""
    stream, rooms = Stream(site.adventure.seed, "locks", floor), dungeon.rooms[floor]
    doors = []
    for room in (room for room in rooms[1:] if room != dungeon.goal and room in dungeon.depth):
        way = dungeon.usual_door(room)
        if way and way.id not in spared and way.style != "steps":
            reason = _reason(site.areas[room]) + 2 * dungeon.is_dead_end(room)
            doors.append((reason + stream.random(), way))
    doors.sort(key=lambda door: -door[0])
    least = max(len(rooms) >= ROOMS_FOR_ONE, round(len(rooms) / ROOMS_FOR_TWO - 0.5))
    return [way for n, (reason, way) in enumerate(doors[: 2 * least]) if n < least or reason >= 4]


def _reason(room: Area) -> int:
    """For locking it."""
    hoard = any(e.do == "gain" and e.share for effects in effects_in(room) for e in effects)
    kept = bool(_KEPT_LOCKED.search(room.name))
    return 2 * hoard + 3 * kept - 4 * bool(room.groups) - 2 * (room.form in (*OPEN_AIR, "cave"))


def _patrolled(site: Site) -> set[str]:
    """The links that somebody walks all day, and so are neither stuck nor locked."""
    rounds = (group.round for group in site.groups.values() if group.round)
    legs = (leg for stops in rounds for leg in pairwise((*stops, stops[0])))
    return {link.id for leg in legs if (walk := site.walks.route(*leg)) for link in walk.links}
