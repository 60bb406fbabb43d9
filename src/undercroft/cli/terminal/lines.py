"""`play --json`: a line out for each question, a line in for each answer."""

import json
import sys

from undercroft.api.playing import prompt_json
from undercroft.errors import FileError, UndercroftError
from undercroft.store.games import SavedGame


def converse(game: SavedGame) -> None:
    heard = game.journal(last=200)
    latest = [entry for entry in heard if entry.revision == game.play.revision]
    prompt = prompt_json(game.play, latest)
    print(json.dumps(prompt), flush=True)
    while not prompt["over"] and (line := sys.stdin.readline()):
        try:
            latest = game.choose(line.lstrip("\ufeff"))
        except FileError:
            raise
        except UndercroftError as error:
            print(json.dumps(prompt | {"error": str(error)}), flush=True)
        else:
            prompt = prompt_json(game.play, latest)
            print(json.dumps(prompt), flush=True)
