"""Asking someone about a person, a place or a clue.

Anyone at peace tells what is common knowledge here. What the story has them keep, they keep: the
party learns only that there is more to be had.
"""

import re

from undercroft import english
from undercroft.adventure.contents import Clue, Group
from undercroft.adventure.effects import Effects
from undercroft.adventure.places import Area
from undercroft.adventure.story import CastMember
from undercroft.crawl import clock, describing, events, informing, surroundings
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import approaches, meeting, reactions

_MINUTES = 2
_SLIGHT = frozenset(
    "the and for you your his her him she its they them their this that these those what who whom "  # noqa: SIM905
    "where when why how are was were has had have does did can know about with from there here any "
    "anything not but all out off one old sir".split()
)
_THE_WAY_AHEAD = {
    "ahead",
    "place",
    "dange",
    "trap",
    "way",
    "lie",
    "advic",
    "news",
    "aroun",
    "secre",
}
"""As `_words` has them."""


def ask(delve: Delve, group: Group, topic: str) -> None:
    if group.id not in delve.world.examined:
        meeting.greet(delve, group)
        if delve.state.fights_due:
            return
    words = _words(topic)

    def reply(how: events.Answering, name: str = "", text: str = "") -> None:
        delve.table.tell(events.Answered(group.leader or group.name, how, name, text))

    hostile = surroundings.attitude(delve, group) == "hostile"
    if hostile and group.id not in delve.world.overcome:
        reply("refuses")
        return
    told = len(delve.table.told)
    person, area = _person(delve, words), _place(delve, words)
    if person and (not area or words & _words(person.name)):
        _of_a_person(delve, group, person)
    elif area:
        _of_a_place(delve, group, area)
    elif clue := _hearsay(delve, group, words):
        reply("tells")
        if clue.id in delve.world.clues:
            delve.table.tell(events.Learned(clue.text, "again"))
        else:
            describing.learn(delve, clue.id)
    if label := _price_of_more(delve, group, words):
        reply("holds-back", text=label)
    if len(delve.table.told) == told:
        willing = surroundings.attitude(delve, group) == "friendly" or words <= _THE_WAY_AHEAD
        confides = (
            willing and informing.news(delve) and reactions.first_time(delve, "confided", group)
        )
        reply("cannot-say" if not confides else "tells" if words <= _THE_WAY_AHEAD else "instead")
        if confides:
            informing.inform(delve)
    clock.spend(delve, _MINUTES)


def _words(text: str) -> set[str]:
    """Cut short, so that "knocking" finds "knocked"."""
    words = (word for word in english.bare_words(text) if len(word) > 2 and word not in _SLIGHT)
    return {word.removesuffix("s")[:5] for word in words}


def _person(delve: Delve, words: set[str]) -> CastMember | None:
    def fit(member: CastMember) -> int:
        # "The king's champion" is not the king.
        role = _words(re.sub(r"\S+['’]s\b| of .*", "", member.role))
        return 2 * len(words & _words(member.name)) + (bool(words) and words <= role)

    best = max(delve.site.adventure.story.cast, key=fit, default=None)
    return best if best and fit(best) else None


def _place(delve: Delve, words: set[str]) -> Area | None:
    """Nobody speaks of what lies behind a secret door."""
    named = (a for a in informing.nearby(delve) if words and words <= _words(a.name))
    return next(named, None) if delve.inside else None


def _of_a_person(delve: Delve, group: Group, person: CastMember) -> None:
    speaker, tell = group.leader or group.name, delve.table.tell
    if person.role:
        tell(events.Answered(speaker, "person", person.name, person.role))
    nearby = informing.nearby(delve) if delve.inside else ()
    home = next((area for area in nearby if area.id == person.area), None)
    theirs = delve.site.groups.get(person.group or "")
    if home and home.id != delve.inside and theirs and not theirs.hidden:
        delve.world.mapped[home.id] = delve.world.mapped.get(home.id) or person.name
        tell(events.Answered(speaker, "whereabouts", person.name, informing.name_of(home)))


def _of_a_place(delve: Delve, group: Group, area: Area) -> None:
    speaker, name = group.leader or group.name, informing.name_of(area)
    if area.id == delve.inside:
        return
    dwellers = english.listed(other.name for other in area.groups if not other.hidden)
    delve.world.mapped[area.id] = delve.world.mapped.get(area.id) or dwellers
    delve.table.tell(events.Answered(speaker, "dwellers" if dwellers else "place", name, dwellers))


def _taught(delve: Delve, effects: Effects) -> list[Clue]:
    return [delve.site.clues[effect.clue] for effect in effects if effect.do == "learn"]


def _hearsay(delve: Delve, group: Group, words: set[str]) -> Clue | None:
    """What they have said before, or what is said in town."""
    rumours = [delve.site.clues[clue] for clue in delve.site.adventure.story.rumours]
    given = [clue for way in group.approaches for clue in _taught(delve, way.success)]
    known = [c for c in (*_taught(delve, group.on_greet), *given) if c.id in delve.world.clues]
    best = max((*known, *rumours), key=lambda c: len(words & _words(c.text)), default=None)
    return best if best and len(words & _words(best.text)) >= min(2, len(words) or 1) else None


def _price_of_more(delve: Delve, group: Group, words: set[str]) -> str:
    """The label of something on offer that would get a clue on the matter out of them."""
    cast = delve.site.adventure.story.cast
    knows = " ".join(member.knows for member in cast if member.group == group.id)
    offered = {move.about[0] for move in approaches.moves(delve, surroundings.target(group), group)}
    for way in group.approaches:
        for clue in _taught(delve, way.success) if way.label in offered else ():
            bears = not words or words & _words(f"{clue.text} {knows}")
            if bears and clue.id not in delve.world.clues:
                return way.label
    return ""
