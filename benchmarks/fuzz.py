"""Feed readers damaged input, looking for a crash or a hang. Exits with 1 if it finds one.

uv run python benchmarks/fuzz.py [READER...] [--seconds 600] [--seed 0] [--keep FOLDER]
uv run python benchmarks/fuzz.py READER --replay FILE

The readers, and what must be true of them, are in tests/bad_input/readers.py. Needs Unix.
"""

import argparse
import resource
import signal
import sys
import time
import traceback
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.bad_input.readers import READERS, feed

HANG_SECONDS = 15
MEMORY_BYTES = 4 * 2**30


class Hang(BaseException):
    """One input has had `HANG_SECONDS` of CPU."""


def hang(*_):
    raise Hang


def fuzz(name, seconds, seed, keep):
    reader, random = READERS[name], Random(f"{name}/{seed}")
    tried = accepted = slowest = 0
    faults = set()
    end, began = time.monotonic() + seconds, time.process_time()
    while time.monotonic() < end:
        text, start = reader.make(random), time.process_time()
        tried += 1
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            accepted += feed(reader, text)
        except (Exception, Hang) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            ours = [f for f in traceback.extract_tb(error.__traceback__) if "-packages" not in f[0]]
            if (fault := (type(error), ours[-1].filename, ours[-1].lineno)) not in faults:
                faults.add(fault)
                path = keep / f"{name}-{seed}-{tried}.txt"
                keep.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode(errors="surrogatepass"))
                print(f"{path}: {error!a:.300}\n{''.join(traceback.format_list(ours[-3:]))}")
        signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, time.process_time() - start)
    print(
        f"{name}: {tried:,} inputs, {accepted:,} accepted, {len(faults)} faults, "
        f"{time.process_time() - began:.0f} s of CPU, slowest {slowest:.1f} s"
    )
    return len(faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
    parser.add_argument("--seconds", type=float, default=600, help="for each, by the clock")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--keep", type=Path, default=Path("fuzz-finds"), help="for failing inputs")
    parser.add_argument("--replay", type=Path, help="one kept input to run again")
    asked = parser.parse_args()
    if asked.replay:
        text = asked.replay.read_bytes().decode(errors="surrogatepass")
        print("accepted" if feed(READERS[asked.readers[0]], text) else "refused")
        return 0
    sys.stdout.reconfigure(line_buffering=True)
    signal.signal(signal.SIGPROF, hang)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    names = asked.readers or READERS
    return int(sum(fuzz(name, asked.seconds, asked.seed, asked.keep) for name in names) > 0)


if __name__ == "__main__":
    sys.exit(main())
