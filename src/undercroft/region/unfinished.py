"""A site that is left half done: what stays as it was, and taking it up again."""

from zlib import crc32

from msgspec.structs import replace

from undercroft.adventure.contents import Item, Needs
from undercroft.adventure.model import Adventure
from undercroft.adventure.outing import PREFIX
from undercroft.adventure.parts import within
from undercroft.crawl.delve import Delve
from undercroft.crawl.region import Place, Unfinished
from undercroft.crawl.state import World
from undercroft.crawl.validation import check_references
from undercroft.region import packing

_LONGEST = 100_000


def belongings(delve: Delve) -> list[Item]:
    """What the party holds that the site still has a use for. It is kept with the site."""
    needs = (part for part in within(delve.site.adventure) if isinstance(part, Needs))
    wanted = {item for need in needs for item in need.items}
    return [i for i in delve.world.pack if i.kind in ("key", "quest") or i.id in wanted]


def left(delve: Delve, company: int) -> Unfinished:
    state, world = delve.state, delve.world

    def own(ids: set[str]) -> set[str]:
        return {name for name in ids if PREFIX not in name}

    if state.goal_reached:
        # The prize never got out, and has been put back under guard. Only the map is still good.
        kept = World(mapped=dict.fromkeys(world.entered, "") | world.mapped, found=world.found)
    else:
        kept = replace(
            world,
            examined=own(world.examined),
            attempted=own(world.attempted),
            overcome=own(world.overcome),
            flags=own(world.flags),
            gone=own(world.gone),
            slain=own(world.slain),
            attitudes={g: feeling for g, feeling in world.attitudes.items() if PREFIX not in g},
            losses={g: lost for g, lost in world.losses.items() if PREFIX not in g},
            fallen={g: area for g, area in world.fallen.items() if PREFIX not in g},
            doors={link: door for link, door in world.doors.items() if door != "blocked"},
            steps=dict.fromkeys(world.steps, 0),
            pack=belongings(delve),
            # The place has calmed down, and the rest has been reckoned up already.
            **{name: type(getattr(world, name))() for name in _FORGOTTEN},
        )
    minutes = min(max(0, state.minutes - state.delay), _LONGEST)
    return Unfinished(packing.packed_world(kept), minutes, _mark(delve.site.adventure), company)


_FORGOTTEN = (
    "aware", "warned", "errands", "rests", "edges", "heirlooms", "legacies", "remains", "mourned",
    "bequests", "spared", "betrayed", "brought_out",
)  # fmt: skip


def _mark(adventure: Adventure) -> int:
    """Tells one dungeon from another, whoever it has been stocked for."""
    return crc32(repr([(area.id, area.scenes) for area in adventure.areas]).encode())


def take_up(delve: Delve, site: Place) -> None:
    """A game that is about to begin finds the site as it was left, and what the dead left in it."""
    world, index = delve.world, delve.site
    if site.unfinished and site.unfinished.mark == _mark(index.adventure):
        was = packing.world_of(site, site.unfinished)
        was.pack, was.mourned = world.pack + was.pack, world.mourned
        was.heirlooms, was.bequests = world.heirlooms, world.bequests
        # Its author may have been at work since.
        for by_group in (was.fallen, was.whereabouts, was.posts, was.losses):
            for group in by_group.keys() - index.groups.keys():
                del by_group[group]
        was.losses = {
            group: lost
            for group, lost in was.losses.items()
            if len(lost) < sum(k.count for k in index.groups[group].members if k.name in lost)
        }
        was.doors = {link: door for link, door in was.doors.items() if link in index.links}
        was.clues = [clue for clue in was.clues if clue in index.clues]
        was.companions = [person for person in was.companions if person in index.people]
        delve.world = delve.state.world = world = was
        check_references(index, delve.state)
    for bequest in site.bequests:
        area = bequest.area if bequest.area in index.areas else index.adventure.entrance
        world.bequests.append(replace(bequest, area=area))
    # What lies in a room is found as the room is described.
    world.described -= {*world.heirlooms, *(bequest.area for bequest in world.bequests)}
