"""What these rules tell. `data/wording.toml` has the words, chosen by each event's `how`."""

import re

from undercroft import english
from undercroft.crawl.toolkit import AttackRoll, Did, Event
from undercroft.rulesets.diceless.catalogue import DATA, GEAR_KINDS, read

_STORY = read("story", dict[str, list[str]])


class Sensed(Did):
    tone = "clue"


class Lodged(Event):
    nights: int
    coins: int


class Wounded(Event):
    tone = "harm"
    name: str
    wounds: int
    wounds_left: int


class Exchange(Event):
    """One round, as a story."""

    tone = "fight"
    round: int
    name: str
    weapon: str
    foe: str
    several: bool
    blow: str
    scenery: str


class Beaten(Event):
    tone = "fight"
    foe: str
    several: bool
    falls: str


class Diced(AttackRoll):
    """A round's roll, in the variant with dice."""

    how: str
    name: str
    face: int


def _agreeing(phrase: str, *, several: bool) -> str:
    return re.sub(r"\[(\w+)\]", "" if several else r"\1", phrase)


@DATA.phrases.writes(Wounded)
def _wounded(event: Wounded) -> str:
    left = f"{event.wounds_left} left" if event.wounds_left else "the next is fatal"
    return f"{event.name} takes {english.counted(event.wounds, 'wound')} ({left})."


@DATA.phrases.writes(Exchange)
def _exchange(event: Exchange) -> str:
    turn = event.round + len(event.name)
    strokes = GEAR_KINDS[event.weapon].strokes if event.weapon else _STORY["unarmed"]
    blow = _agreeing(event.blow, several=event.several)
    lines = [
        f"{event.name} {strokes[turn % len(strokes)]}.",
        f"{english.capital(event.foe)} {blow}.",
    ]
    if event.round % 2 == 0:
        lines.reverse()
    if event.scenery:
        lines.insert(
            0,
            _STORY["scenery"][(event.round // 3 + len(event.foe)) % len(_STORY["scenery"])].format(
                event.scenery
            ),
        )
    elif event.round > 3 and event.round % 3 == 1:
        lines.insert(0, _STORY["weariness"][(event.round // 3 - 1) % len(_STORY["weariness"])])
    return f"Round {event.round}. {' '.join(lines)}"


@DATA.phrases.writes(Beaten)
def _beaten(event: Beaten) -> str:
    return f"{english.capital(event.foe)} {_agreeing(event.falls, several=event.several)}."
