"""What can be sensed at each exit, so that players choose their way with a reason."""

from undercroft import english
from undercroft.adventure.places import Link
from undercroft.generator.assembly.wiring import Stages
from undercroft.generator.assembly.works import Works

_FAINT = 3
"""Past this many links, a room is sensed only faintly."""


def signposted(works: Works, stages: Stages) -> tuple[Link, ...]:
    hints: dict[tuple[str, str], str] = {}
    for area, links in works.ground.links_at.items():
        exits = [link for link in links if not link.secret and (link.a == area or not link.one_way)]
        leads = sorted((_leads_to(works, link, area), link.id) for link in exits)
        given: set[str] = set()
        for (distance, room), link in leads:
            hint = _hint(works, stages, room) if room else ""
            if room and (distance >= _FAINT or hint in given):
                hint = f"{'further off' if hint in given else 'faintly'}, {hint}"
            hint = hint or works.stock(works.stream("dead air", link), "dead-air")
            given.add(hint)
            hints[link, area] = english.capital(hint) + "."
    return tuple(
        link.model_copy(
            update={"hints": (hints.get((link.id, link.a), ""), hints.get((link.id, link.b), ""))}
        )
        for link in works.ground.links
    )


def _leads_to(works: Works, link: Link, area: str) -> tuple[int, str]:
    """The nearest room that way, and how many links off it is."""
    ground, start = works.ground, link.beyond(area)
    steps, queue = {area: 0, start: 1}, [start]
    for here in queue:
        if ground.is_room(here):
            return steps[here], here
        for onward in ground.links_at[here]:
            if not onward.secret and onward.beyond(here) not in steps:
                steps[onward.beyond(here)] = steps[here] + 1
                queue.append(onward.beyond(here))
    out = not ground.mouths.isdisjoint(queue)
    return (1, ground.entrance) if out else (0, "")


def _hint(works: Works, stages: Stages, room: str) -> str:
    if not works.ground.is_room(room):
        return "fresh air"
    senses = [s.scene.sense or (s.card.room.sense if s.card.room else "") for s in stages[room]]
    sense = works.fill(next((sense for sense in reversed(senses) if sense), ""))
    sides = [t.side for s in stages[room] for t in s.placing.troops.values() if t.side is not None]
    if sides:
        sign = works.stream("sign", room).pick(works.factions[sides[0]].signs)
        return "; ".join(filter(None, (sense, works.fill(sign, sides[0]))))
    return sense or works.stock(works.stream("dead air", room), "dead-air")
