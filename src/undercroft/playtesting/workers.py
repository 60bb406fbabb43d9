"""Shares runs out among processes. A run depends on its number alone, not on who plays it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import ExitStack, contextmanager, suppress
from ctypes import c_bool
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from undercroft import limits
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import UndercroftError
from undercroft.playtesting.following import BotName
from undercroft.playtesting.runs import Run, Series

_LARGEST_BATCH = 20
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize
"""Windows cannot wait on more processes at once."""
_stopped = c_bool(False)
"""In a worker of our own, it is shared with the parent, which sets it to want no more runs."""


@dataclass(frozen=True)
class Batch:
    """Plain data, so that any executor can send it anywhere."""

    adventure: str
    style: BotName
    seed: str
    party: Sequence[object] | None
    fight: str | None
    numbers: range


def play_batch(batch: Batch) -> list[Run]:
    site = _site(batch.adventure)
    series = Series(
        site, find_ruleset(site.adventure.rules), batch.style, batch.seed, batch.party, batch.fight
    )
    return [series.run(number)[0] for number in batch.numbers if not _stopped.value]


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
            series.style,
            series.seed,
            series.party,
            series.fight,
            range(first, min(first + size, runs + 1)),
        )
        for first in range(1, runs + 1, size)
    )
    if executor:
        yield from _share(executor, batches, limits.WORKERS)
        return
    with pool(min(workers, runs)) as own:
        yield from _share(own, batches, workers)


def can_fork() -> bool:
    """Forking saves each worker a second of imports, but is safe only on Linux with no threads."""
    return sys.platform == "linux" and threading.active_count() == 1


@contextmanager
def pool(workers: int) -> Iterator[Executor]:
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    stopped = context.RawValue(c_bool, False)
    executor = ProcessPoolExecutor(min(workers, _MOST_WORKERS), context, _start, (stopped,))
    try:
        yield executor
    finally:
        stopped.value = True
        executor.shutdown(cancel_futures=True)


@contextmanager
def pool_if_cheap(workers: int) -> Iterator[Executor | None]:
    """None where workers would be slow to start, or the system has no memory to share."""
    with ExitStack() as stack:
        executor = None
        if workers > 1 and can_fork():
            with suppress(OSError):
                executor = stack.enter_context(pool(workers))
        yield executor


def _share(
    executor: Executor, batches: Iterator[Batch], workers: int
) -> Generator[Run, None, None]:
    """Only a few batches wait for each worker, so that results are passed on from the start."""
    futures: set[Future[list[Run]]] = set()
    try:
        while True:
            for batch in islice(batches, 3 * workers - len(futures)):
                futures.add(executor.submit(play_batch, batch))
            if not futures:
                return
            finished, futures = wait(futures, return_when=FIRST_COMPLETED)
            for future in finished:
                yield from future.result()
    except BrokenExecutor:
        futures.clear()  # the executor is failing them all, and cancelling would race with it
        raise UndercroftError(
            "A worker was killed or could not start, perhaps for want of memory, so the playtest "
            "has stopped. Try again with fewer workers."
        ) from None
    finally:
        for future in futures:
            future.cancel()


def _start(stopped: c_bool) -> None:
    global _stopped
    _stopped = stopped
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    threading.Thread(target=_end_with_the_parent, daemon=True).start()


def _end_with_the_parent() -> None:
    """Or the workers of a playtest that was killed would wait for more work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
