"""A saved game is opened by a copy of the program that has been changed, as a release would be."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import undercroft
from tests.conformance.players import carefully
from tests.releases.keepsakes import HERE
from undercroft.crawl.codec import to_plain
from undercroft.store.library import Library

LABELS = '[labels]\nlongsword = "arming sword"\n"short sword" = "hanger"\ndagger = "dirk"'
CHANGES = {
    "a default": {
        "rulesets/realms/house.py": ('("battle", "day", "month")', '("month", "day", "battle")'),
        "rulesets/d6/house.py": ('cost dice.", (True, False)', 'cost dice.", (False, True)'),
        "rulesets/diceless/house.py": ('each test.",', 'each test.", (True, False),'),
        "rulesets/bx/__init__.py": ('the party.", (True, False)', 'the party.", (False, True)'),
    },
    "a label": {
        "rulesets/realms/data/wording.toml": ("[labels]", LABELS),
        "rulesets/d6/data/wording.toml": ("[labels]", LABELS),
        "rulesets/bx/data/wording.toml": ("[labels]", f'{LABELS}\nshield = "targe"'),
        "rulesets/diceless/data/gear.toml": ('name = "Rope"', 'name = "Cord"'),
    },
    "an integer": {"crawl/state.py": ("    edges: set", "    alarm: int = 3\n    edges: set")},
}


def played_on(home):
    """For each game: the choices and states of its next moves, and the words of its sheets."""
    library, games = Library(Path(home)), {}
    for item in library.listing("game"):
        with closing(library.resume(item.key)) as game:
            player, steps = carefully(game.play.rules, 1), []
            sheets = repr([game.play.view.sheet(hero) for hero in game.play.view.heroes])
            while len(steps) < 12 and not game.play.view.over:
                game.choose(choice := player(game.play))
                state = game.play.delve.state
                steps.append([choice, state.house, state.minutes, to_plain(state.heroes)])
        with closing(library.resume(item.key)) as game:
            world = game.play.delve.world
            games[item.key] = {
                "play": [steps, list(world.entered), sorted(world.attempted)],
                "sheets": sheets,
                "alarm": getattr(world, "alarm", None),
                "defaults": game.play.rules.house({}),
            }
    return games


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_to_the_program_leaves_saved_games_as_they_were(change, tmp_path):
    program = shutil.copytree(Path(undercroft.__file__).parent, tmp_path / "src" / "undercroft")
    for name, (old, new) in CHANGES[change].items():
        text = (program / name).read_text("utf-8")
        assert text.count(old) == 1
        (program / name).write_text(text.replace(old, new), "utf-8")
    for home in ("today", "later"):
        (tmp_path / home / "games").mkdir(parents=True)
        for game in HERE.glob("*/home/games/*.game"):
            shutil.copy(game, tmp_path / home / "games" / f"{game.parents[2].name}-{game.name}")
    done = subprocess.run(
        [sys.executable, "-m", "tests.releases.test_later_releases", tmp_path / "later"],
        env=os.environ | {"PYTHONPATH": str(program.parent)},
        cwd=HERE.parents[1],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    today, later = played_on(tmp_path / "today"), json.loads(done.stdout)
    assert len(today) >= 6
    took_effect = {"a default": "defaults", "a label": "sheets", "an integer": "alarm"}[change]
    for key, game in today.items():
        assert later[key]["play"] == game["play"], key
        assert later[key][took_effect] != game[took_effect], key


if __name__ == "__main__":
    print(json.dumps(played_on(sys.argv[1])))
