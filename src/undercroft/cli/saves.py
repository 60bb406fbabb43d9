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

saves = App(help="List, restore, export and import saved games and campaigns.")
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
        print(json_format.dumps({kind: list(map(_facts, some)) for kind, some in found.items()}))
        return
    for heading, listings in found.items():
        print(f"{heading.capitalize()}:" if listings else f"No {heading}.")
        for item in listings:
            about = item.fault or f"{item.rules}: {item.ending or item.detail}"
            _say(f"  {_time(item):%Y-%m-%d %H:%M}  {shlex.quote(item.name)}  {about}")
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
    for point in library.points(_kind(library, name, campaign), name):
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
    kind = _kind(library, name, campaign)
    copy, restored = library.restore(kind, name, point, save)
    _say(f"Restored point {restored.number}: {restored.detail}")
    _carry_on(kind, copy)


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
    is_game = _kind(library, name, campaign) == "game"
    data = library.export_game(name) if is_game else library.export_campaign(name)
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
    kind, key = bring_in(library, files.read_bytes(file), str(file))
    _carry_on(kind, next(item.name for item in library.listing(kind) if item.key == key))


def _library() -> "Library":
    from undercroft.store.library import Library

    return Library()


def _kind(library: "Library", name: str, campaign: bool) -> "Kind":
    only_campaign = library.has("campaign", name) and not library.has("game", name)
    return "campaign" if campaign or only_campaign else "game"


def _carry_on(kind: "Kind", name: str) -> None:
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
