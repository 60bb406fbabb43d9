"""`play --json`: a line out for each question, a line in for each answer."""

import json
import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from undercroft import limits
from undercroft.api.playing import prompt_json
from undercroft.errors import FileError, LimitError, UndercroftError
from undercroft.store.games import SavedGame

if TYPE_CHECKING:
    from undercroft.api.understanding import Conversation

Line = dict[str, Any]
_LONGEST = 10 * limits.TEXT_LENGTH


def converse(game: SavedGame) -> None:
    @cache
    def conversation() -> "Conversation":
        from undercroft.api.understanding import Conversation

        return Conversation(lambda: game.play, game.choose)

    heard = game.journal(last=200)
    latest = [entry for entry in heard if entry.revision == game.play.revision]
    prompt = prompt_json(game.play, latest)
    print(json.dumps(prompt), flush=True)
    while not prompt["over"] and (line := sys.stdin.readline(_LONGEST)):
        if len(line) == _LONGEST:
            raise LimitError(
                f"A line of input is over the limit of {_LONGEST:,} characters."
                " Send one option id a line."
            )
        try:
            prompt, said = _obey(game, line.lstrip("\ufeff"), prompt, conversation)
        except FileError:
            raise
        except UndercroftError as error:
            print(json.dumps(prompt | {"error": str(error)}), flush=True)
        else:
            print(json.dumps(prompt | said), flush=True)


def _obey(
    game: SavedGame, line: str, prompt: Line, conversation: Callable[[], "Conversation"]
) -> tuple[Line, Line]:
    """The next prompt, and what was made of any words. A question may have an option `say`."""
    first, _, words = line.strip().partition(" ")
    if first != "say" or any(option["id"] == "say" for option in prompt["options"]):
        return prompt_json(game.play, game.choose(line)), {}
    turn = conversation().say(words)
    if turn.refused:
        return prompt, turn.plain() | {"error": turn.reply}
    return prompt_json(game.play, turn.told), turn.plain()
