"""`undercroft playtest`."""

import json as json_format
import time
from pathlib import Path


def playtest(
    file: Path,
    /,
    *,
    runs: int = 200,
    bot: str = "careful",
    party: Path | None = None,
    seed: str = "1",
    replay: int | None = None,
    json: bool = False,
) -> None:
    """Have a bot play an adventure many times, and report how it went.

    Parameters
    ----------
    file
        The adventure.
    runs
        How many games to play.
    bot
        careful, reckless, greedy or talker.
    party
        A JSON file of characters. By default each run has a party of its own.
    seed
        The same seed gives the same runs.
    replay
        Print the journal of the run with this number.
    json
        Print the figures as JSON.
    """
    from undercroft.api import reading, testing

    adventure = reading.load(file)
    if replay is not None:
        print("\n".join(testing.replay(adventure, replay, bot, seed, party)))
        return
    start = time.perf_counter()
    summary = testing.playtest(adventure, runs, bot, seed, party=party).summary()
    seconds = time.perf_counter() - start
    if json:
        print(json_format.dumps(summary))
        return
    print(
        ", ".join(f"{summary[key]} {key}" for key in ("runs", "won", "lost", "withdrew", "stalled"))
    )
    print(f"{summary['fights']} fights, {summary['attacks'] / seconds:,.0f} attacks a second")
