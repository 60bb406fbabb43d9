"""Time the map renderer beside dungeongen, on floors with the same number of rooms.

uv run --with dungeongen python benchmarks/maps.py
"""

import tempfile
import time
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import median

from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams
from dungeongen.webview.adapter import convert_dungeon

from undercroft.adventure.chart import referee_chart
from undercroft.adventure.model import Adventure
from undercroft.adventure.site import Site
from undercroft.engine.streams import Stream
from undercroft.generator.layouts import lay_out
from undercroft.render.map import map_svg

SEEDS = range(1, 8)


def ours(seed, rooms):
    plan = lay_out("rooms", Stream(seed), rooms)
    bare = Adventure.model_construct(
        title="Benchmark",
        entrance=plan.entrance,
        floors=(plan.floor,),
        areas=plan.areas,
        links=plan.links,
    )
    chart = referee_chart(Site(bare), 1)
    start = time.process_time()
    svg = map_svg(chart)
    return time.process_time() - start, len(svg.encode())


def theirs(seed):
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(StringIO()):
        settings = GenerationParams()
        settings.size = DungeonSize.MEDIUM
        dungeon = DungeonGenerator(settings).generate(seed=seed)
        drawing, file = convert_dungeon(dungeon), Path(folder) / "map.svg"
        start = time.process_time()
        drawing.render_to_svg(str(file))
        return time.process_time() - start, file.stat().st_size, len(dungeon.rooms)


def main():
    peer = [theirs(seed) for seed in SEEDS]
    own = [ours(seed, rooms) for seed, (_, _, rooms) in zip(SEEDS, peer, strict=True)]
    print(f"Medians of {len(SEEDS)} maps, of {median(row[2] for row in peer)} rooms")
    for column, (what, unit) in enumerate((("CPU ms", 1000), ("KB", 0.001))):
        a, b = (median(row[column] for row in rows) * unit for rows in (own, peer))
        print(f"{what:7} undercroft {a:6.0f}  dungeongen {b:6.0f}  ratio {a / b:.2f}")


if __name__ == "__main__":
    main()
