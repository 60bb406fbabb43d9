"""`undercroft mcp`."""

from importlib.util import find_spec

from undercroft.errors import OptionError


def mcp(*, author: bool = False) -> None:
    """Let an assistant narrate while Undercroft rules, by the Model Context Protocol on stdio.

    Parameters
    ----------
    author
        Also offer the tools that check, playtest, export and keep a written key.
    """
    if find_spec("mcp") is None:
        raise OptionError("This needs an extra. Install it with: pip install 'undercroft[mcp]'")
    from undercroft.cli.narrator.server import make_server
    from undercroft.store.library import Library

    make_server(Library(), author=author).run("stdio")
