"""Write the manual's pictures of a map and a page: uv run scripts/write-pictures.py

It needs pdftoppm, from Poppler.
"""

import subprocess
from io import BytesIO
from pathlib import Path

from PIL import Image

import undercroft
from undercroft.api.exporting import export

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FIRST_PAGE_OF_ROOMS = "4"


def save(png, name):
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture.thumbnail((1200, 1200), Image.Resampling.LANCZOS)
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


adventure = undercroft.generate(theme="tomb", seed=2, layout="rooms", rooms=11)
save(*export(adventure, "png").files.values(), "map.png")
(module,) = export(adventure, "pdf").files.values()
command = ["pdftoppm", "-png", "-r", "200", "-f", FIRST_PAGE_OF_ROOMS, "-singlefile", "-"]
save(subprocess.run(command, input=module, capture_output=True, check=True).stdout, "page.png")
