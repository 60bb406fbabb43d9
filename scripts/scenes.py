"""Check a theme, or the shared scenes. docs/content.md says how."""

import sys

from undercroft.content import advice, checks, shelf
from undercroft.errors import UndercroftError


def main(name: str) -> int:
    pack = shelf.built_in(name)
    faults = checks.faults_in(pack)
    for fault in faults:
        print(f"Fault: {fault}")
    if faults:
        return 1
    for note in advice.advice_on(pack):
        print(f"Advice: {note}")
    for gap in advice.gaps_in(pack):
        print(f"Lacking: {gap}")
    print(f"{name}: {len(pack.scenes)} scenes, no faults.")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except UndercroftError as error:
        sys.exit(str(error))
