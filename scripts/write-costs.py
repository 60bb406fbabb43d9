"""Plays every monster's fights again, and writes the table that stocking reads their costs from.

uv run scripts/write-costs.py realms          # after a change to the rules or tactics of a fight
uv run scripts/write-costs.py d6 --changed    # only the monsters whose figures have changed
"""

import argparse
from pathlib import Path

import msgspec

from undercroft.crawl.encounters.costs import fingerprint
from undercroft.rulesets.bx import bestiary as bx_bestiary
from undercroft.rulesets.bx import stocking as bx
from undercroft.rulesets.d6 import bestiary as d6_bestiary
from undercroft.rulesets.d6.stocking import muster as d6
from undercroft.rulesets.realms import bestiary as realms_bestiary
from undercroft.rulesets.realms.stocking import muster as realms

TABLES = {
    "realms": (realms.COSTS, realms_bestiary.kinds),
    "d6": (d6.COSTS, d6_bestiary.monsters),
    "bx": (bx.COSTS, bx_bestiary.monsters),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=TABLES)
    parser.add_argument("--changed", action="store_true")
    arguments = parser.parse_args()
    table, bestiary = TABLES[arguments.rules]
    kept, lines = table.lines if arguments.changed else {}, []
    for species in bestiary().values():
        for level in table.levels:
            line = kept.get((species.name, level))
            fresh = line and line.fingerprint == fingerprint(species)
            lines.append(line if fresh else table.measure(species, level))
        print(species.name, flush=True)
    Path(str(table.file)).write_bytes(msgspec.json.Encoder().encode_lines(lines))


if __name__ == "__main__":
    main()
