"""A progress bar on the terminal, for work that is shared among the cores."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_MOST_WORKERS = 8


def usual_workers() -> int:
    return min(os.cpu_count() or 1, _MOST_WORKERS)


@contextmanager
def bar(title: str) -> Iterator[Callable[[float], object]]:
    """What it gives is to be told the share that is done."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Refreshed by hand, since a refreshing thread would stop the workers from being forked.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as shown:
        task = shown.add_task(title, total=1)
        yield lambda share: shown.update(task, completed=share, refresh=True)
