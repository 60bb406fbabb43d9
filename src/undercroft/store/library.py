"""The user's own folder of adventures, games and campaigns. Each is known by its key."""

import os
import shlex
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import platformdirs
from msgspec.structs import replace

from undercroft import files, limits
from undercroft.adventure import file
from undercroft.adventure.mentions import reworded
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import signed
from undercroft.crawl.campaign import Campaign
from undercroft.crawl.playthrough import Playthrough
from undercroft.errors import OptionError, UndercroftError
from undercroft.store import (
    campaigns,
    copying,
    database,
    gamefile,
    games,
    history,
    listings,
    names,
    succession,
)
from undercroft.store.database import DamagedError, Database
from undercroft.store.gamefile import GameHeader, Snapshot
from undercroft.store.games import SavedGame
from undercroft.store.listings import Kind as Kind
from undercroft.store.listings import Listing, Point
from undercroft.store.shelf import Shelf

_ENTRIES_CHECKED = 300
"""Of the journal, on resuming: as many as a front end shows at once."""


class UnderWayError(OptionError):
    """A campaign cannot start a game, because it has one."""

    def __init__(self, campaign: Campaign, game: Listing) -> None:
        self.game = game
        super().__init__(
            f"The campaign {campaign.name!r} has a game under way. Finish it or give it up "
            f"first: undercroft play --resume {shlex.quote(game.name)}"
        )


class Library:
    def __init__(self, home: Path | None = None) -> None:
        chosen = home or os.environ.get("UNDERCROFT_HOME")
        self.home = Path(chosen or platformdirs.user_data_path("undercroft", appauthor=False))
        self.adventures, self.games = Shelf(self.home, "adventure"), Shelf(self.home, "game")
        self.campaigns = Shelf(self.home, "campaign")

    def shelf(self, kind: Kind) -> Shelf:
        return {"adventure": self.adventures, "game": self.games, "campaign": self.campaigns}[kind]

    def path(self, kind: Kind, key: str) -> Path:
        return self.shelf(kind).path(key)

    def listing(self, kind: Kind) -> list[Listing]:
        return self.shelf(kind).listing()

    def holds(self, path: Path) -> bool:
        """Whether a file there would be taken for a saved game or campaign, or part of one."""
        folders = {os.path.realpath(shelf.folder) for shelf in (self.games, self.campaigns)}
        return str(Path(os.path.realpath(path)).parent) in folders

    def delete(self, kind: Kind, key: str) -> None:
        """Close a game first."""
        path = self.shelf(kind).existing(key)
        if kind == "game":
            self._tell_campaign(key)
        database.remove(path)
        if kind == "adventure":
            self._forget_history(path)

    def rename(self, kind: Kind, key: str, name: str) -> None:
        """Its key stays, and so whatever leads to it."""
        path, name = self.shelf(kind).existing(key), names.checked(name)
        if kind == "adventure":
            text = files.read_text(path)
            renamed = reworded(signed(file.parse(text, str(path)), title=name))
            past = (history.read(path) or history.History(text)).then(text)
            history.write(path, past.then(renamed.to_json()))
            return
        self.shelf(kind).refuse_taken(name, by_another_than=key)
        if kind == "game":
            games.relabel(path, lambda label: label._replace(name=name))
        else:
            with campaigns.held(path) as (campaign, add):
                add(replace(campaign, name=name))

    def points(self, kind: Kind, key: str) -> list[Point]:
        """Those of a game or a campaign that can be read, latest first."""
        path = self.shelf(kind).existing(key)
        if kind == "campaign":
            return [Point(n, listings.standing(state)) for n, state in campaigns.history(path)]
        with closing(Database.read(path, gamefile.FORMAT, salvage=True)) as db:
            return [listings.point(snapshot) for snapshot in copying.readable_points(db)]

    def restore(
        self, kind: Kind, key: str, point: int | None = None, name: str | None = None
    ) -> tuple[str, Point]:
        """Copy a game or a campaign as it was at a point: by default, the latest readable one.

        The original is left as it is. Returns the copy's key, and the point.
        """
        shelf = self.shelf(kind)
        path = shelf.existing(key)
        name = names.checked(name) if name else shelf.free_name(shelf.item(key).name)
        shelf.refuse_taken(name)
        if kind == "campaign":
            for later, (n, campaign) in enumerate(list(campaigns.history(path))):
                if point in (None, n):
                    copy = self._add_campaign(campaign, name, apart=later > 0)
                    return copy, Point(n, listings.standing(campaign))
            raise copying.no_such_point(path, point)

        def relabel(label: GameHeader, latest: Snapshot) -> GameHeader:
            stands_in = not self._is_sound(key) and self._has_room_for(label, latest)
            return (label if stands_in else label.apart())._replace(name=name)

        with closing(Database.read(path, gamefile.FORMAT, salvage=True)) as db:
            data, snapshot = copying.restored(db, point, relabel)
        database.place(path := shelf.free_path(name), data)
        return path.stem, listings.point(snapshot)

    @contextmanager
    def _advising(self, kind: Kind, key: str) -> Iterator[Path]:
        """Gives the file, and says what to do if it proves to be damaged."""
        try:
            yield self.shelf(kind).existing(key)
        except DamagedError as error:
            command = f"undercroft saves restore {shlex.quote(self.shelf(kind).item(key).name)}"
            command += " --campaign" * (kind == "campaign")
            cure = f"`{command}` copies what is left of it."
            raise DamagedError(error.name, error.cause, cure) from None

    # Adventures

    def add_adventure(self, adventure: Adventure) -> str:
        """Returns its key."""
        self._forget_history(path := self.adventures.free_path(adventure.title))
        return adventure.save(path, overwrite=False).stem

    def export_adventure(self, key: str) -> str:
        """The text of its file, with its undo history."""
        return history.exported(self.adventure_path(key))

    def import_adventure(self, adventure: Adventure, past: history.History | None = None) -> str:
        """A title that is taken gets a number. Returns its key."""
        title = names.folded(adventure.title)
        if any(names.folded(item.name) == title for item in self.adventures.listing()):
            adventure = signed(adventure, title=self.adventures.free_name(adventure.title))
        key = self.add_adventure(adventure)
        if past:
            files.write(history.beside(self.adventure_path(key)), past.packed(), overwrite=True)
        return key

    def _forget_history(self, adventure: Path) -> None:
        with database.explained(path := history.beside(adventure)):
            path.unlink(missing_ok=True)

    def adventure_path(self, key: str) -> Path:
        return self.adventures.existing(key)

    # Games

    def start(
        self,
        play: Playthrough,
        name: str | None = None,
        campaign: Campaign | None = None,
        *,
        force: bool = False,
    ) -> SavedGame:
        """Save a new game, which set out from `campaign`. With no name it takes its adventure's."""
        name = names.checked(name or self.games.free_name(play.site.adventure.title))
        if (replaced := self.games.called(name)) and not force:
            self.games.refuse_taken(name, ", or replace it with --force")
        if replaced:
            self._tell_campaign(replaced.key)
        path = self.games.path(replaced.key) if replaced else self.games.free_path(name)
        data = games.first_save(name, play, campaign)
        with ExitStack() as undo:
            with ExitStack() as holding:
                if campaign and not self.campaign_key(campaign.id):
                    key = self.keep_campaign(replace(campaign, size=len(play.view.heroes)))
                    undo.callback(database.remove, self.campaigns.path(key))
                if campaign:
                    holding.enter_context(self._at_rest(campaign, path.stem))
                database.place(path, data, overwrite=replaced is not None)
            if not replaced:
                undo.callback(database.remove, path)
            game = self._open(path)
            undo.pop_all()
        return game

    @contextmanager
    def _at_rest(self, campaign: Campaign, replaced: str) -> Iterator[None]:
        """Holds a campaign that has no game under way, so that no other program can start one."""
        path = self.campaigns.existing(self.campaign_key(campaign.id) or "")
        with campaigns.held(path) as (latest, _):
            counting = succession.counting(latest, path, self.games)
            for game in counting:
                if game.key != replaced and not game.ending:
                    raise UnderWayError(latest, game)
            if (latest.head, latest.region) != (campaign.head, campaign.region or latest.region):
                raise OptionError(f"The campaign {latest.name!r} has just moved on. Try again.")
            yield

    def resume(self, key: str) -> SavedGame:
        with self._advising("game", key) as path, ExitStack() as undo:
            game = undo.enter_context(closing(self._open(path)))
            game.journal(last=_ENTRIES_CHECKED)
            undo.pop_all()
        return game

    def _open(self, path: Path) -> SavedGame:
        game = SavedGame(path)
        game.on_ending = lambda: self._tell_campaign(game.key)
        game.on_rewind = lambda: self._after_rewind(game)
        game.overtaken = bool(game.label.campaign) and self.overtaken(game.key)
        return game

    def _after_rewind(self, game: SavedGame) -> None:
        if game.label.campaign and not game.overtaken and self.overtaken(game.key):
            game.overtaken = True
            succession.overtake(self.games.path(game.key))

    def overtaken(self, game_key: str) -> bool:
        """Whether its campaign is here, and has gone on without it."""
        with suppress(UndercroftError):
            here = self.campaign_key(self.games.item(game_key).campaign)
            return bool(here) and not self.campaign_of(game_key)
        return False

    def _is_sound(self, key: str) -> bool:
        try:
            self.export_game(key)
        except DamagedError:
            return False
        return True

    def export_game(self, key: str) -> bytes:
        with (
            self._advising("game", key) as path,
            closing(Database.read(path, gamefile.FORMAT)) as db,
        ):
            return copying.exported(db)

    def import_game(self, data: bytes, filename: str, parse: gamefile.Parser = file.parse) -> str:
        """`parse` reads its adventure. Returns its key.

        A game that has been played further elsewhere takes its original's place in a campaign.
        """
        limits.within(len(data), limits.FILE_BYTES, "bytes", filename)
        overtaken: list[Listing] = []

        def relabel(label: GameHeader, latest: Snapshot) -> GameHeader:
            twins = [game for game in self.games.listing() if game.id == label.id]
            ahead = all(not twin.ending and twin.revision < latest.revision for twin in twins)
            for twin in (twin for twin in twins if twin.campaign):
                # Away from its campaign, its party may have been kept in another.
                label = label._replace(campaign=twin.campaign, sets_out_from=twin.sets_out_from)
            if ahead and self._has_room_for(label, latest):
                overtaken.extend(twins)
                return label._replace(name=name)
            return label.apart()._replace(name=name)

        with closing(Database.of_bytes(data, filename, gamefile.FORMAT)) as db:
            name = self.games.free_name(gamefile.read_header(db).name)
            copy = copying.imported(db, parse, relabel)
        database.place(path := self.games.free_path(name), copy)
        for twin in overtaken:
            games.relabel(self.games.path(twin.key), GameHeader.apart)
        self._tell_campaign(path.stem)
        return path.stem

    def _has_room_for(self, label: GameHeader, latest: Snapshot) -> bool:
        """Whether a copy can join its campaign, and neither rival a game nor retell a chapter."""
        if key := self.campaign_key(label.campaign):
            for chapter in self.campaign(key).chapters:
                if chapter.game == label.id:
                    return latest.ending is not None and latest.revision == chapter.revision
        own = (game for game in self.games.listing() if game.campaign == label.campaign)
        others = self.under_way(key) if key else [game for game in own if not game.ending]
        return not label.campaign or all(
            game.id == label.id or (not key and game.sets_out_from != label.sets_out_from)
            for game in others
        )

    # Campaigns

    def campaign(self, key: str) -> Campaign:
        with self._advising("campaign", key) as path:
            return succession.caught_up(path, self.games)

    def change_campaign(
        self, key: str, change: Callable[[Campaign], Campaign], *, at_rest: bool = True
    ) -> Campaign:
        """Add a state. One that needs the party `at_rest` is refused while a game is under way."""
        before, path = self.campaign(key), self.campaigns.path(key)
        for game in succession.counting(before, path, self.games) if at_rest else ():
            if not game.ending:
                raise UnderWayError(before, game)
        after = change(before)
        with campaigns.held(path) as (latest, add):
            counting = succession.counting(latest, path, self.games) if at_rest else []
            if latest != before or counting:
                raise OptionError(f"The campaign {latest.name!r} has just moved on. Try again.")
            add(after)
        return after

    def campaign_key(self, campaign_id: str | None) -> str | None:
        listing = self.campaigns.listing() if campaign_id else ()
        return min((item.key for item in listing if item.id == campaign_id), default=None)

    def under_way(self, key: str) -> list[Listing]:
        """A campaign's unfinished game, if it has one."""
        path = self.campaigns.existing(key)
        counting = succession.counting(campaigns.read(path), path, self.games)
        return [game for game in counting if not game.ending]

    def campaign_of(self, game_key: str) -> str | None:
        """The key of the campaign in whose history a game has a place, or will have."""
        game = self.games.item(game_key)
        if not (key := self.campaign_key(game.campaign)):
            return None
        campaign = campaigns.read(path := self.campaigns.path(key))
        told = {(chapter.game, chapter.revision) for chapter in campaign.chapters}
        counting = (other.key for other in succession.counting(campaign, path, self.games))
        return key if (game.id, game.revision) in told or game_key in counting else None

    def _tell_campaign(self, game_key: str) -> None:
        """An ending is saved in its game, so if this fails, `campaign` does it when it is asked."""
        with suppress(UndercroftError):
            game = self.games.item(game_key)
            if game.ending and (key := self.campaign_key(game.campaign)):
                self.campaign(key)

    def keep_campaign(self, *states: Campaign) -> str:
        """A new one, whose latest state is last. Returns its key."""
        name = names.checked(states[-1].name)
        self.campaigns.refuse_taken(name)
        campaigns.create(path := self.campaigns.free_path(name), *states)
        return path.stem

    def keep_party(self, game_key: str, name: str | None = None) -> str:
        """Begin a campaign with the survivors of a finished game. Returns the campaign's key."""
        with self._advising("game", game_key) as path:
            game, play = self.games.item(game_key), games.peek(path)
        if not game.ending:
            raise OptionError(f"The game {game.name!r} is not over. Finish it or give it up first.")
        if key := self.campaign_of(game_key):
            taken = self.campaigns.item(key).name
            raise OptionError(f"That party is kept already, in the campaign {taken!r}.")
        from undercroft.region import aftermath, founding

        leader = next(iter(play.delve.living()), None)
        usual = f"{leader.name}’s company" if leader else play.view.title
        start = Campaign(names.checked(name or self.campaigns.free_name(usual)), game.rules)
        start = founding.with_region(start, founding.new_seed(), packs=play.site.adventure.packs)
        after = aftermath.concluded(start, play.runner.world, game.id, play.revision, play.standing)
        key = self.keep_campaign(start, after)
        games.relabel(path, lambda old: old._replace(campaign=start.id, sets_out_from=start.head))
        return key

    def export_campaign(self, key: str) -> str:
        from undercroft.region import placing

        return campaigns.to_json(placing.self_contained(self.campaign(key), self.shelved))

    def shelved(self, key: str) -> Adventure | None:
        """One of the library's adventures, unless it is gone or cannot be read."""
        with suppress(UndercroftError):
            return file.load(self.adventure_path(key))
        return None

    def import_campaign(self, text: str, filename: str) -> str:
        """Returns its key."""
        campaign = campaigns.parse(text, filename)
        return self._add_campaign(campaign, self.campaigns.free_name(campaign.name))

    def _add_campaign(self, campaign: Campaign, name: str, *, apart: bool = False) -> str:
        """Beside its original, or `apart` from that one's games, it is a campaign of its own."""
        if apart or self.campaign_key(campaign.id):
            campaign = replace(campaign, id=gamefile.new_id())
        return self.keep_campaign(replace(campaign, name=name))
