"""A campaign on disk, with every state that it has had, and the one file that carries it away."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from undercroft import files
from undercroft.adventure import file
from undercroft.crawl import codec, soundness
from undercroft.crawl.campaign import Campaign, conclude
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import FileError
from undercroft.store import database, gamefile
from undercroft.store.database import DamagedError, Database, Format, decoding
from undercroft.store.games import SavedGame

FILE = Format(
    "campaign", b"UCca", (("CREATE TABLE campaign (n INTEGER PRIMARY KEY, json TEXT NOT NULL)",),)
)
FORMAT = "undercroft-campaign"
MIGRATIONS: dict[int, Callable[[file.Document], file.Document]] = {}
"""Each turns a campaign's JSON of its version into that of the next. None is ever removed."""

_ADD = "INSERT INTO campaign (json) VALUES (?)"


def read(path: Path) -> Campaign:
    with closing(Database.read(path, FILE)) as db:
        return _latest(db)


def history(path: Path) -> list[tuple[int, Campaign]]:
    """Each of its states that can be read, with its number. The latest is first."""
    with closing(Database.read(path, FILE, salvage=True)) as db:
        return list(_history(db))


def create(path: Path, campaign: Campaign) -> None:
    with closing(Database.new(path, FILE)) as new:
        with new.transaction() as db:
            db.execute(_ADD, (to_json(campaign),))
        database.place(path, new.to_bytes())


def change(path: Path, edit: Callable[[Campaign], Campaign]) -> None:
    with closing(Database.open(path, FILE)) as saved, saved.transaction() as db:
        db.execute(_ADD, (to_json(edit(_latest(saved))),))


def add_chapter(path: Path, game: SavedGame) -> None:
    """Add a finished game. If it was taken back and ended again, the new ending is the one."""
    game_id, revision = game.label.id, game.play.revision
    with closing(Database.open(path, FILE)) as saved, saved.transaction() as db:
        latest = _latest(saved)
        if latest.rules != game.play.rules.name or not game.play.runner.world.state.over:
            return
        if not latest.awaits(game_id, revision):
            return
        for _, before in _history(saved):
            if all(chapter.game != game_id for chapter in before.chapters):
                after = conclude(before, game.play.runner.world, game_id, revision)
                db.execute(_ADD, (to_json(replace(after, name=latest.name)),))
                return


def _latest(db: Database) -> Campaign:
    return _state(db, db.row(tuple[int], "SELECT n FROM campaign ORDER BY n DESC")[0])


def _history(db: Database) -> Iterator[tuple[int, Campaign]]:
    for n in reversed(list(db.keys("campaign", salvage=True))):
        with suppress(DamagedError):
            yield n, _state(db, n)


def _state(db: Database, n: int) -> Campaign:
    (text,) = db.row(tuple[str], "SELECT json FROM campaign WHERE n = ?", n)
    with decoding(db.name):
        plain = msgspec.json.decode(text, type=dict)
    return _of_plain(plain, str(db.name))


def to_json(campaign: Campaign) -> str:
    heading = {"format": FORMAT, "version": len(MIGRATIONS) + 1}
    return codec.to_json(heading | codec.to_plain(campaign)).decode() + "\n"


def parse(text: str, name: str) -> Campaign:
    """An exported campaign. It may be a stranger's, so its rule set looks over each character."""
    plain = files.parse_json(text, name)
    if not isinstance(plain, dict) or plain.get("format") != FORMAT:
        raise FileError(f"{name}: this is not a campaign. Choose a file exported by Undercroft.")
    campaign = _of_plain(plain, name)
    with decoding(name):
        soundness.check_sizes(plain)
        if min(campaign.size, *campaign.supplies) < 0:
            raise ValueError("it has less than nothing")
        rules = find_ruleset(campaign.rules)
        house, heroes = rules.house({}), campaign.heroes(rules)
        soundness.check_party(rules, heroes)
        for hero in heroes:
            if hero.status != "up" or hero.area or hero.came_by or hero.waiting:
                raise ValueError(f"{hero.name} is not ready to set out")
            rules.characters.sheet(hero, house)
        for item in (*campaign.pack, *(legacy.item for legacy in campaign.legacies)):
            if item.kind == "gear":
                rules.reference.gear(item)
    return campaign


def _of_plain(plain: file.Document, name: str) -> Campaign:
    plain = file.migrate(plain, name, MIGRATIONS, len(MIGRATIONS) + 1)
    with decoding(name):
        campaign = codec.from_plain(plain, Campaign)
        campaign.heroes(gamefile.ruleset(campaign.rules, name))
    return campaign
