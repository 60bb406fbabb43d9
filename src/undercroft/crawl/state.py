"""All that changes in a game. It is saved as it stands, so a new field needs a default."""

from collections.abc import Container
from typing import TYPE_CHECKING, Generic, Literal

from msgspec import Struct, field
from typing_extensions import TypeVar

from undercroft.adventure.contents import Item
from undercroft.adventure.vocabulary import Affliction, Attitude
from undercroft.engine.choices import Target

Ending = Literal["won", "lost", "withdrew"]
Phase = Literal["gathering", "setting-out", "dungeon", "road-out", "town", "road-back"]
Surprised = Literal["party", "foes"] | None
Barrier = Literal["stuck", "locked", "sealed", "portcullis", "one-way", "blocked"]
Outcome = Literal["won", "spared", "routed", "broke-off", "fled", "lost"]
"""`spared` and `routed` are wins; the routed take their loot with them. Foes that `broke-off` are
unbeaten, and guards among them still bar the way.
A rule set that lets a beaten party live revives it and says `fled`.
"""

Remains = Literal["lying", "carried", "buried", "home"]
"""Of a dead character. Those `lying` or `buried` are in the character's `area`."""

ALIVE = ("up", "down")
OPPOSITE_SIZE: dict[Affliction, Affliction] = {"shrunk": "enlarged", "enlarged": "shrunk"}


Name = TypeVar("Name", bound=str, default=Affliction, contravariant=True)
"""The names of conditions: the adventure's afflictions, or those and a rule set's own."""


class Condition(Struct, Generic[Name]):
    name: Name
    until: int = 0
    """The minute at which it ends by itself; 0 if it never does."""
    skill: str = ""
    amount: int = 0


class HasConditions(Generic[Name]):
    """For a struct with a field `conditions`: a character, or a rule set's foe."""

    if TYPE_CHECKING:
        conditions: list[Condition[Name]]
    else:
        __slots__ = ()

    def condition(self, name: Name) -> Condition[Name] | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def suffers(self, names: Container[Name]) -> bool:
        """From any of these."""
        for condition in self.conditions:  # noqa: SIM110 (a loop is three times as quick)
            if condition.name in names:
                return True
        return False

    def shed(self, *names: Name) -> None:
        self.conditions = [c for c in self.conditions if c.name not in names]


class Hero(Struct, HasConditions[Name], Generic[Name], kw_only=True, forbid_unknown_fields=True):
    """What the crawl knows of a character. A rule set's subclass adds the sheet.

    Players may read every field, so none may hold a secret.
    """

    id: str
    name: str
    status: Literal["up", "down", "dead", "retired"] = "up"
    """`down` is alive but helpless, and carried along."""
    rank: Literal["front", "back"] = "front"
    hired: bool = False
    conditions: list[Condition[Name]] = []
    area: str = ""
    waiting: bool = False
    """Left behind while others act."""
    came_by: str | None = None
    """While waiting: the link by which they came into their area."""
    replaced: bool = False

    @property
    def living(self) -> bool:
        return self.status in ALIVE

    @property
    def as_target(self) -> Target:
        return Target("hero", self.id, self.name)


class Fight(Struct, kw_only=True):
    """A fight in progress. A rule set's subclass adds the foes and the turn order."""

    group: str
    round: int = 1
    autoplay: tuple[int, int] | None = field(default=None, name="pressing")
    """While "fight on" plays: the alarm level when it began, and the round at which it stops."""
    aims: dict[str, str] = {}
    """By foe id, whom it will go for on its next turn."""


class Records(Struct):
    """What a rule set keeps track of besides characters and fights. Players never see it."""


class Legacy(Struct, frozen=True):
    """Something that one game leaves for a later one to find."""

    item: Item
    story: str
    """Whose it was: "Wulfric bore it until he fell in the Salt Gaol"."""


class Bequest(Struct, frozen=True):
    """A legacy that lies where its owner fell."""

    legacy: Legacy
    owner: str
    area: str = ""
    """Empty once it has been brought home."""


class Errand(Struct, frozen=True):
    """Where a group is going."""

    why: Literal["round", "noise", "home"]
    to: str
    due: int
    """The minute at which it next moves."""
    stop: int = 0
    """The place of `to` in its round."""
    heard_in: str = ""
    """The area in which the party has heard it coming."""


class World(Struct):
    """What the party has found out and changed. Sets are for asking, never for iterating over.

    Every value in these fields is immutable, so a shallow copy of each field is a full copy.
    """

    entered: dict[str, int] = {}
    """Visits to each area."""
    described: set[str] = set()
    """Areas that have been seen in the light."""
    unmapped: set[str] = set()
    """Areas that were entered while nobody was drawing the map."""
    mapped: dict[str, str] = {}
    doors: dict[str, Literal["open", "jammed", "blocked"]] = {}
    found: set[str] = set()
    """Secret doors and hidden features."""
    examined: set[str] = set()
    """Doors tried, features looked at and groups greeted."""
    attempted: set[str] = set()
    """Ids of things that can be tried once: searches, approaches, triggers."""
    overcome: set[str] = set()
    edges: set[str] = set()
    flags: set[str] = set()
    attitudes: dict[str, Attitude] = {}
    aware: set[str] = set()
    """Groups that know of the party."""
    gone: set[str] = set()
    losses: dict[str, tuple[str, ...]] = {}
    """For each group that outlasted a fight, the kind of each member that did not."""
    fallen: dict[str, str] = {}
    """Beaten groups that have not been looted, and where they lie."""
    clues: list[str] = []
    pack: list[Item] = []
    """What the party carries in common."""
    companions: list[str] = []
    rests: dict[int, int] = {}
    """On each floor."""
    heirlooms: dict[str, Legacy] = {}
    """Earlier games' legacies, by the area where each waits."""
    legacies: list[Legacy] = []
    """Those that this game leaves."""
    removed: set[str] = set()
    """Features that are no longer there."""
    slain: set[str] = set()
    """Groups whose first member has been killed."""
    whereabouts: dict[str, str] = {}
    """The area of each group that is not where the adventure put it."""
    posts: dict[str, str] = {}
    """Where those that have moved for good now belong."""
    errands: dict[str, Errand] = {}
    grudges: dict[str, Literal["fought", "betrayed"]] = {}
    """What the party has done to each faction, until the faction learns of it."""
    warned: set[str] = set()
    """Groups that runaways have told of the party."""
    steps: dict[str, int] = {}
    """The steps of the clock whose time has come, and the minute of each."""
    missed: list[str] = []
    """Flags that were set while the party was out of the dungeon."""
    noticed: set[str] = set()
    """The changes to areas that the party has been told of."""
    concluded: list[str] = []
    remains: dict[str, Remains] = {}
    """By the id of each character who has died."""
    mourned: list[str] = []
    """The epitaphs of those who fell in the campaign's last adventure."""
    bequests: list[Bequest] = []
    """Those that have yet to be found."""
    spared: dict[str, Literal["spared", "routed"]] = {}
    """Groups that were beaten, and whose first member lived."""
    betrayed: set[str] = set()
    """Factions."""
    brought_out: list[str] = []
    """Companions who have left the party at a way out."""


H = TypeVar("H", bound=Hero, default=Hero)
F = TypeVar("F", bound=Fight, default=Fight)
R = TypeVar("R", bound=Records, default=Records)
# What holds a game can be handed to the crawl, which sees a plain `Hero` and `Fight` in it. The
# crawl gives a rule set back only the characters and the fight that it found there.
H_co = TypeVar("H_co", bound=Hero, default=Hero, covariant=True)
F_co = TypeVar("F_co", bound=Fight, default=Fight, covariant=True)
R_co = TypeVar("R_co", bound=Records, default=Records, covariant=True)


class State(Struct, Generic[H_co, F_co, R_co]):
    heroes: list[H_co]
    records: R_co
    house: dict[str, bool | int | str]
    """The value of every house rule, so that a game goes on as it began if a default changes."""
    phase: Phase = "setting-out"
    over: Ending | None = None
    goal_reached: bool = False
    area: str = ""
    """Where the characters who are not waiting stand."""
    came_by: str | None = None
    minutes: int = 0
    coins: int = 0
    torches: int = 0
    """Unlit ones."""
    rations: int = 0
    """In days of food for one."""
    torch_left: int = 0
    torch_lit: bool = False
    glow_until: int = 0
    """The minute at which a magical light fades."""
    fight: F_co | None = None
    fights_due: list[tuple[str, Surprised]] = field(default_factory=list, name="brewing")
    """Fights that begin as soon as this move ends."""
    visitor: str | None = None
    """A wandering group that has come upon the party."""
    hunted: bool = False
    """The party has run from a patrol, and cannot rest until it gets somewhere new."""
    slipped: list[str] = []
    """Groups that are paying no attention, for as long as the party stays in this area."""
    world: World = field(default_factory=World)
    delay: int = 0
    """The minutes by which the steps of the clock are put off."""
    stirred: int = 0
    """The minute up to which the dungeon's creatures have moved."""
    ending: str = ""
    """The id of the story's ending that a win has earned."""
    stage: Literal["", "home", "road"] = ""
    """Where a campaign's party is, until it first goes in. The story's time has not begun."""
    began: int = 0
    """The minutes that went by before it did."""
