"""`undercroft saves`: the saved games and campaigns."""

import json as json_format
import shlex
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, Parameter

from undercroft import english, files
from undercroft.errors import FileError

if TYPE_CHECKING:
    from undercroft.store.library import Library
    from undercroft.store.listings import Kind, Listing

saves = App(help="List, restore, export and import saved games and campaigns, or keep a party.")
_KINDS: tuple["Kind", ...] = ("game", "campaign")


@saves.default
def _list(*, json: bool = False) -> None:
    """List the saved games and campaigns, latest first.

    Parameters
    ----------
    json
        Print them as JSON.
    """
    library = _library()
    found = {f"{kind}s": library.listing(kind) for kind in _KINDS}
    if json:
        games = [_facts(item) for item in found["games"]]
        campaigns = [
            _facts(item) | {"under_way": [game.name for game in _under_way(library, item)]}
            for item in found["campaigns"]
        ]
        print(json_format.dumps({"games": games, "campaigns": campaigns}))
        return
    for heading, listings in found.items():
        print(f"{heading.capitalize()}:" if listings else f"No {heading}.")
        for item in listings:
            about = item.fault or f"{item.rules}: {item.ending or item.detail}"
            _say(f"  {_time(item):%Y-%m-%d %H:%M}  {shlex.quote(item.name)}  {about}")
            for game in _under_way(library, item) if heading == "campaigns" else ():
                _say(f"      Under way: undercroft play --resume {shlex.quote(game.name)}")
    if any(item.damaged for listings in found.values() for item in listings):
        print("`undercroft saves restore NAME` copies what is left of a damaged one.")
    _say(f"They are kept in {library.home}")


@saves.command
def points(name: str, /, *, campaign: bool = False) -> None:
    """List the points that can be restored, latest first.

    Parameters
    ----------
    name
        A saved game or a campaign.
    campaign
        It is the campaign that is meant, though a game has the same name.
    """
    library = _library()
    for point in library.points(*_find(library, name, campaign)):
        _say(f"{point.number:>6}  {point.detail}")


@saves.command
def restore(
    name: str, /, *, point: int | None = None, save: str | None = None, campaign: bool = False
) -> None:
    """Copy a game or a campaign as it was at an earlier point. The original is left alone.

    Parameters
    ----------
    name
        A saved game or a campaign. It may be damaged.
    point
        A number from `undercroft saves points`. By default, the latest that can be read.
    save
        A name for the copy. By default it is the original's, with a number.
    campaign
        It is the campaign that is meant, though a game has the same name.
    """
    library = _library()
    kind, key = _find(library, name, campaign)
    copy, restored = library.restore(kind, key, point, save)
    _say(f"Restored point {restored.number}: {restored.detail}")
    _carry_on(library, kind, copy)
    if kind == "game" and library.games.item(key).campaign != library.games.item(copy).campaign:
        _say("The copy is a game of its own. Its campaign goes on with the original.")


@saves.command
def keep(name: str, /, *, save: str | None = None) -> None:
    """Begin a campaign with the survivors of a finished game, and all that they have.

    Parameters
    ----------
    name
        A finished game that has no place in a campaign.
    save
        A name for the campaign. By default it is named after the party's first character.
    """
    library = _library()
    _carry_on(library, "campaign", library.keep_party(library.games.find(name).key, save))


@saves.command
def export(
    name: str,
    /,
    *,
    output: Annotated[Path, Parameter(name=["--output", "-o"])],
    campaign: bool = False,
    force: bool = False,
) -> None:
    """Write a game or a campaign as one file, for a backup or another machine.

    Parameters
    ----------
    name
        A saved game or a campaign.
    output
        The file to write.
    campaign
        It is the campaign that is meant, though a game has the same name.
    force
        Replace the file if it exists.
    """
    library = _library()
    if library.holds(output):
        raise FileError(f"{output}: this is among the saves themselves. Choose another folder.")
    kind, key = _find(library, name, campaign)
    data = library.export_game(key) if kind == "game" else library.export_campaign(key)
    print(files.write(output, data, overwrite=force))


@saves.command(name="import")
def import_(file: Path, /) -> None:
    """Add an exported game or campaign. It replaces nothing: a name that is taken gets a number.

    Parameters
    ----------
    file
        As written by `undercroft saves export`, or downloaded from the browser's library.
    """
    from undercroft.api.saves import bring_in

    library = _library()
    _carry_on(library, *bring_in(library, files.read_bytes(file), str(file)))


def _library() -> "Library":
    from undercroft.store.library import Library

    return Library()


def _find(library: "Library", name: str, campaign: bool) -> tuple["Kind", str]:
    if campaign or (not library.games.called(name) and library.campaigns.called(name)):
        return "campaign", library.campaigns.find(name).key
    return "game", library.games.find(name).key


def _under_way(library: "Library", campaign: "Listing") -> list["Listing"]:
    return [] if campaign.fault else library.under_way(campaign.key)


def _carry_on(library: "Library", kind: "Kind", key: str) -> None:
    name = library.shelf(kind).item(key).name
    how = {
        "game": f"To carry on: undercroft play --resume {shlex.quote(name)}",
        "campaign": f"To carry on: undercroft play FILE --campaign {shlex.quote(name)}",
        "adventure": "It is in the browser's library.",
    }
    _say(f"Saved as the {kind} {name!r}. {how[kind]}")


def _facts(item: "Listing") -> dict[str, object]:
    return {
        "name": item.name,
        "rules": item.rules or None,
        "saved": _time(item).isoformat(timespec="seconds"),
        "detail": item.detail,
        "over": item.ending,
        "error": item.fault or None,
    }


def _time(item: "Listing") -> datetime:
    return datetime.fromtimestamp(item.saved).astimezone()


def _say(line: str) -> None:
    print(english.printable(line.replace("\n", " ")))
