"""Which doors of a laid-out floor are secret, locked or sealed."""

from undercroft.adventure.places import Link, LinkKind, Plan
from undercroft.content.stories import SealEntry
from undercroft.engine.streams import Stream
from undercroft.generator.planning.design import story_item
from undercroft.generator.planning.dungeon import BareDungeon

ROOMS_FOR_ONE = 7
ROOMS_FOR_TWO = 13
"""A floor has one or two of each kind for so many rooms."""


def settled(stream: Stream, plan: Plan, *, lived_in: bool = False) -> Plan:
    """With a few secret doors and a few locks to pick: never none, and never a chore.

    In a place that is `lived_in`, no door on the main way through is stuck or locked by chance.
    """
    rooms = sum(area.kind == "room" for area in plan.areas)
    most = max(2, 2 * round(rooms / ROOMS_FOR_TWO - 0.5))
    links = {link.id: link for link in plan.links}
    trodden: set[str] = set()
    if lived_in:
        open_ = [link for link in plan.links if not link.secret]
        trodden = main_way(BareDungeon([plan.floor], plan.areas, open_, plan.entrance, plan.goal))
    for link in plan.links:
        if link.id in trodden and link.forceable and not link.keys:
            links[link.id] = link.model_copy(update={"kind": "door"})
    kinds: tuple[LinkKind, ...] = ("secret", "locked")
    for kind in kinds:
        held = stream.shuffled(link for link in links.values() if link.kind == kind)
        links |= {link.id: link.model_copy(update={"kind": "door"}) for link in held[most:]}
        if not held and rooms >= ROOMS_FOR_ONE:
            doors = stream.shuffled(link for link in links.values() if _is_plain(link, plan))
            doors = [door for door in doors if door.id not in trodden]
            able = (k for k in doors if kind == "locked" or _can_be_hidden(k, plan, links))
            if door := next(able, None):
                links[door.id] = door.model_copy(update={"kind": kind, "style": "plain"})
    return plan.model_copy(update={"links": tuple(links.values())})


def main_way(dungeon: BareDungeon) -> set[str]:
    """The links of the shortest way from the entrance to the last room."""
    depth, area, way = dungeon.depth, dungeon.goal, set()
    while depth.get(area):
        back = (k for k in dungeon.links_at[area] if k.b == area or not k.one_way)
        link = next(k for k in back if depth.get(k.beyond(area)) == depth[area] - 1)
        way.add(link.id)
        area = link.beyond(area)
    return way


def unbuilt(link: Link) -> Link:
    """As it would be in a cave or a wood, where nobody has hung a portcullis or double doors."""
    if link.kind == "portcullis":
        return link.model_copy(update={"kind": "door"})
    plain = link.style == "double" and link.kind != "sealed"
    return link.model_copy(update={"style": "plain"}) if plain else link


def _is_plain(link: Link, plan: Plan) -> bool:
    ends = {plan.entrance, plan.goal}
    return link.kind in ("door", "opening") and bool(link.cell) and not ends & {link.a, link.b}


def _can_be_hidden(door: Link, plan: Plan, links: dict[str, Link]) -> bool:
    """It hides one room that nobody needs, or only a short cut between two."""
    rest = [link for link in links.values() if link is not door and not link.secret]
    dungeon = BareDungeon([plan.floor], plan.areas, rest, plan.entrance, plan.goal)
    lost = [area for area in (door.a, door.b) if area not in dungeon.depth]
    if not all(dungeon.is_room(area) for area in (door.a, door.b)):
        return False
    needed = {*plan.keys.values(), *dungeon.mouths, *plan.path}
    return all(area not in needed and not dungeon.links_at[area] for area in lost) and len(lost) < 2


def resealed(plan: Plan, seal: SealEntry | None) -> Plan:
    """The last room of a story is sealed only if the story says so, and then by its own key."""
    ways = [link for link in plan.links if plan.goal in (link.a, link.b)]
    change: dict[str, object] = {"kind": "door", "style": "double", "keys": ()}
    if seal and all(link.cell for link in ways):
        change |= {"kind": "sealed", "name": seal.door, "keys": (story_item(seal.key),)}
    else:
        ways = [link for link in ways if link.kind == "sealed"]
    spare = {key for link in ways for key in link.keys}
    links = tuple(link.model_copy(update=change) if link in ways else link for link in plan.links)
    keys = {key: area for key, area in plan.keys.items() if key not in spare}
    return plan.model_copy(update={"links": links, "keys": keys})
