"""Pin what a release promises: uv run scripts/write-release.py [VERSION] [--force]

It adds the present public surface to tests/releases/surface.txt. Given a format version, it first
writes that version's fixtures in tests/releases/VERSION.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.releases import keepsakes, surface

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("version", nargs="?", type=int)
parser.add_argument(
    "--force", action="store_true", help="replace fixtures and drop pins that were never released"
)
asked = parser.parse_args()
if asked.version is not None:
    folder = keepsakes.HERE / str(asked.version)
    if folder.exists() and not asked.force:
        sys.exit(f"{folder} exists. If it was never released, replace it with --force.")
    with TemporaryDirectory() as scratch:
        keepsakes.write(Path(scratch, "new"))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.move(Path(scratch, "new"), folder)
    print(folder)
pins = surface.present() | (set() if asked.force else surface.pinned())
surface.PINS.write_text("\n".join(sorted(pins)) + "\n", encoding="utf-8")
print(surface.PINS)
