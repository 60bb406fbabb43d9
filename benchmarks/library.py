"""The front page and Play now, with 500 saved games against 50: uv run python benchmarks/library.py

Each is timed through a server on loopback that has just started. The games are begun one by one, as
people begin them.
"""

import statistics
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.web.tabletop import Server
from undercroft.api import making, playing
from undercroft.store.library import Library

STARTS = 5


def timed(request):
    began = time.perf_counter()
    request().raise_for_status()
    return time.perf_counter() - began


def measure(games, adventure):
    """Medians over several starts, of the first of each request."""
    with TemporaryDirectory() as home:
        library, times = Library(Path(home)), []
        for seed in range(games):
            with closing(library.start(playing.begin(adventure, seed))):
                pass
        for _ in range(STARTS):
            server = Server(Path(home)).start()
            http = server.owner().http
            times.append(
                (
                    timed(lambda http=http: http.get("/")),
                    timed(lambda http=http: http.post("/games")),
                )
            )
            server.stop()
    return [statistics.median(column) for column in zip(*times, strict=True)]


if __name__ == "__main__":
    adventure = making.generate(seed="library")
    measure(1, adventure)  # imports and templates are paid for once
    few, many = measure(50, adventure), measure(500, adventure)
    for name, small, large in zip(("front page", "Play now"), few, many, strict=True):
        print(f"{name}: {small:.3f} s with 50, {large:.3f} s with 500, ratio {large / small:.2f}")
