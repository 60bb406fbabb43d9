"""What can be sensed at each exit, so that players choose their way with a reason."""

from undercroft import english
from undercroft.adventure.places import Link
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import PlacedScenes

_FAINT = 3
"""Past this many links, a room is sensed only faintly."""


def hinted_links(context: BuildContext, placed_scenes: PlacedScenes) -> tuple[Link, ...]:
    hints: dict[tuple[str, str], str] = {}
    for area, links in context.dungeon.links_at.items():
        exits = [link for link in links if not link.secret and (link.a == area or not link.one_way)]
        leads = sorted((_leads_to(context, link, area), link.id) for link in exits)
        given: set[str] = set()
        for (distance, room), link in leads:
            hint = _hint(context, placed_scenes, room) if room else ""
            if room and (distance >= _FAINT or hint in given):
                hint = f"{'further off' if hint in given else 'faintly'}, {hint}"
            hint = hint or context.stock(context.stream("dead air", link), "dead-air")
            given.add(hint)
            hints[link, area] = english.capital(hint) + "."
    return tuple(
        link.model_copy(
            update={"hints": (hints.get((link.id, link.a), ""), hints.get((link.id, link.b), ""))}
        )
        for link in context.dungeon.links
    )


def _leads_to(context: BuildContext, link: Link, area: str) -> tuple[int, str]:
    """The nearest room that way, and how many links off it is."""
    dungeon, start = context.dungeon, link.beyond(area)
    steps, queue = {area: 0, start: 1}, [start]
    for here in queue:
        if dungeon.is_room(here):
            return steps[here], here
        for onward in dungeon.links_at[here]:
            if not onward.secret and onward.beyond(here) not in steps:
                steps[onward.beyond(here)] = steps[here] + 1
                queue.append(onward.beyond(here))
    out = not dungeon.mouths.isdisjoint(queue)
    return (1, dungeon.entrance) if out else (0, "")


def _hint(context: BuildContext, placed_scenes: PlacedScenes, room: str) -> str:
    if not context.dungeon.is_room(room):
        return "fresh air"
    senses = [
        s.scene.sense or (s.card.room.sense if s.card.room else "") for s in placed_scenes[room]
    ]
    sense = context.fill(next((sense for sense in reversed(senses) if sense), ""))
    sides = [
        t.side for s in placed_scenes[room] for t in s.placing.troops.values() if t.side is not None
    ]
    if sides:
        sign = context.stream("sign", room).pick(context.factions[sides[0]].signs)
        return "; ".join(filter(None, (sense, context.fill(sign, sides[0]))))
    return sense or context.stock(context.stream("dead air", room), "dead-air")
