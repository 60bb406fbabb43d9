"""A line about each saved thing, and about each point that it can be taken back to."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from undercroft import english
from undercroft.adventure import file
from undercroft.crawl.campaign import Campaign
from undercroft.errors import UndercroftError
from undercroft.store import campaigns, database, gamefile, games

Kind = Literal["adventure", "game", "campaign"]


@dataclass(frozen=True)
class Listing:
    key: str
    """Its file's name, which is safe in a URL. Every method takes this or the name."""
    name: str
    saved: float
    rules: str = ""
    detail: str = ""
    ending: str | None = None
    fault: str = ""
    """Why it cannot be opened, if it cannot."""
    damaged: bool = False
    """The fault is one that `restore` may get round."""


class Point(NamedTuple):
    """A state of a game or a campaign that can be restored."""

    number: int
    detail: str


def describe(kind: Kind, path: Path) -> Listing:
    """One that cannot be opened is listed as such."""
    saved = database.last_saved(path)
    try:
        return {"adventure": _adventure, "game": _game, "campaign": _campaign}[kind](path, saved)
    except UndercroftError as error:
        key, damaged = clean(path.stem), isinstance(error, database.DamagedError)
        return Listing(key, key, saved, fault=clean(str(error)), damaged=damaged)


def clean(name: str) -> str:
    """A shell can hand over bytes that are not text, and no file could hold those."""
    return name.encode(errors="replace").decode()


def _adventure(path: Path, saved: float) -> Listing:
    adventure = file.load(path)
    rooms = english.counted(sum(area.kind == "room" for area in adventure.areas), "room")
    return Listing(path.stem, adventure.title, saved, adventure.rules, rooms)


def _game(path: Path, saved: float) -> Listing:
    label, latest = games.glance(path)
    return Listing(path.stem, label.name, saved, label.rules, latest.place, latest.ending)


def point(snapshot: gamefile.Snapshot) -> Point:
    ending = f" ({snapshot.ending})" if snapshot.ending else ""
    return Point(snapshot.revision, snapshot.place + ending)


def _campaign(path: Path, saved: float) -> Listing:
    campaign = campaigns.read(path)
    return Listing(path.stem, campaign.name, saved, campaign.rules, standing(campaign))


def standing(campaign: Campaign) -> str:
    played = english.counted(len(campaign.chapters), "adventure")
    roster = english.listed(str(sheet.get("name")) for sheet in campaign.roster)
    return f"{played}. {roster}".strip()
