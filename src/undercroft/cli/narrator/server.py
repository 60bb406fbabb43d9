"""Offers the tools over the protocol."""

import threading
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from undercroft import limits
from undercroft.cli.narrator.authoring import Author
from undercroft.cli.narrator.playing import Narrator
from undercroft.errors import UndercroftError
from undercroft.store.library import Library

Tool = Callable[..., dict[str, Any]]

_INSTRUCTIONS = """\
Undercroft referees a dungeon adventure, and you narrate it to the player. Start or resume a game. \
Retell what each reply's `text` says in your own voice, and ask what the player does. Carry out \
their answer with `act` if it is one of the `options`, with `improvise` if it is not, or pass \
their words to `say`. You know only what the party knows. Never invent a result, a roll, a thing \
or a secret, and ask the player before anything marked `costly` or `final`."""


def make_server(library: Library, *, author: bool = False) -> MCPServer:
    server = MCPServer(
        "undercroft", instructions=_INSTRUCTIONS, version=version("undercroft"), log_level="WARNING"
    )
    game, desk, lock = Narrator(library), Author(library), threading.Lock()
    reading: list[Tool] = [game.list_games, game.look, game.rules]
    changing: list[Tool] = [game.start_game, game.resume_game, game.act, game.say, game.improvise]
    if author:
        reading += (desk.check_key, desk.playtest_key)
        changing += (desk.export_key, desk.keep_key)

    def guarded(tool: Tool) -> Tool:
        """Calls come on several threads, and a game takes one at a time."""

        @wraps(tool)
        def call(**arguments: Any) -> dict[str, Any]:
            with lock:
                try:
                    for name, text in arguments.items():
                        if isinstance(text, str) and name != "key":  # which has a limit of its own
                            limits.within(len(text), limits.TEXT_LENGTH, f"characters in `{name}`")
                    return tool(**arguments)
                except UndercroftError as error:
                    raise ToolError(str(error)) from None

        return call

    for tool in (*changing, *reading):
        hints = ToolAnnotations(read_only_hint=tool in reading, open_world_hint=False)
        server.tool(annotations=hints)(guarded(tool))
    return server
