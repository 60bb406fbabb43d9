"""The user's own folder of adventures, games and campaigns."""

import os
import shlex
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import platformdirs
from msgspec.structs import replace

from undercroft import english, limits
from undercroft.adventure import file
from undercroft.adventure.model import Adventure
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.playthrough import Playthrough
from undercroft.errors import FileError, OptionError, UndercroftError
from undercroft.store import campaigns, copying, database, gamefile, games, listings
from undercroft.store.database import DamagedError, Database
from undercroft.store.games import SavedGame
from undercroft.store.listings import Kind as Kind
from undercroft.store.listings import Listing, Point, clean

_SUFFIXES: dict[Kind, str] = {"adventure": ".json", "game": ".game", "campaign": ".campaign"}
_ENTRIES_CHECKED = 300
"""Of the journal, on resuming: as many as a front end shows at once."""


class Library:
    def __init__(self, home: Path | None = None) -> None:
        chosen = home or os.environ.get("UNDERCROFT_HOME")
        self.home = Path(chosen or platformdirs.user_data_path("undercroft", appauthor=False))

    def path(self, kind: Kind, name: str) -> Path:
        limits.within(len(name), 200, "characters in a name")
        return self._file(kind, _key(name))

    def has(self, kind: Kind, name: str) -> bool:
        return os.path.lexists(self.path(kind, name))

    def holds(self, path: Path) -> bool:
        """Whether a file there would be taken for a saved game or campaign, or part of one."""
        folders = {os.path.realpath(self._file(kind, "").parent) for kind in ("game", "campaign")}
        return str(Path(os.path.realpath(path)).parent) in folders

    def free_name(self, kind: Kind, name: str) -> str:
        """`name`, with a number after it if it is taken."""
        name = clean(name)[:50].strip()
        while len(_key(name)) > 50:  # a key is cut short, and must keep its number
            name = name[:-1].strip()
        name = name or kind.capitalize()
        numbered = (name if n == 1 else f"{name} {n}" for n in count(1))
        return next(candidate for candidate in numbered if not self.has(kind, candidate))

    def listing(self, kind: Kind) -> list[Listing]:
        """The latest first. One that is damaged is listed as such, and hides no other."""
        found = [listings.describe(kind, path) for path in self._files(kind)]
        return sorted(found, key=lambda item: -item.saved)

    def delete(self, kind: Kind, name: str) -> None:
        """Close a game first."""
        database.remove(self._existing(kind, name))

    def rename(self, kind: Kind, name: str, new_name: str) -> str:
        """Returns the new key. Close a game first."""
        new_name = clean(new_name)
        old, new = self._existing(kind, name), self.path(kind, new_name)
        if not new_name.strip():
            raise OptionError("The new name is empty. Type one.")
        if new != old:
            self._refuse_taken(kind, new_name)
        if kind == "adventure":
            file.load(old).model_copy(update={"title": new_name}).save(old)
            with database.explained(new):
                old.rename(new)
            return new.stem
        database.settle(old)
        if kind == "campaign":
            campaigns.change(old, lambda campaign: replace(campaign, name=new_name))
        else:
            games.relabel(old, new_name)
        if new != old:
            database.move(old, new)
        return new.stem

    def points(self, kind: Kind, name: str) -> list[Point]:
        """Those of a game or a campaign that can be read, latest first."""
        path = self._existing(kind, name)
        if kind == "campaign":
            return [
                Point(n, listings.standing(campaign)) for n, campaign in campaigns.history(path)
            ]
        with closing(Database.read(path, gamefile.FORMAT, salvage=True)) as db:
            return [listings.point(snapshot) for snapshot in copying.readable_points(db)]

    def restore(
        self, kind: Kind, name: str, point: int | None = None, new_name: str | None = None
    ) -> tuple[str, Point]:
        """Copy a game or a campaign as it was at a point: by default, the latest readable one.

        The original is left as it is. Returns the copy's name, and the point.
        """
        path = self._existing(kind, name)
        new_name = clean(new_name or self.free_name(kind, name))
        self._refuse_taken(kind, new_name)
        if kind == "campaign":
            for later, (n, campaign) in enumerate(campaigns.history(path)):
                if point in (None, n):
                    self._add_campaign(campaign, new_name, apart=later > 0)
                    return new_name, Point(n, listings.standing(campaign))
            raise copying.no_such_point(path, point)
        with closing(Database.read(path, gamefile.FORMAT, salvage=True)) as db:
            data, snapshot = copying.restored(db, new_name, point)
        database.place(self.path("game", new_name), data)
        return new_name, listings.point(snapshot)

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
        name = clean(name or self.free_name("game", play.site.adventure.title))
        path, replaces = self.path("game", name), self.has("game", name)
        if not force:
            self._refuse_taken("game", name, ", or replace it with --force")
        fresh = None
        if campaign and not self.has("campaign", campaign):
            fresh = Campaign(clean(campaign), play.rules.name, size=len(play.view.heroes))
        owner = fresh or (campaigns.read(self.path("campaign", campaign)) if campaign else None)
        data = games.first_save(name, play, owner.id if owner else None)
        with ExitStack() as undo:
            if fresh:
                self.keep_campaign(fresh)
                undo.callback(self.path("campaign", fresh.name).unlink)
            database.place(path, data, overwrite=force)
            if not replaces:
                undo.callback(database.remove, path)
            game = self._open(path)
            undo.pop_all()
        return game

    def resume(self, name: str) -> SavedGame:
        with self._advising("game", name) as path:
            game = self._open(path)
            with ExitStack() as undo:
                undo.callback(game.close)
                game.journal(last=_ENTRIES_CHECKED)
                undo.pop_all()
        return game

    def _open(self, path: Path) -> SavedGame:
        game = SavedGame(path)

        def tell_campaign() -> None:
            # The ending is saved, so if this cannot be, `campaign` will do it when it is asked.
            with suppress(FileError):
                if home := self._campaign_path(game.label.campaign):
                    campaigns.add_chapter(home, game)

        game.on_ending = tell_campaign
        return game

    def export_game(self, name: str) -> bytes:
        with (
            self._advising("game", name) as path,
            closing(Database.read(path, gamefile.FORMAT)) as db,
        ):
            return copying.exported(db)

    def import_game(self, data: bytes, filename: str, parse: gamefile.Parser = file.parse) -> str:
        """`parse` reads its adventure. Returns its key."""
        limits.within(len(data), limits.FILE_BYTES, "bytes", filename)
        with closing(Database.of_bytes(data, filename, gamefile.FORMAT)) as db:
            name = self.free_name("game", gamefile.read_label(db).name)
            copy = copying.imported(db, name, parse)
        database.place(path := self.path("game", name), copy)
        return path.stem

    # Campaigns

    def campaign(self, name: str) -> Campaign:
        """With every finished game added, even if the program was stopped before it could be."""
        with self._advising("campaign", name) as path:
            campaign = campaigns.read(path)
        finished = (item for item in reversed(self.listing("game")) if item.ending)
        for game_path in (self._file("game", item.key) for item in finished):
            label, latest = games.glance(game_path)
            if label.campaign == campaign.id and campaign.awaits(label.id, latest.revision):
                with suppress(DamagedError), closing(SavedGame(game_path)) as game:
                    campaigns.add_chapter(path, game)
                campaign = campaigns.read(path)
        return campaign

    def keep_campaign(self, campaign: Campaign) -> None:
        """A new one."""
        self._refuse_taken("campaign", campaign.name)
        campaigns.create(self.path("campaign", campaign.name), campaign)

    def export_campaign(self, name: str) -> str:
        return campaigns.to_json(self.campaign(name))

    def import_campaign(self, text: str, filename: str) -> str:
        """Returns its key."""
        campaign = campaigns.parse(text, filename)
        name = self.free_name("campaign", campaign.name)
        self._add_campaign(campaign, name)
        return _key(name)

    def _add_campaign(self, campaign: Campaign, name: str, *, apart: bool = False) -> None:
        """Beside its original, or `apart` from that one's games, it is a campaign of its own."""
        if apart or self._campaign_path(campaign.id):
            campaign = replace(campaign, id=Campaign(name, campaign.rules).id)
        self.keep_campaign(replace(campaign, name=name))

    def _campaign_path(self, campaign_id: str | None) -> Path | None:
        for path in self._files("campaign") if campaign_id else ():
            with suppress(UndercroftError):
                if campaigns.read(path).id == campaign_id:
                    return path
        return None

    def _file(self, kind: Kind, key: str) -> Path:
        return self.home / f"{kind}s" / (key + _SUFFIXES[kind])

    def _files(self, kind: Kind) -> list[Path]:
        with database.explained(self.home):
            return sorted((self.home / f"{kind}s").glob("*" + _SUFFIXES[kind]))

    @contextmanager
    def _advising(self, kind: Kind, name: str) -> Iterator[Path]:
        """Gives the file, and says what to do if it proves to be damaged."""
        try:
            yield self._existing(kind, name)
        except DamagedError as error:
            command = f"undercroft saves restore {shlex.quote(name)}"
            command += " --campaign" * (kind == "campaign")
            cure = f"`{command}` copies what is left of it."
            raise DamagedError(error.name, error.cause, cure) from None

    def _existing(self, kind: Kind, name: str) -> Path:
        if self.has(kind, name):
            return self.path(kind, name)
        listing = self.listing(kind)
        for item in listing:  # a file that was put there or renamed by hand
            if name in (item.name, item.key):
                return self._file(kind, item.key)
        names = [repr(item.name) for item in listing[:8]]
        known = (
            f"Choose from {english.listed(names)}." if names else f"There are none in {self.home}."
        )
        raise FileError(f"There is no saved {kind} called {name!r}. {known}")

    def _refuse_taken(self, kind: Kind, name: str, other_cure: str = "") -> None:
        if self.has(kind, name):
            raise FileError(
                f"There is already a saved {kind} called {name!r}. Choose another name{other_cure}."
            )


def _key(name: str) -> str:
    """A key's own key is itself."""
    key = english.slug(name)
    while (shorter := english.slug(key)) != key:
        key = shorter
    return key
