"""The content that comes with the program: one folder for each theme, and one that all share."""

from functools import cache
from pathlib import Path

from undercroft import english, files
from undercroft.content.packs import Pack, read_pack, read_page
from undercroft.content.themes import Theme
from undercroft.errors import OptionError

DATA = Path(__file__).parent / "data"
SHARED = "shared"


@cache
def theme_names() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in DATA.glob("themes/*/theme.toml")))


@cache
def heading(name: str) -> Theme:
    """A theme's `[theme]` table, which is enough to choose it by and far quicker to read."""
    path = folder_of(name) / "theme.toml"
    theme = read_page(path, files.read_text(path)).theme
    assert theme, f"{path} has no [theme] table"
    return theme


def folder_of(name: str) -> Path:
    if name == SHARED:
        return DATA / SHARED
    if name not in theme_names():
        raise unknown(name)
    return DATA / "themes" / name


def unknown(name: str) -> OptionError:
    return OptionError(f"There is no theme {name!r}. Use {english.listed(theme_names(), 'or')}.")


@cache
def built_in(name: str) -> Pack:
    """A theme, or `SHARED`. The tests check these, so a command need not."""
    return read_pack(folder_of(name))
