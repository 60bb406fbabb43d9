"""Feed readers damaged input, looking for a crash or a hang. Exits with 1 if it finds one.

uv run python benchmarks/fuzz.py [READER...] [--seconds 600] [--keep FOLDER]
uv run python benchmarks/fuzz.py READER --replay FILE

Each run is a slice with a seed of its own, and is added to the slices that FOLDER has already.
One that is interrupted counts as far as it got. The readers, and what must be true of them, are in
tests/bad_input/readers.py. Needs Unix.
"""

import argparse
import json
import os
import resource
import signal
import sys
import traceback
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.bad_input.readers import READERS

HANG_SECONDS = 15
MEMORY_BYTES = 4 * 2**30


class Hang(BaseException):
    """One input has had `HANG_SECONDS` of processor time."""


def hang(*_):
    raise Hang


def processor_seconds():
    """This process's, and those of its children that have ended."""
    return sum(os.times()[:4])


def fuzz(name, seconds, keep):
    ledger = keep / f"{name}.slices"
    earlier = [*map(json.loads, ledger.read_text().splitlines())] if ledger.exists() else []
    seed, reader, faults, stopped = len(earlier), READERS[name], set(), []
    random, began = Random(f"{name}/{seed}"), processor_seconds()
    tally = dict.fromkeys(("seconds", "inputs", "accepted", "faults"), 0)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopped.append(True))
    while tally["seconds"] < seconds and not stopped:
        text = reader.make(random)
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            for accepted in reader.feed(text):
                tally["inputs"] += 1
                tally["accepted"] += accepted
                signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        except (Exception, Hang) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            tally["inputs"] += 1
            ours = [f for f in traceback.extract_tb(error.__traceback__) if "-packages" not in f[0]]
            if (fault := (type(error), ours[-1].filename, ours[-1].lineno)) not in faults:
                faults.add(fault)
                path = keep / f"{name}-{seed}-{tally['inputs']}.txt"
                path.write_bytes(text.encode(errors="surrogatepass"))
                print(f"{path}: {error!a:.400}\n{''.join(traceback.format_list(ours[-4:]))}")
        signal.setitimer(signal.ITIMER_PROF, 0)
        tally |= {"seconds": processor_seconds() - began, "faults": len(faults)}
    with ledger.open("a") as file:
        print(json.dumps(tally), file=file)
    in_all = {key: sum(part[key] for part in (*earlier, tally)) for key in tally}
    print(f"{name}, slice {seed + 1}: {told(tally)}. In all: {told(in_all)}.")
    if stopped:
        sys.exit(int(bool(faults)))
    return len(faults)


def told(tally):
    return ", ".join(f"{count:,.0f} {what}" for what, count in tally.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, for each")
    parser.add_argument(
        "--keep", type=Path, default=Path("fuzz-finds"), help="for slices and failing inputs"
    )
    parser.add_argument("--replay", type=Path, help="one kept input to run again")
    asked = parser.parse_args()
    if asked.replay:
        text = asked.replay.read_bytes().decode(errors="surrogatepass")
        verdicts = list(READERS[asked.readers[0]].feed(text))
        print(f"{sum(verdicts)} of {len(verdicts)} accepted")
        return 0
    sys.stdout.reconfigure(line_buffering=True)
    signal.signal(signal.SIGPROF, hang)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    asked.keep.mkdir(parents=True, exist_ok=True)
    return int(sum(fuzz(name, asked.seconds, asked.keep) for name in asked.readers or READERS) > 0)


if __name__ == "__main__":
    sys.exit(main())
