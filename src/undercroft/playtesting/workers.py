"""Shares runs out among processes. A run depends on its number alone, not on who plays it."""

import multiprocessing
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import Executor, as_completed
from dataclasses import dataclass
from functools import lru_cache

from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.tactics import Temper
from undercroft.playtesting.runs import Run, Series

_LARGEST_BATCH = 20


@dataclass(frozen=True)
class Batch:
    """Plain data, so that any executor can send it anywhere."""

    adventure: str
    temper: Temper
    seed: str
    party: Sequence[object] | None
    fight: str | None
    numbers: range


def play_batch(batch: Batch) -> list[Run]:
    site = _site(batch.adventure)
    series = Series(
        site, find_ruleset(site.adventure.rules), batch.temper, batch.seed, batch.party, batch.fight
    )
    return [series.run(number)[0] for number in batch.numbers]


@lru_cache(maxsize=2)
def _site(adventure: str) -> Site:
    return Site(Adventure.model_validate_json(adventure))


def play(
    series: Series, runs: int, workers: int = 1, executor: Executor | None = None
) -> Generator[Run, None, None]:
    """Runs 1 to `runs`, as they finish. Closing the iterator stops those that have not."""
    if executor is None and min(workers, runs) == 1:
        yield from (series.run(number)[0] for number in range(1, runs + 1))
        return
    size = max(1, min(_LARGEST_BATCH, runs // (8 * workers)))
    adventure = series.site.adventure.to_json()
    batches = (
        Batch(
            adventure,
            series.temper,
            series.seed,
            series.party,
            series.fight,
            range(first, min(first + size, runs + 1)),
        )
        for first in range(1, runs + 1, size)
    )
    if executor:
        futures = [executor.submit(play_batch, batch) for batch in batches]
        try:
            for future in as_completed(futures):
                yield from future.result()
        finally:
            for future in futures:
                future.cancel()
        return
    # Forking saves each worker a second of imports, but is safe only on Linux with no threads.
    forks = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    # Unlike an executor, a pool can stop its workers in mid-run, and does so on leaving this block.
    with context.Pool(min(workers, runs), _leave_ctrl_c_to_the_parent) as pool:
        for finished in pool.imap_unordered(play_batch, batches):
            yield from finished


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
