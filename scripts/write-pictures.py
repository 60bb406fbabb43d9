"""Write the manual's pictures: uv run scripts/write-pictures.py

It needs pdftoppm, from Poppler, and Chromium.
"""

import asyncio
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.async_api import async_playwright

import undercroft
from undercroft.api import playing
from undercroft.api.exporting import export
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.store.library import Library
from undercroft.web.server import serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
FIRST_PAGE_OF_ROOMS = "4"


def save(png, name):
    picture = Image.open(BytesIO(png)).convert("RGB")
    picture.thumbnail((1200, 1200), Image.Resampling.LANCZOS)
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        IMAGES / name, optimize=True
    )


def play_some_way(game):
    """Until much of the map is known, and someone is standing in the party's way."""
    play = game.play
    bot = Bot(play.rules.tactics, "careful", Stream("picture"))
    while not (play.view.explored >= 8 and play.view.facing and not play.view.fighting):
        question, options = play.offered()
        if question:
            game.choose(bot.answer(play.view, question).id)
        else:
            option, text = bot.decide(play.view, options)
            game.choose(f"{option.id} {text}")


async def table(adventure, home):
    library = Library(Path(home))
    game = library.start(playing.begin(adventure, 1), "picture")
    play_some_way(game)
    game.close()
    async with serving(library, port=0) as house, async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        page = await browser.new_page(
            viewport={"width": 1600, "height": 900}, reduced_motion="reduce"
        )
        await page.goto(house.owner_url)
        await page.goto(f"{house.network.own_url}/games/picture#new", wait_until="networkidle")
        await page.wait_for_selector("[data-option]")
        return await page.screenshot()


adventure = undercroft.generate(theme="drowned", story="light", seed=6, rooms=12)
save(*export(adventure, "png", style="colour").files.values(), "map.png")
(module,) = export(adventure, "pdf").files.values()
command = ["pdftoppm", "-png", "-r", "200", "-f", FIRST_PAGE_OF_ROOMS, "-singlefile", "-"]
save(subprocess.run(command, input=module, capture_output=True, check=True).stdout, "page.png")
with TemporaryDirectory() as home:
    # The parchment has too many tints for a palette.
    Image.open(BytesIO(asyncio.run(table(adventure, home)))).save(
        IMAGES / "table.png", optimize=True
    )
