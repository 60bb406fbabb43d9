"""The content that comes with the program: one folder for each theme, and one that all share.

In `data/themes/NAME`, `theme.toml` holds the `[theme]` table alone, `story-ID.toml` one story with
its rooms, and other files the rooms that suit any story. The scenes in `data/shared` assume nothing
but walls and a floor. All are found by listing, so adding one needs no code. They use British
spelling and curly quotation marks. `scripts/scenes.py` and `scripts/stories.py` try them out.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from undercroft import english
from undercroft.content.packs import Pack, read_pack
from undercroft.content.sources import PackError
from undercroft.content.themes import Theme
from undercroft.errors import OptionError

DATA = Path(__file__).parent / "data"
SHARED = "shared"
EXAMPLE = Path(__file__).parent / "example"


@cache
def theme_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in DATA.glob("themes/*/theme.toml")))


@cache
def story_themes() -> dict[str, str]:
    """The theme of each story, which is known from its file's name."""
    files = sorted(DATA.glob("themes/*/story-*.toml"))
    return {path.stem.removeprefix("story-"): path.parent.name for path in files}


@cache
def heading(name: str) -> Theme:
    """A theme's `[theme]` table, which is enough to choose it by and far quicker to read."""
    path = folder_of(name) / "theme.toml"
    theme = _sound(read_pack(path)).theme
    assert theme, f"{path} has no [theme] table"
    return theme


def folder_of(name: str) -> Path:
    if name == SHARED:
        return DATA / SHARED
    if name not in theme_names():
        raise unknown(name)
    return DATA / "themes" / name


def unknown(name: str, others: Iterable[str] = ()) -> OptionError:
    known = english.listed(sorted({*theme_names(), *others}), "or")
    return OptionError(f"There is no theme {name!r}. Use {known}.")


@cache
def load(name: str) -> Pack:
    """A theme, or `SHARED`. The tests check these, so a command need not."""
    return _sound(read_pack(folder_of(name)))


def _sound(pack: Pack) -> Pack:
    if pack.faults:
        raise PackError(pack.faults)
    return pack
