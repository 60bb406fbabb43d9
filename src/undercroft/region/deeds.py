"""What a finished game shows that the party did, read from what any story has."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from undercroft.adventure.contents import Group
from undercroft.adventure.outing import PREFIX
from undercroft.adventure.story import MISTAKEN, SECRET
from undercroft.crawl import endings, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.region import Comeback, DeedKind, Reason
from undercroft.region.meetings import FOE, PEOPLE

_DEATH = re.compile(
    r"\b(die[sd]?|dead|death|buried|bur(y|ies)|drown\w*|hang(s|ed)|grave|killed|funeral|corpse)\b"
)
_SENTENCE = re.compile(r"(?<=[.!?])\s")


class Done(NamedTuple):
    kind: DeedKind
    who: str = ""


def deeds(delve: Delve, known_dead: tuple[str, ...]) -> Iterator[Done]:
    """But for how it ended, and what became of the party's own."""
    world, story = delve.world, delve.site.adventure.story
    named = {member.group: member.name for member in story.cast}
    for group in delve.site.groups.values():
        name = named.get(group.id) or (group.id.startswith(PREFIX) and group.leader)
        if name and group.id in world.slain and name not in known_dead:
            yield Done("slew", name)
    if not delve.living():
        return
    yield from (Done("rescued", name) for name in rescued(delve))
    for back in comebacks(delve, ""):
        yield Done("spared" if back.why == "beaten" else back.why, back.name)
    if story.conclusions and delve.state.over == "won":
        if MISTAKEN in world.flags:
            yield Done("mistaken")
        elif SECRET in world.clues:
            yield Done("solved")
    finds = (i for i in world.pack if i.id in delve.site.items and i.kind == "goods" and i.value)
    if trophy := max(finds, key=lambda item: item.value, default=None):
        yield Done("trophy", trophy.name)


def died_in_the_ending(delve: Delve) -> list[str]:
    """Those of whom its words may mean that. It is better to lose one than to raise one."""
    adventure = delve.site.adventure
    grim = [line for line in _SENTENCE.split(endings.last_words(delve)) if _DEATH.search(line)]
    names = dict.fromkeys(
        [m.name for m in adventure.story.cast] + [p.name for p in adventure.people]
    )
    return [name for name in names if any(name.lower() in line.lower() for line in grim)]


def rescued(delve: Delve) -> list[str]:
    world, gone = delve.world, died_in_the_ending(delve)
    gone += (g.leader for g in delve.site.groups.values() if g.id in world.slain)
    out = world.brought_out + world.companions * (delve.state.over == "won")
    return [
        person.name
        for person in (delve.site.people[person] for person in dict.fromkeys(out))
        if person.captive
        and person.name not in gone
        and f"recruited/{person.id}" not in world.attempted
    ]


def comebacks(delve: Delve, place: str) -> Iterator[Comeback]:
    """Only the living come back, and nobody of whom the ending has disposed."""
    site, world, last_words = delve.site, delve.world, endings.last_words(delve).lower()

    def of(why: Reason, name: str, group: Group) -> Iterator[Comeback]:
        kind = group.members[0]
        if group.folk in PEOPLE and group.mind == "speaks" and name.lower() not in last_words:
            yield Comeback(why, name, place, group.folk, kind.singular, kind.plural)

    for group_id, how in world.spared.items():
        if group_id in site.home and group_id != FOE:
            group = site.groups[group_id]
            yield from of("spared" if how == "spared" else "beaten", group.leader, group)
    for faction in site.factions.values():
        groups = [g for g in site.groups.values() if g.faction == faction.id and g.id in site.home]
        bands = sorted(groups, key=lambda group: -group.members[0].count)
        won_over = (
            group.attitude != "friendly" == surroundings.attitude(delve, group)
            and group.id in world.examined
            and group.id not in world.slain
            for group in groups
        )
        if bands and faction.id in world.betrayed:
            yield from of("betrayed", faction.name, bands[0])
        elif any(won_over) and delve.state.over == "won":
            yield from of("befriended", faction.name, bands[0])
