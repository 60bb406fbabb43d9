"""A campaign's own page: its map, its jobs and its people, and what is done between adventures."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Request
from markupsafe import Markup
from msgspec.structs import replace
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from undercroft import english
from undercroft.adventure.vocabulary import Difficulty
from undercroft.api import gazetteers, reading, regions
from undercroft.errors import UndercroftError
from undercroft.region import base, founding, paper, stories
from undercroft.region.almanac import almanac
from undercroft.render.print.gazetteer import chronicle
from undercroft.render.region_map import region_svg
from undercroft.web import pages
from undercroft.web.admission import seated, whereabouts
from undercroft.web.house import AnyonesHouse, House, OwnersHouse
from undercroft.web.refusals import ForbiddenError

router = APIRouter()


class NewCampaign(BaseModel):
    name: str = ""
    rules: str = pages.DEFAULT_RULES
    sites: int = founding.SITES
    difficulty: Difficulty = "fair"
    gather: bool = False
    pack: list[str] = []


class Recording(BaseModel):
    ending: str
    died: list[str] = []
    others: str = ""
    """Anyone else who died, parted by commas."""
    spared: str = ""
    loot: int = 0
    note: str = ""


@router.post("/campaigns")
async def found(
    request: Request, house: OwnersHouse, new: Annotated[NewCampaign, Form()]
) -> Response:
    def make() -> str:
        library = house.library
        campaign = regions.founded(
            new.name.strip() or "Campaign",
            new.rules,
            sites=new.sites,
            difficulty=new.difficulty,
            gather=new.gather,
            pack=house.packs.chosen(new.pack),
            library=library,
        )
        if not new.name.strip():
            campaign = replace(
                campaign, name=library.campaigns.free_name(regions.region_of(campaign).name)
            )
        return library.keep_campaign(campaign)

    return pages.go_to(pages.path_to("campaigns", await house.once(request, make)))


@router.get("/campaigns/{key}")
def campaign_page(house: OwnersHouse, key: str, referee: bool = False) -> Response:
    """The owner may be a player too, so the secrets are shown only when they are asked for."""
    return _page(house, house.key("campaign", key), referee=referee)


@router.get("/games/{key}/campaign")
async def guests_page(
    request: Request, house: AnyonesHouse, key: str, download: bool = False
) -> Response:
    """What the players at a table know of its campaign."""
    live, member = await seated(request, house, whereabouts(request, house, key))
    live.pace(member)

    def render() -> Response:
        library = house.library
        if not (found := library.campaign_key(library.games.item(live.key).campaign)):
            raise ForbiddenError("This game is part of no campaign.")
        if download:
            return _chronicle(house, found, referee=False)
        return _page(house, found, referee=False, table=live.key)

    return await run_in_threadpool(render)


def _page(house: House, key: str, *, referee: bool, table: str = "") -> Response:
    library = house.library
    campaign = library.campaign(key)
    region, known = regions.region_of(campaign), almanac(campaign, referee=referee)
    outlines: dict[str, stories.Outline] = {}
    for site in known.sites:
        with suppress(UndercroftError):
            outlines |= (
                {} if site.state == "done" else {site.id: stories.outline(region, site.place)}
            )
    last = campaign.chapters[-1].game if campaign.chapters else ""
    games = [] if table else library.listing("game")
    return pages.page(
        "campaign",
        key=key,
        table=table,
        known=known,
        chart=Markup(region_svg(region, referee=referee)),  # it escapes the text that it sets
        outlines=outlines,
        chronicle=chronicle(known).articles,
        coins=campaign.supplies.coins,
        under_way=[] if table else library.under_way(key),
        after=next((game.key for game in games if game.id == last and game.ending), ""),
        fetches={s.id: base.days_to_fetch(campaign, region, s) for s in region.sites if s.bequests},
        adventures=[a for a in library.listing("adventure") if not a.fault] if referee else [],
    )


def _chronicle(house: House, key: str, *, referee: bool) -> Response:
    campaign = house.library.campaign(key)
    text = gazetteers.chronicle(campaign, player=not referee)
    return pages.download(f"{english.slug(campaign.name)}-chronicle.md", text)


@router.get("/campaigns/{key}/chronicle")
def download_chronicle(house: OwnersHouse, key: str, referee: bool = False) -> Response:
    return _chronicle(house, house.key("campaign", key), referee=referee)


@router.get("/campaigns/{key}/gazetteer")
def download_gazetteer(
    house: OwnersHouse, key: str, to: gazetteers.Format = "pdf", referee: bool = False
) -> Response:
    campaign = house.library.campaign(house.key("campaign", key))
    made = gazetteers.export(campaign, to, house.library, player=not referee)
    return pages.download_all(key, made.files)


async def _changed(
    request: Request, house: House, key: str, change: Callable[[str], object], *, referee: bool
) -> Response:
    key = house.key("campaign", key)

    def once() -> str:
        change(key)
        return key

    await house.once(request, once)
    return pages.go_to(pages.path_to("campaigns", key) + "?referee=true" * referee)


@router.post("/campaigns/{key}/base")
async def buy(
    request: Request,
    house: OwnersHouse,
    key: str,
    what: Annotated[str, Form()],
    referee: bool = False,
) -> Response:
    return await _changed(
        request, house, key, lambda key: regions.buy(house.library, key, what), referee=referee
    )


@router.post("/campaigns/{key}/sites")
async def place(
    request: Request,
    house: OwnersHouse,
    key: str,
    adventure: Annotated[str, Form()],
    instead_of: Annotated[str, Form()] = "",
) -> Response:
    def change(key: str) -> None:
        path = house.adventure_path(adventure)
        regions.place(house.library, key, reading.load(path), instead_of, path.stem)

    return await _changed(request, house, key, change, referee=True)


@router.post("/campaigns/{key}/sites/{site}/fetch")
async def fetch(
    request: Request, house: OwnersHouse, key: str, site: str, referee: bool = False
) -> Response:
    return await _changed(
        request, house, key, lambda key: regions.fetch(house.library, key, site), referee=referee
    )


@router.post("/campaigns/{key}/sites/{site}/record")
async def record(
    request: Request, house: OwnersHouse, key: str, site: str, told: Annotated[Recording, Form()]
) -> Response:
    others, spared = (
        [name for name in typed.split(",") if name.strip()] for typed in (told.others, told.spared)
    )
    evening = paper.Evening(told.ending, [*told.died, *others], told.loot, told.note, spared)
    return await _changed(
        request,
        house,
        key,
        lambda key: regions.record(house.library, key, site, evening),
        referee=True,
    )


@router.post("/campaigns/{key}/sites/{site}/prepare")
async def prepare(request: Request, house: OwnersHouse, key: str, site: str) -> Response:
    key = house.key("campaign", key)
    shelved = await house.once(
        request,
        lambda: regions.prepare(house.library, key, site, tune=True, progress=house.advance),
    )
    return pages.go_to(pages.path_to("adventures", shelved))
