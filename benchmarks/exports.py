"""Stock each map in a folder, check it, and export it in every format.

uv run python benchmarks/exports.py [FOLDER...]

Prints the seconds that each format took, and exits with 1 if a map has a fault or gives no file.
With no folder, it prints the peak memory of each tabletop export of 150 rooms, in a new process.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import undercroft
from undercroft.adventure.proof import prove
from undercroft.api.exporting import FORMATS, export
from undercroft.crawl.protocol.ruleset import ruleset_names


def tabletop_memory():
    with TemporaryDirectory() as folder:
        path = undercroft.generate(seed=1, rooms=150).save(Path(folder, "large.json"))
        for to in ("dd2vtt", "foundry", "png --preset roll20", "png --preset owlbear"):
            command = ["export", path, "--force", "-o", folder, "--to", *to.split()]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            child = subprocess.Popen([sys.executable, "-m", "undercroft", *command], **quiet)
            _, status, usage = os.wait4(child.pid, 0)
            assert status == 0
            print(f"{to}\t{usage.ru_maxrss / 1024:.0f} MB\t{usage.ru_utime:.1f} s", flush=True)


def main(folders):
    maps = sorted(path for folder in folders for path in Path(folder).iterdir())
    games, failed = ruleset_names(), False
    print("map", "rules", "rooms", "proof", *FORMATS, sep="\t")
    for number, path in enumerate(maps):
        adventure = undercroft.generate(rules=games[number % len(games)], seed=1, map=path)
        start = time.process_time()
        failed |= bool(prove(adventure).faults)
        seconds = [f"{time.process_time() - start:.3f}"]
        for to in FORMATS:
            start = time.process_time()
            failed |= not all(export(adventure, to).files.values())
            seconds.append(f"{time.process_time() - start:.1f}")
        rooms = sum(area.kind == "room" for area in adventure.areas)
        print(path.name, adventure.rules, rooms, *seconds, sep="\t", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else tabletop_memory())
