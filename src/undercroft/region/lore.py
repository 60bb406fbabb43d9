"""The region's own content, from `content/data/region`."""

import tomllib
from functools import cache
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from undercroft.adventure.vocabulary import Folk, Skill, Trait
from undercroft.content import bundled, slots
from undercroft.crawl.protocol.travel import Going
from undercroft.crawl.region import DeedKind, Region
from undercroft.engine.streams import Stream

T = TypeVar("T")
SETTLER = "settler"


class Written(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Setting(Written, frozen=True):
    regions: list[str]
    neighbours: list[str]


class Places(Written, frozen=True):
    towns: list[str]
    lords: list[str]
    names: list[str]
    inns: list[str]
    sites: dict[str, list[str]]
    settings: dict[str, Setting]
    roads: dict[str, list[str]]
    told: dict[str, list[str]]


class Ware(Written, frozen=True):
    kind: Literal["rations", "torches", "map", "tip", "edge", "cure", "tool"]
    offer: str
    price: float
    amount: int = 0
    name: str = ""
    trait: Trait | None = None


class Townsperson(Written, frozen=True):
    names: list[str]
    role: str
    manner: str
    want: str
    greets: str
    asks: list[str]
    warm: str
    cold: str
    sells: Ware
    wish: str = ""
    hint: str = ""
    found: str = ""
    thanks: str = ""


class Change(Written, frozen=True):
    id: str
    kind: Literal["price", "person", "road", "room"]
    good: bool
    text: str
    beset: bool = False
    fatal: str = ""
    thing: str = ""
    seen: str = ""
    closer: str = ""
    label: str = msgspec.field(default="", name="try")
    then: str = ""
    sprung: str = ""


class Try(Written, frozen=True):
    label: str
    then: str
    test: Skill | None = None
    otherwise: str = ""
    manner: Literal["plain", "careful", "bold"] = "plain"
    stake: int = 0


class Meeting(Written, frozen=True):
    id: str
    sort: Literal["foes", "travellers", "spared", "beaten", "betrayed", "befriended"]
    seen: str
    greeting: str
    tries: list[Try]
    going: list[Going] = []
    folk: Folk = "outlaws"
    are: tuple[str, str] | None = None
    parley: Skill | None = None


class Work(Written, frozen=True):
    name: str
    does: str
    price: int = 0
    needs: str = ""
    told: str = ""


class Taking(Written, frozen=True):
    label: str
    test: Skill
    slow: str
    slip: str


class Thread(Written, frozen=True):
    id: str
    title: str
    foes: tuple[str, ...]
    band: str
    are: tuple[str, str]
    folk: Folk
    token: str
    tokens: str
    rumour: str
    aim: str
    finds: list[str]
    take: Taking
    learnt: list[str]
    meets: list[str]
    gloats: list[str]
    threats: list[str]
    gains: list[str]
    ahead: str
    behind: str
    stand: str
    trump: Try
    broken: str
    costly: str
    escaped: str
    triumphant: str
    setting: str = ""


def _read(name: str, kind: type[T]) -> T:
    text = (bundled.DATA / "region" / f"{name}.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), kind)


@cache
def places() -> Places:
    return _read("places", Places)


@cache
def people() -> dict[str, Townsperson]:
    return _read("people", dict[str, Townsperson])


@cache
def talk() -> dict[DeedKind, list[str]]:
    return _read("talk", dict[DeedKind, list[str]])


@cache
def changes() -> dict[str, Change]:
    return {change.id: change for change in _read("changes", dict[str, list[Change]])["change"]}


@cache
def meetings() -> list[Meeting]:
    return _read("meetings", dict[str, list[Meeting]])["meeting"]


@cache
def works() -> dict[str, Work]:
    return _read("base", dict[str, Work])


@cache
def threads() -> dict[str, Thread]:
    return {thread.id: thread for thread in _read("threads", dict[str, list[Thread]])["thread"]}


def foe(region: Region) -> str:
    """Whoever leads the opponent's people now."""
    return region.foes[0] if region.foes else f"the last of {threads()[region.thread].band}"


def worded(region: Region, text: str, **values: str) -> str:
    """With its slots filled. The values are never read as slots themselves."""
    known = {"town": region.town, "lord": region.lord, "foe": foe(region)}
    known |= {"band": threads()[region.thread].band} | values
    known["site in capitals"] = known.get("site", "").upper()
    return slots.fill(text, lambda slot: slots.Filling(known[slot]))


def told(region: Region, what: str, turn: int = 0) -> str:
    """One of the ways of telling something. Each comes round before any is told again."""
    return in_turn(region, places().told[what], turn)


def in_turn(region: Region, lines: list[str], turn: int) -> str:
    return Stream(region.seed, lines[0]).shuffled(lines)[turn % len(lines)]
