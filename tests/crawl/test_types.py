"""The contract is one that mypy can hold a rule to."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RULE = """
from undercroft.crawl import toolkit
from undercroft.rulesets.realms.events import Fought
from undercroft.rulesets.realms.fight.state import Delve

def rule(delve: Delve, any_game: toolkit.Delve) -> None:
    hero = delve.foremost()
    delve.table.tell(Fought("{0}", hero.name))
    hero.condition("{1}")
    hero.conditions.append(toolkit.Condition("{1}"))
    print(hero.{2})
    print(any_game.foremost().{3})
    print(delve.records.{4})
"""
RIGHT = ("slain", "stunned", "luck", "rank", "stashes")
WRONG = ("slian", "stuned", "lick", "luck", "stash")


@pytest.mark.slow
def test_a_misspelt_event_condition_or_field_fails_mypy(tmp_path):
    for name, words in (("right", RIGHT), ("wrong", WRONG)):
        (tmp_path / f"{name}.py").write_text(RULE.format(*words))
    command = [sys.executable, "-m", "mypy", tmp_path / "right.py", tmp_path / "wrong.py"]
    output = subprocess.run(command, cwd=ROOT, capture_output=True, text=True).stdout
    errors = [line for line in output.splitlines() if ": error: " in line]
    assert all("wrong.py" in error for error in errors), output
    expected = ["'slian'", "'stuned'", "'stuned'", '"lick"', '"luck"', '"stash"']
    assert len(errors) == len(expected), output
    assert all(word in error for word, error in zip(expected, errors, strict=True)), output
