"""A campaign on disk, with every state that it has had, and the one file that carries it away."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from zlib import crc32

from msgspec.structs import replace

from undercroft import files
from undercroft.adventure import file
from undercroft.crawl import codec, validation
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import FileError
from undercroft.store import database, gamefile
from undercroft.store.database import DamagedError, Database, Format, decoding, trying_out

_VERSION_1 = ("CREATE TABLE campaign (n INTEGER PRIMARY KEY, json TEXT NOT NULL)",)
_VERSION_2 = (
    *database.add_checksums("campaign"),
    "CREATE TABLE latest (n INTEGER NOT NULL, crc INTEGER NOT NULL)",
    "INSERT INTO latest SELECT n, crc FROM campaign ORDER BY n DESC LIMIT 1",
)
FILE = Format("campaign", b"UCca", (_VERSION_1, _VERSION_2))
FORMAT = "undercroft-campaign"
MIGRATIONS: dict[int, Callable[[file.Document], file.Document]] = {
    1: lambda campaign: campaign | {"house": {}}
}
"""Each turns a campaign's JSON of its version into that of the next. None is ever removed."""


def read(path: Path) -> Campaign:
    with closing(Database.read(path, FILE)) as db:
        return _latest(db)


def history(path: Path) -> Iterator[tuple[int, Campaign]]:
    """Each of its states that can be read, with its number. The latest is first."""
    with closing(Database.read(path, FILE, salvage=True)) as db:
        for n in reversed(list(db.keys("campaign", salvage=True))):
            with suppress(DamagedError):
                yield n, _state(db, n)


def create(path: Path, *states: Campaign) -> None:
    """The latest state is last."""
    with closing(Database.new(path, FILE)) as new:
        with new.transaction() as db:
            for campaign in states:
                _add(db, campaign)
        database.place(path, new.to_bytes())


@contextmanager
def held(path: Path) -> Iterator[tuple[Campaign, Callable[[Campaign], None]]]:
    """Its latest state, and a way to add another. No other program can change it meanwhile."""
    with closing(Database.open(path, FILE)) as saved, saved.transaction() as db:
        yield _latest(saved), partial(_add, db)


def _add(db: sqlite3.Connection, campaign: Campaign) -> None:
    text = to_json(campaign)
    crc = crc32(text.encode())
    n = db.execute("INSERT INTO campaign (json, crc) VALUES (?, ?)", (text, crc)).lastrowid
    db.execute("DELETE FROM latest")
    db.execute("INSERT INTO latest VALUES (?, ?)", (n, crc))


def _latest(db: Database) -> Campaign:
    """It is named, since a changed byte in a page could hide the last row and pass off an older."""
    n, crc = db.row(tuple[int, int], "SELECT n, crc FROM latest")
    return _state(db, n, crc)


def _state(db: Database, n: int, expected: int | None = None) -> Campaign:
    query = "SELECT CAST(json AS BLOB), crc FROM campaign WHERE n = ?"
    text, crc = db.row(tuple[bytes, int], query, n)
    db.check_sum(text, crc if expected is None else expected)
    with decoding(db.name):
        if not text.startswith(_heading()):
            return _of_plain(codec.from_json(text, dict), str(db.name))
        campaign = codec.from_json(text, Campaign)
    return _playable(campaign, str(db.name))


def _heading() -> bytes:
    """A state that starts like this needs no migration, and is read in one pass."""
    return f'{{"format":"{FORMAT}","version":{len(MIGRATIONS) + 1},'.encode()


def to_json(campaign: Campaign) -> str:
    return (_heading() + codec.to_json(campaign)[1:]).decode() + "\n"


def parse(text: str, name: str) -> Campaign:
    """An exported campaign. It may be a stranger's, so its rule set looks over each character."""
    from undercroft.region import checking

    plain = files.parse_json(text, name)
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise FileError(f"{name}: this is not a campaign. Choose a file exported by Undercroft.")
    campaign = _of_plain(plain, name)
    with trying_out(name):
        validation.check_sizes(codec.to_plain(_without_packed(campaign)))
        if campaign.region:
            checking.check_region(campaign.region)
        if min(campaign.size, *campaign.supplies) < 0:
            raise validation.InvalidStateError("it has less than nothing")
        rules = find_ruleset(campaign.rules)
        house, heroes = rules.house(campaign.house), campaign.heroes(rules)
        validation.check_party(rules, heroes)
        for hero in heroes:
            if hero.status != "up" or hero.area or hero.came_by or hero.waiting:
                raise validation.InvalidStateError(f"{hero.name} is not ready to set out")
            rules.characters.sheet(hero, house)
        for item in (*campaign.pack, *(legacy.item for legacy in campaign.legacies)):
            if item.kind == "gear":
                rules.reference.gear(item)
    return campaign


def _without_packed(campaign: Campaign) -> Campaign:
    """What is kept packed is long, and is checked when it is opened."""
    if not (region := campaign.region):
        return campaign
    sites = tuple(replace(site, kept=b"", unfinished=None) for site in region.sites)
    return replace(campaign, region=replace(region, sites=sites, annals=b"", packs=b""))


def _of_plain(plain: file.Document, name: str) -> Campaign:
    plain = file.migrate(plain, name, MIGRATIONS, len(MIGRATIONS) + 1)
    with decoding(name):
        campaign = codec.from_plain(plain, Campaign)
    return _playable(campaign, name)


def _playable(campaign: Campaign, name: str) -> Campaign:
    """One from before there were regions is given one, which is the same each time."""
    with decoding(name):
        campaign.heroes(gamefile.ruleset(campaign.rules, name))
    if campaign.region:
        return campaign
    from undercroft.region import founding

    with trying_out(name):
        return founding.with_region(campaign, campaign.id)
