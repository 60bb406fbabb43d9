"""The user's own folder of adventures, games and campaigns."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

import platformdirs
from msgspec.structs import replace

from undercroft import english, files, limits
from undercroft.adventure import file
from undercroft.adventure.model import Adventure
from undercroft.crawl.campaign import Campaign, conclude
from undercroft.crawl.playthrough import Playthrough
from undercroft.errors import FileError, OptionError, UndercroftError
from undercroft.store import campaigns, database, games
from undercroft.store.games import SavedGame

Kind = Literal["adventure", "game", "campaign"]
_SUFFIXES: dict[Kind, str] = {"adventure": ".json", "game": ".game", "campaign": ".campaign"}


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


class Library:
    def __init__(self, home: Path | None = None) -> None:
        chosen = home or os.environ.get("UNDERCROFT_HOME")
        self.home = Path(chosen or platformdirs.user_data_path("undercroft", appauthor=False))

    def path(self, kind: Kind, name: str) -> Path:
        limits.within(len(name), 200, "characters in a name")
        return self.home / f"{kind}s" / (_key(name) + _SUFFIXES[kind])

    def has(self, kind: Kind, name: str) -> bool:
        return os.path.lexists(self.path(kind, name))

    def free_name(self, kind: Kind, name: str) -> str:
        """`name`, with a number after it if it is taken."""
        name = name.strip()[:50].strip() or kind.capitalize()
        numbered = (name if n == 1 else f"{name} {n}" for n in count(1))
        return next(candidate for candidate in numbered if not self.has(kind, candidate))

    def listing(self, kind: Kind) -> list[Listing]:
        """The latest first. One that is damaged is listed as such, and hides no other."""
        describe: Callable[[Path, float], Listing] = {
            "adventure": _adventure,
            "game": _game,
            "campaign": _campaign,
        }[kind]
        found = []
        for path in (self.home / f"{kind}s").glob("*" + _SUFFIXES[kind]):
            saved = _last_saved(path)
            try:
                found.append(describe(path, saved))
            except UndercroftError as error:
                found.append(Listing(path.stem, path.stem, saved, fault=str(error)))
        return sorted(found, key=lambda item: -item.saved)

    def delete(self, kind: Kind, name: str) -> None:
        """Close a game first."""
        path = self._existing(kind, name)
        with database.explained(path):
            database.remove(path)

    def rename(self, kind: Kind, name: str, new_name: str) -> str:
        """Returns the new key. Close a game first."""
        old, new = self._existing(kind, name), self.path(kind, new_name)
        if not new_name.strip():
            raise OptionError("The new name is empty. Type one.")
        if new != old:
            self._refuse_taken(kind, new_name)
        if kind == "adventure":
            file.load(old).model_copy(update={"title": new_name}).save(old)
        elif kind == "campaign":
            campaigns.write(old, replace(campaigns.read(old), name=new_name))
            for game in self.listing("game"):
                if not game.fault:
                    query = "UPDATE game SET campaign = ? WHERE campaign = ?"
                    _update_game(self.path("game", game.key), query, new.stem, old.stem)
        else:
            _update_game(old, "UPDATE game SET name = ?", new_name)
        with database.explained(new):
            old.replace(new)
        return new.stem

    # Adventures

    def add_adventure(self, adventure: Adventure) -> str:
        """Returns its key."""
        path = self.path("adventure", self.free_name("adventure", adventure.title))
        return adventure.save(path, overwrite=False).stem

    def adventure_path(self, name: str) -> Path:
        return self._existing("adventure", name)

    # Games

    def start(
        self,
        play: Playthrough,
        name: str | None = None,
        campaign: str | None = None,
        *,
        force: bool = False,
    ) -> SavedGame:
        """Save a new game. With no name it takes its adventure's."""
        name = name or self.free_name("game", play.site.adventure.title)
        if not force:
            self._refuse_taken("game", name)
        if campaign and not self.has("campaign", campaign):
            self.keep_campaign(Campaign(campaign, play.rules.name))
        path = self.path("game", name)
        return self._watched(SavedGame.create(path, name, play, campaign and _key(campaign)))

    def resume(self, name: str) -> SavedGame:
        game = self._watched(SavedGame(self._existing("game", name)))
        if game.on_ending and game.play.runner.world.state.over:
            game.on_ending()  # in case the program was stopped between the two writes
        return game

    def export_game(self, name: str) -> bytes:
        """A copy of its file, less the front ends' notes, which may hold invitations."""
        path = self._existing("game", name)
        with (
            database.explained(path),
            closing(sqlite3.connect(path)) as source,
            closing(sqlite3.connect(":memory:", isolation_level=None)) as copy,
        ):
            source.backup(copy)
            copy.executescript("PRAGMA secure_delete = ON; DELETE FROM notes")
            return copy.serialize()

    def import_game(self, data: bytes, filename: str) -> str:
        """Returns its key."""
        limits.within(len(data), limits.FILE_BYTES, "bytes", filename)
        if not data.startswith(b"SQLite format"):
            raise FileError(f"{filename}: this is not a saved game. Choose a .game file.")
        name = self.free_name("game", Path(filename).stem)
        path = files.write(self.path("game", name), data)
        try:
            with closing(SavedGame(path)) as game:
                game.journal()
            _update_game(path, "UPDATE game SET name = ?, campaign = NULL", name)
            _update_game(path, "DELETE FROM notes")
        except UndercroftError as error:
            database.remove(path)
            raise FileError(str(error).replace(str(path), filename)) from None
        return path.stem

    # Campaigns

    def campaign(self, name: str) -> Campaign:
        return campaigns.read(self._existing("campaign", name))

    def keep_campaign(self, campaign: Campaign) -> None:
        campaigns.write(self.path("campaign", campaign.name), campaign)

    def export_campaign(self, name: str) -> str:
        return campaigns.to_json(self.campaign(name))

    def import_campaign(self, text: str, filename: str) -> str:
        """Returns its key."""
        campaign = campaigns.parse(text, filename)
        campaign = replace(campaign, name=self.free_name("campaign", campaign.name))
        self.keep_campaign(campaign)
        return _key(campaign.name)

    def _watched(self, game: SavedGame) -> SavedGame:
        def add_chapter() -> None:
            if (name := game.label.campaign) and self.has("campaign", name):
                before = self.campaign(name)
                after = conclude(before, game.play.runner.world, game.label.id)
                if after is not before:
                    self.keep_campaign(after)

        game.on_ending = add_chapter
        return game

    def _existing(self, kind: Kind, name: str) -> Path:
        if self.has(kind, name):
            return self.path(kind, name)
        names = [repr(item.name) for item in self.listing(kind)[:8]]
        known = (
            f"Choose from {english.listed(names)}." if names else f"There are none in {self.home}."
        )
        raise FileError(f"There is no saved {kind} called {name!r}. {known}")

    def _refuse_taken(self, kind: Kind, name: str) -> None:
        if self.has(kind, name):
            raise FileError(
                f"There is already a saved {kind} called {name!r}. Choose another name."
            )


def _key(name: str) -> str:
    """A key's own key is itself."""
    key = english.slug(name)
    while (shorter := english.slug(key)) != key:
        key = shorter
    return key


def _last_saved(path: Path) -> float:
    log = path.with_name(path.name + "-wal")
    return max((part.stat().st_mtime for part in (path, log) if part.exists()), default=0)


def _update_game(path: Path, query: str, *values: object) -> None:
    with closing(database.Database(path, games.MIGRATIONS)) as game, game.transaction() as db:
        db.execute(query, values)


def _adventure(path: Path, saved: float) -> Listing:
    adventure = file.load(path)
    rooms = english.counted(sum(area.kind == "room" for area in adventure.areas), "room")
    return Listing(path.stem, adventure.title, saved, adventure.rules, rooms)


def _game(path: Path, saved: float) -> Listing:
    with closing(database.Database(path, games.MIGRATIONS)) as db:
        label = games.read_label(db)
        rows = db.rows("SELECT place, ending FROM snapshots ORDER BY revision DESC LIMIT 1")
    place, ending = rows[0] if rows else ("", None)
    return Listing(path.stem, label.name, saved, label.rules, place, ending)


def _campaign(path: Path, saved: float) -> Listing:
    campaign = campaigns.read(path)
    played = english.counted(len(campaign.chapters), "adventure")
    roster = english.listed(str(sheet.get("name")) for sheet in campaign.roster)
    return Listing(path.stem, campaign.name, saved, campaign.rules, f"{played}. {roster}".strip())
