"""What these rules tell. `data/wording.toml` has the words."""

from typing import Generic, Literal, TypeVar

from undercroft.adventure.vocabulary import Cause
from undercroft.crawl.toolkit import AttackRoll, Event, SimpleEvent
from undercroft.rulesets.realms.catalogue import Career, Helplessness, Imposable, Race, Seat

Deed = Literal[
    "recovered", "ring-crumbles", "flesh", "bolts", "wakes", "no-worse",
    "wields", "packs", "pairs", "floats", "breathes-water", "trap-misses", "pouch", "wages",
    "stays-on", "masterless", "healer-paid", "guild-paid", "money-left", "unpaid", "flaw",
    "tries-on", "packed-armour", "keeps", "no-use", "casts", "prays", "uses", "solves", "globe",
    "evil-here", "evil-beyond", "fooled", "not-fooled", "wand-points", "dresses", "portal",
    "probes", "sent-ahead", "decipher", "prod", "new-career", "lent", "level-caps",
    "nothing-to-heal", "nothing-spoiled", "nothing-gives", "overloaded", "rest-broken",
    "stalemate", "rested", "inn", "no-lesson", "no-evil", "teleport", "unheard", "decoy",
    "wand-still", "map-drawn",
]  # fmt: skip
FightDeed = Literal[
    "slain", "lucky-strike", "about-to-hit", "destroyed", "burnt", "banished", "petrified",
    "swallowed", "seared", "unaffected", "troll-falls", "troll-rises", "bat", "sunburnt",
    "fireball", "breath", "commands", "muted", "decoy", "elf-immune", "veteran-immune",
    "weapon-reroll", "armour-reroll", "unsaved", "runs-off", "makes-off", "suffocates", "gasps",
    "wall", "bare-wall", "round-the-wall", "bears", "bears-turn", "flight", "loads", "disarms",
    "holds", "to-front", "to-back", "steady", "breaks", "yields", "spoilt", "protects", "crushed",
    "battered", "scalded", "plunged",
]  # fmt: skip
Suffering = Literal[
    "falls", "worse-poisoned", "worse-diseased", "steals", "steals-coins", "robbed",
    "vampire-returns", "corroded", "ruined", "kit-lost", "ring", "swallowed", "aged",
]  # fmt: skip
Gain = Literal[
    "gets-up", "experience", "own-experience", "level", "hit-points", "title", "lucky-find",
    "recovered-stash", "recovered-loot", "staked", "staked-lid", "learns", "wears", "wields",
    "ingredient", "potted", "raised", "grace", "brews", "studies", "retires", "buys", "hired",
    "income", "stone", "transmutes",
]  # fmt: skip
Note = Literal["hit-points", "special", "no-special", "steals-things", "steals-coins"]
Bequest = Literal["weapon", "relic", "spell", "heirloom"]
How = TypeVar("How", bound=str)
AttackResult = Literal[
    "hit", "resisted", "miss", "foe-miss", "foe-touch", "mauled", "dodged", "special-takes",
    "special-miss", "magic-hit", "magic-takes", "magic-miss", "turncoat-hit", "turncoat-miss",
]  # fmt: skip


class Did(SimpleEvent[Deed]):
    """Whatever has no tone of its own."""


class Fought(SimpleEvent[FightDeed]):
    tone = "fight"


class Suffered(SimpleEvent[Suffering]):
    tone = "harm"


class Won(SimpleEvent[Gain]):
    tone = "gain"


class Noted(SimpleEvent[Note]):
    """What came of a secret roll. It is told to the referee alone."""

    tone = "aside"


class Lured(SimpleEvent[Literal["air", "water", "earth"]]):
    """By a spell of this school."""


class LostTurn(SimpleEvent[Literal[Helplessness, "controlled"]]):
    tone = "fight"


class Founded(SimpleEvent[Seat]):
    tone = "gain"


class BecameHero(SimpleEvent[Literal["warrior", "priest", "wizard"]]):
    tone = "gain"


class Shone(SimpleEvent[Race]):
    """A room has called on a character's gift."""

    tone = "gain"


class Reminded(SimpleEvent[Career]):
    """A room has touched on a character's past."""

    tone = "gain"


class LeftLegacy(SimpleEvent[Bequest]):
    tone = "gain"


class ScoreRolled(Event):
    ability: str
    score: int


class StartedOut(Event):
    name: str
    hit_points: int
    age: int
    coins: int


class Initiative(Event):
    tone = "fight"
    how: Literal["party", "foes"]
    party: int
    foes: int


class Attack(AttackRoll, Generic[How]):
    how: How
    name: str
    target: str
    means: str
    total: int
    defence: str
    points: int
    damage: int = 0


class Attacked(Attack[AttackResult]):
    """An attack that hurt no character."""


class Wounded(Attack[Literal["foe-hit", "special-hit"]]):
    """An attack that hurt a character."""

    tone = "harm"
    left: int = 0


class Checked(Event):
    how: Literal["pass", "fail", "lucky", "unlucky"]
    name: str
    ability: str
    roll: int
    target: int


class Imposed(Event):
    """A condition takes hold."""

    how: Imposable
    name: str
    amount: int = 0
    what: str = ""


class Healed(Event):
    tone = "gain"
    name: str
    amount: int
    left: int


class Harmed(Event):
    tone = "harm"
    how: Cause
    name: str
    damage: int
    left: int


class Bequeathed(Event):
    """The story that goes with a legacy into a later game."""

    how: Bequest
    name: str
    thing: str
    place: str
