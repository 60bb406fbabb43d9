"""`play --json`: a line out for each question, a line in for each answer."""

import json
import sys

from undercroft import limits
from undercroft.api.playing import prompt_json
from undercroft.errors import FileError, LimitError, UndercroftError
from undercroft.store.games import SavedGame

_LONGEST = 10 * limits.TEXT_LENGTH


def converse(game: SavedGame) -> None:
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
            latest = game.choose(line.lstrip("\ufeff"))
        except FileError:
            raise
        except UndercroftError as error:
            print(json.dumps(prompt | {"error": str(error)}), flush=True)
        else:
            prompt = prompt_json(game.play, latest)
            print(json.dumps(prompt), flush=True)
