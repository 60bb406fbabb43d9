"""A line about each saved thing, and about each point that it can be taken back to."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from undercroft import english
from undercroft.adventure import file
from undercroft.adventure.story import RANKS
from undercroft.crawl.campaign import Campaign
from undercroft.errors import UndercroftError
from undercroft.store import campaigns, database, gamefile
from undercroft.store.database import Database
from undercroft.store.names import clean

Kind = Literal["adventure", "game", "campaign"]


class Listing(Struct, frozen=True):
    key: str
    """Its file's name. The library knows it by this, whatever it is called."""
    name: str
    saved: float
    rules: str = ""
    detail: str = ""
    ending: str | None = None
    fault: str = ""
    """Why it cannot be opened, if it cannot."""
    damaged: bool = False
    """The fault is one that `restore` may get round."""
    id: str = ""
    """A game's or a campaign's, which goes with it to another library."""
    campaign: str | None = None
    sets_out_from: str | None = None
    revision: int = 0
    """Those that a game's party has been in."""
    survivors: int = 0
    """In a campaign."""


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
        name = _name_left(kind, path) or key
        return Listing(key, name, saved, fault=clean(str(error)), damaged=damaged)


def _name_left(kind: Kind, path: Path) -> str | None:
    with suppress(UndercroftError):
        if kind == "campaign":
            return next((campaign.name for _, campaign in campaigns.history(path)), None)
        if kind == "game":
            with closing(Database.read(path, gamefile.FORMAT, salvage=True)) as db:
                return gamefile.read_header(db).name
    return None


def _adventure(path: Path, saved: float) -> Listing:
    adventure = file.load(path)
    rooms = english.counted(sum(area.kind == "room" for area in adventure.areas), "room")
    return Listing(path.stem, adventure.title, saved, adventure.rules, rooms)


def _game(path: Path, saved: float) -> Listing:
    with closing(Database.read(path, gamefile.FORMAT)) as db:
        label, latest = gamefile.read_header(db), gamefile.read_snapshot(db)
        return Listing(
            path.stem,
            label.name,
            saved,
            label.rules,
            latest.place,
            latest.ending,
            id=label.id,
            campaign=label.campaign,
            sets_out_from=label.sets_out_from,
            revision=latest.revision,
        )


def point(snapshot: gamefile.Snapshot) -> Point:
    ending = f" ({snapshot.ending})" if snapshot.ending else ""
    return Point(snapshot.revision, snapshot.place + ending)


def _campaign(path: Path, saved: float) -> Listing:
    campaign = campaigns.read(path)
    return Listing(
        path.stem,
        campaign.name,
        saved,
        campaign.rules,
        standing(campaign),
        id=campaign.id,
        survivors=len(campaign.roster),
    )


def standing(campaign: Campaign) -> str:
    played = english.counted(len(campaign.chapters), "adventure")
    if campaign.chapters and (last := campaign.chapters[-1]).rank:
        played += f", the last with {RANKS[last.rank]}"
    roster = english.listed(str(sheet.get("name")) for sheet in campaign.roster)
    return f"{played}. {roster}".strip()
