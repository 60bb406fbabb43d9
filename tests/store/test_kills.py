"""kill -9 at random moments of an evening's play. What was acknowledged must all be there.

The evening is a list of steps. It is lived once undisturbed, to learn what the library holds after
each. Then a child process takes up the steps, says when each is done, and is killed. Its library
must hold what it did after the last step acknowledged, or after the next. The next child carries on
from those very files.
"""

import os
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count, takewhile
from random import Random

import pytest
from msgspec.structs import replace

from tests.conformance.players import at_random
from tests.store.games import end, small, start_in
from undercroft import files
from undercroft.api import reading, regions
from undercroft.engine.streams import Stream
from undercroft.region.paper import Evening as OnPaper
from undercroft.store import gamefile
from undercroft.store.library import Library

KILLS = {"realms": 67, "diceless": 67, "d6": 66}
DISK_CALLS = {
    *("execute", "executemany", "close", "mkdir", "open", "write", "flush", "fsync"),
    *("link", "rename", "unlink"),
}


class Evening:
    """Each step can be taken by a process that has taken none of the others."""

    def __init__(self, rules, home):
        self.adventure, self.library = small(rules), Library(home)
        self.game = None

    def open(self):
        self.game = self.game or self.library.resume("game")
        return self.game

    def close(self):
        if self.game:
            self.game.close()
        self.game = None

    def save_adventure(self):
        self.library.add_adventure(self.adventure)

    def replace_adventure(self):
        path = self.library.adventure_path(self.library.listing("adventure")[0].key)
        self.adventure.model_copy(update={"seed": "changed"}).save(path)

    def found_campaign(self):
        self.library.keep_campaign(regions.founded("saga", self.adventure.rules, 1, sites=60))

    def place_site(self):
        regions.place(self.library, "saga", self.adventure)

    def record_evening(self):
        regions.record(self.library, "saga", "61", OnPaper("withdrew", loot=5000, note="Late."))

    def build(self):
        regions.buy(self.library, "saga", "larder")

    def start(self):
        self.close()
        self.game = start_in(self.library, "saga", self.adventure, "game", force=True)

    def move(self):
        play = self.open().play
        self.game.choose(at_random(Stream("kills", play.revision))(play))

    def undo(self):
        self.open().rewind()

    def finish(self):
        end(self.open())

    def copy_game(self):
        self.library.import_game(self.library.export_game("game"), "copy.game")

    def restore(self):
        self.library.restore("game", "game", 0, "restored")

    def export_campaign(self):
        files.write(self.library.home / "saga.json", self.library.export_campaign("saga"))

    def import_campaign(self):
        self.library.import_campaign(files.read_text(self.library.home / "saga.json"), "saga.json")


STEPS = [
    *("found_campaign", "place_site", "record_evening", "build"),
    *("save_adventure", "start", *["move"] * 8, "undo", "replace_adventure", "move", "finish"),
    *("export_campaign", "import_campaign", "start", *["move"] * 3, "copy_game", "finish"),
    "restore",
]


def holdings(home, copy):
    """Every file is opened, in a copy, so that the next child meets the mess as it was left."""
    shutil.rmtree(copy, ignore_errors=True)
    library, held = Library(shutil.copytree(home, copy)), {}
    for kind in ("adventure", "game", "campaign"):
        for item in library.listing(kind):
            assert not item.fault
            if kind == "adventure":
                held[kind, item.key] = reading.load(library.adventure_path(item.key))
            elif kind == "game":
                with closing(library.resume(item.key)) as game:
                    play = game.play
                    held[kind, item.key] = (play.revision, play.prompt(), play.delve.state)
                    held["journal", item.key] = game.journal()
            else:
                campaign = library.campaign(item.key)
                chapters = [replace(chapter, game="") for chapter in campaign.chapters]
                held[kind, item.key] = replace(campaign, id="", chapters=chapters)
    if (copy / "saga.json").exists():
        held["export"] = files.parse_json(files.read_text(copy / "saga.json"), "")["roster"]
    return held


def take(evening, step, at_call=lambda: None):
    """`at_call` runs before each call to SQLite or to the operating system."""

    def watch(frame, event, called):
        if event == "c_call" and called.__name__ in DISK_CALLS:
            at_call()

    if evening.library.path("game", "game").exists():
        evening.open()
    sys.setprofile(watch)
    try:
        getattr(evening, step)()
    finally:
        sys.setprofile(None)


def undisturbed(rules, home, copy):
    """What is held before each step and at the end, and how many calls each step makes."""
    evening, held, calls = Evening(rules, home), [{}], Counter()
    for number, step in enumerate(STEPS):
        take(evening, step, partial(calls.update, [number]))
        evening.close()
        held.append(holdings(home, copy))
        assert held[-1] != held[-2], step
    return held, calls


def live_and_be_killed(evening, steps, call, delay):
    """The kill comes `delay` seconds after that call of the last step begins, or just before it.

    Returns how many steps the child acknowledged.
    """
    heard, said = os.pipe()

    def count_down(calls=count()):  # noqa: B008
        if next(calls) == call:
            os.write(said, b"!")
            if delay is None:
                time.sleep(60)

    if not (child := os.fork()):
        try:
            for number, step in enumerate(steps, 1):
                take(evening, step, *[count_down] * (number == len(steps)))
                os.write(said, b".")
            os.write(said, b"!")
            evening.close()
            time.sleep(60)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(said)
    with os.fdopen(heard, "rb") as pipe:
        try:
            before = b"".join(takewhile(b".".__eq__, iter(partial(pipe.read, 1), b"")))
            time.sleep(delay or 0)
        finally:
            os.kill(child, signal.SIGKILL)
            status = os.waitpid(child, 0)[1]
        assert os.waitstatus_to_exitcode(status) == -signal.SIGKILL, "it failed by itself"
        return (before + pipe.read()).count(b".")


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("rules", KILLS)
def test_every_acknowledged_step_outlives_a_kill_and_every_file_opens(rules, tmp_path, monkeypatch):
    monkeypatch.setattr(gamefile, "_LARGEST_DIFF", 4)  # so that worlds are written too
    random, copy, outcomes = Random(rules), tmp_path / "copy", Counter()
    (home := tmp_path / "undisturbed").mkdir()
    held, calls = undisturbed(rules, home, copy)
    done = len(STEPS)
    for kill in range(KILLS[rules]):
        if (last := done + random.randrange(2)) >= len(STEPS):
            (home := tmp_path / f"evening-{kill}").mkdir()
            done = last = 0
        # A step reads first and writes last, so half of the kills are aimed at its end.
        call = calls[last] - 1 - random.randrange(min(calls[last], random.choice([12, 10_000])))
        delay = random.choice([None, random.uniform(0, 0.001)])
        done += live_and_be_killed(Evening(rules, home), STEPS[done : last + 1], call, delay)
        found = holdings(home, copy)
        if done > last:
            outcome = "acknowledged"
        elif found == held[done + 1]:
            outcome, done = "saved but not acknowledged", done + 1
        else:
            outcome = "not saved"
        assert found == held[done], f"kill {kill}, in step {last}: {STEPS[last]}"
        outcomes.update([outcome, STEPS[last]])
    print(f"{rules}: {dict(outcomes.most_common())}")
    assert outcomes["not saved"]
    assert outcomes["saved but not acknowledged"]
