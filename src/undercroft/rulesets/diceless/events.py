"""What these rules tell. `data/wording.toml` has the words, chosen by each event's `how`."""

import re
from typing import Literal

from undercroft import english
from undercroft.adventure.vocabulary import Attitude
from undercroft.crawl.toolkit import AttackRoll, Event, SimpleEvent
from undercroft.rulesets.diceless.catalogue import DATA, GEAR_KINDS, Drink, Fatal, read

_STORY = read("story", dict[str, list[str]])


Deed = Literal[
    "cast", "scroll", "staff", "ring", "fades", "talent", "interprets", "tool", "solved",
    "rolled-well", "rolled-ill", "paid", "toiled", "by-skill", "beyond", "softened", "floats",
    "stripped", "donned", "takes", "duty", "run", "walk", "map", "no-map", "winded", "filched",
    "too-bulky", "not-fooled", "illusion", "diverted", "crept", "crept-ahead", "pact", "feast",
    "refused", "bargained",
]  # fmt: skip
FightDeed = Literal[
    "expected", "ambush", "edge", "half-blind", "cramped", "daylight", "reinforced", "unwatched",
    "unlucky", "breath", "spikes", "lightning", "rocks", "arrows", "cover", "pinned", "drawn-in",
    "break-cover", "crawl-away", "lanterns", "darkened", "unshuttered", "necromancy", "few-eyes",
    "phantoms", "undeceived", "mirror", "saved", "blind", "bodiless", "silver-only", "volley",
    "dart", "bolt", "harmless", "holy-water", "poison", "leader", "vanished", "turn-tail",
    "open-road", "cut-off", "drawn-off", "slammed", "caught", "infighting", "yielded",
    "give-ground", "reels", "missiles", "regenerate", "half-there",
]  # fmt: skip
Suffering = Literal[
    "mortal", "by-armour", "by-amulet", "by-skill", "martyr", "eaten", "petrify", "grapple",
    "constrict", "web", "disease", "plague", "vampirism", "lycanthropy", "terror", "dissolved",
    "burns", "poison", "plague-worsens", "doomed", "ring-drained", "no-healing", "thirsty", "lost",
    "cost", "given", "broken", "ruined", "map-ruined", "too-much-silver", "oathbroken", "hiccups",
    "blue", "heavy-legs", "grab", "paralyse", "venom", "drain", "infection",
]  # fmt: skip
Gain = Literal[
    "healed", "water", "points", "talent", "longer-spells", "trailblazer", "mended", "cured",
    "bought",
]  # fmt: skip
Insight = Literal[
    "weak", "average", "strong", "monster", "notices", "worn-way", "nothing-hidden", "recalls",
    "dwellers", "deserted", "vision", "vision-trap", "vision-calm", "vision-way", "water-way",
    "water-here", "no-water", "feeling", "no-feeling", "tracks", "no-tracks", "evil", "lanterns",
    "no-evil", "fierce", "hunted", "blood-trail",
]  # fmt: skip
Townsperson = Literal["innkeeper", "veteran", "sexton"]


class Did(SimpleEvent[Deed]):
    """Whatever has no tone of its own."""


class Fought(SimpleEvent[FightDeed]):
    tone = "fight"


class Suffered(SimpleEvent[Suffering]):
    tone = "harm"


class Won(SimpleEvent[Gain]):
    tone = "gain"


class Sensed(SimpleEvent[Insight]):
    tone = "clue"


class Touched(SimpleEvent[Literal["flaw", "gift", "magic", "tie"]]):
    """A room has touched a character's nature."""


class Felt(SimpleEvent[Attitude]):
    tone = "clue"


class Turned(SimpleEvent[Fatal]):
    """A fatal ailment has run its course."""

    tone = "harm"


class Drank(SimpleEvent[Drink]):
    """A character has drunk this."""


class Gossiped(SimpleEvent[Townsperson]):
    tone = "clue"


class HadNoNews(SimpleEvent[Townsperson]):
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

    how: Literal["unhurt", "hurt"]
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
