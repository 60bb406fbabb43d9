"""What the crawl tells. `wording.toml` has the words."""

from importlib.resources import files
from typing import ClassVar, Generic, Literal, TypeVar

from undercroft.adventure.story import Rank
from undercroft.adventure.vocabulary import Affliction
from undercroft.crawl.state import Barrier, Outcome, Remains
from undercroft.engine.choices import Words
from undercroft.engine.events import Event, Tone
from undercroft.engine.phrases import Phrasebook
from undercroft.engine.table import Counted

PHRASES = Phrasebook(files("undercroft.crawl") / "wording.toml")

How = TypeVar("How", bound=str)

Happening = Literal[
    "darkness", "torch-lit", "torch-out", "next-torch", "last-torch", "no-torch", "glow-fades",
    "brand", "mapped", "heirloom", "nowhere-to-go", "held-up", "search-fails", "done", "old-news",
    "retraced", "no-choice", "no-good", "decide", "rest", "camp", "regrouped", "now-escape",
    "road-out", "road-back", "gossip", "beyond", "meanwhile", "nobody-home", "answered", "far-door",
    "word-spreads", "shut-in", "no-sign",
]  # fmt: skip
Dealing = Literal[
    "hailed", "approached", "gone", "here", "unseen", "comes", "unaware", "bars", "roused",
    "yields", "friendly", "neutral", "hostile", "foreign", "silent", "unmoved", "fed", "sneaked",
    "caught", "robbed", "looted", "poor", "arrives", "leaves", "found", "hidden-from", "woken",
    "warned",
]  # fmt: skip
PartyChange = Literal[
    "stays-awake", "joins", "leaves", "front", "back", "scouts", "meanwhile", "up", "down",
    "eats",
]  # fmt: skip


class Narrated(Event):
    """Text from the adventure."""

    text: str


class ReadAloud(Event):
    tone = "read-aloud"
    text: str


class Happened(Event):
    """Something that needs no names or numbers."""

    how: Happening


class SimpleEvent(Event, Generic[How]):
    """For a rule set: whatever a name, a thing and a number are enough to tell.

    Subclass it with a `Literal` of the things that may be told. The subclass has a table in the
    rule set's wording, with a template for each.
    """

    how: How
    name: str = ""
    thing: Words = ""
    count: int = 0


class Picked(Event):
    """Whom a secret roll has picked. It is told to the referee alone."""

    tone = "aside"
    name: str
    how: Literal["picked", "target"]


class Entered(Event):
    tone = "place"
    area: str
    name: str


class Walked(Event):
    tone = "aside"
    direction: str
    way: str


class ExitSeen(Event):
    direction: str
    way: str
    hint: str


class SealSeen(Event):
    direction: str
    way: str
    hint: str


class DoorTried(Event):
    way: str
    how: Literal[Barrier, "holds"]


class DoorOpened(Event):
    way: str
    name: str
    how: Literal["unlocked", "picked", "forced", "battered", "opened"]


class DoorClosed(Event):
    direction: str


class Heard(Event):
    direction: str
    sound: str


class Looked(Event):
    name: str
    text: str


class Noticed(Event):
    """What a free look shows."""

    name: str
    text: str


class Informed(Event):
    tone = "clue"
    how: Literal["trap", "door", "group"]
    place: str
    thing: str


class FoundNothing(Event):
    name: str


class Found(Event):
    tone = "gain"
    name: str


class FoundDoor(Event):
    tone = "gain"
    direction: str


class WayBarred(Event):
    name: str


class Tried(Event):
    tone = "aside"
    label: str


class Gained(Event):
    tone = "gain"
    things: tuple[str, ...]


class FeeEarned(Event):
    tone = "gain"
    coins: int


class Lost(Event):
    tone = "harm"
    things: tuple[str, ...]


class Learned(Event):
    tone = "clue"
    text: str
    how: Literal["secret", "hint", "lore", "prophecy", "rumour", "again"] = "hint"


class Afflicted(Event):
    tone = "harm"
    name: str
    how: Affliction
    skill: str


class Recovered(Event):
    name: str
    condition: str


class TimePassed(Event):
    tone = "aside"
    minutes: int


class GroupDid(Event):
    """Something between the party and a group."""

    name: str
    how: Dealing


class Paid(Event):
    name: str
    coins: int


class FightBegan(Event):
    tone = "fight"
    name: str
    how: Literal["even", "party", "foes"]
    """Who is surprised."""


class Threatened(Event):
    """What the foes are about to do."""

    tone = "fight"
    threats: tuple[Words, ...]


class PropUsed(Event):
    tone = "fight"
    how: Literal["topple", "ignite", "plunge", "shelter"]
    name: str
    thing: str
    foe: str


class Spared(Event):
    how: Literal["talks", "silent"]
    name: str


class Met(Counted):
    """The party has met these kinds of monster."""

    kinds: tuple[str, ...]


class FightEnded(Event):
    tone = "fight"
    how: Outcome
    rounds: int


class AttackRoll(Event):
    """The base of every rule set's attack events."""

    tone: ClassVar[Tone] = "fight"


class Used(Counted):
    """A spell, power, talent or magic item took effect."""

    name: str


class Died(Event):
    tone = "harm"
    name: str
    area: str


class Tended(Event):
    """Something is done with a dead character's body."""

    how: Remains
    name: str


class Remembered(Event):
    name: str
    fate: Words


class Mourned(Event):
    epitaph: str


class Recovering(Event):
    how: Literal["there", "home"]
    name: str


Fare = Literal["fed", "unfed"]


class Travelled(Event):
    tone = "aside"
    how: Fare
    days: str
    rations: int


class TooDear(Event):
    name: str
    thing: str
    coins: int


class PartyChanged(Event):
    name: str
    how: PartyChange


class Sold(Event):
    tone = "gain"
    name: str
    coins: int


class Bought(Event):
    tone = "gain"
    how: Literal["torches", "rations"]
    count: int
    coins: int


class Ended(Event):
    tone = "ending"
    how: Literal["won", "lost", "withdrew"]


class Ranked(Event):
    tone = "ending"
    how: Rank


class SignSeen(Event):
    """The sign of a step of the story's clock."""

    tone = "read-aloud"
    sign: str


class Concluded(Event):
    tone = "clue"
    text: str
    how: Literal["right", "wrong"]


class HeardComing(Event):
    direction: str
    sound: str


class Counting(Event):
    heads: str


class Stirred(Event):
    """A noise has woken something next door."""

    direction: str


class SetOff(Event):
    """A noise has set off something that is kept as an alarm."""

    name: str


class CrossedPaths(Counted):
    """The party has met a group that was on the move."""


class RanOff(Event):
    direction: str


class WordSpread(Event):
    name: str
    how: Literal["fought", "betrayed"]


class Replaced(Event):
    name: str
    fallen: str
    id: str
    fallen_id: str


class Whispered(Event):
    tone = "aside"
    text: str
    names: tuple[str, ...]


class Revealing(Event):
    """What is told next is about this thing, and is taken back if the thing is hidden again."""

    id: str
    """Empty once there is no more to tell of it."""


class Concealed(Event):
    tone = "aside"
    id: str
    name: str


Ruling = Literal[
    "works", "fails", "useless", "lacking", "no-flame", "seen", "absent", "short", "needed",
    "watched", "again", "deaf", "only-way", "too-wet", "fireproof", "alive", "mindless", "beast",
    "no-door", "shut-already", "proof", "meddled", "damaged", "burnt", "wrecked", "left", "fixed",
    "handled", "from-afar", "knocked", "clatter", "wedged", "unfastened", "let-by", "softened",
    "thanked", "off-guard", "offered", "pleased", "stared-at", "kindled", "no-leisure", "wise",
    "swayed", "unswayed",
    "still-shut", "still-open", "unanswered", "prepared", "kept", "used-up", "minded",
    "resented", "caught", "unnoticed", "not-so-easy", "spurned", "vantage", "no-view",
    "slipped", "heeded", "dead-end", "deep", "braced", "too-wide", "attempted", "unsold", "dared",
]  # fmt: skip
Upshot = Literal[
    "shifted", "loosened", "cleaned", "erased", "crossed", "inert", "sounded", "mess", "tended",
    "quenched", "wetted", "filled", "covered", "placed", "written", "mended", "fastened", "lit",
    "dug", "rested", "warmed", "studied", "copied", "drunk", "eaten", "inedible", "stone", "metal",
    "wood", "cloth", "water", "corpse", "fire", "alive", "felt", "smelt", "unsuited", "called",
    "severed", "oiled", "plugged", "strewn", "soaked", "worked", "worn", "unwatched",
    "carried", "stowed", "readied", "bound", "toppled", "spoken", "raised", "sipped",
    "bared", "restored", "darkened", "dumped", "muffled", "alight",
]  # fmt: skip
StuntOutcome = Literal[
    "failed", "blinded", "floored", "rammed", "caught", "fumbles", "struck", "scorched", "diverted",
    "wavers", "routed", "outflanked", "sheltered",
]  # fmt: skip
Unaimed = Literal[
    "kneel", "bow", "pray", "sing", "dance", "sit", "wave", "laugh", "mark", "shout", "hide",
    "wait", "smell", "prepare",
]  # fmt: skip
Answering = Literal[
    "refuses", "tells", "holds-back", "cannot-say", "instead", "person", "whereabouts", "place",
    "dwellers",
]  # fmt: skip


class Improvised(Event):
    target: str
    means: Words
    aim: str
    how: Ruling
    doing: str = ""
    """The whole deed, as it follows "you": "wedge the door with a plank"."""


class Handled(Event):
    """What comes of a deed on which nothing hangs."""

    how: Upshot
    target: str


class StuntTried(Event):
    tone = "fight"
    how: Literal["one", "all"]
    name: str
    doing: str


class StuntSettled(Event):
    tone = "fight"
    how: StuntOutcome
    foe: str


class Gestured(Event):
    how: Unaimed


class Answered(Event):
    speaker: str
    how: Answering
    name: str = ""
    text: str = ""
