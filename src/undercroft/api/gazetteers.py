"""A campaign's region, printed."""

from typing import Literal

from undercroft import english
from undercroft.api import regions
from undercroft.crawl.campaign import Campaign
from undercroft.formats.export import Export
from undercroft.region import stories
from undercroft.region.almanac import almanac
from undercroft.render.print import gazetteer as printing
from undercroft.render.print.typesetting import PrintStyle
from undercroft.render.region_map import region_svg
from undercroft.store.library import Library

Format = Literal["pdf", "html", "md", "svg"]
Paper = Literal["a4", "letter", "a5"]


def export(
    campaign: Campaign,
    to: Format,
    library: Library | None = None,
    *,
    player: bool = False,
    paper: Paper = "a4",
    stem: str = "",
) -> Export:
    """The gazetteer, or with `svg` its map alone. Markdown has its map in a file beside it."""
    region, known = regions.region_of(campaign), almanac(campaign, referee=not player)
    stem = stem or english.slug(campaign.name) + "-player" * player
    name = f"{stem}.{to}"
    svg = region_svg(region, referee=not player)
    if to == "svg":
        return Export({name: svg.encode()})
    tasks = {job.id: stories.outline(region, job.place).task for job in known.jobs}
    secret = (site for site in region.sites if not (player or site.rank))
    made = {site.id: regions.sketch(campaign, site, library) for site in secret}
    book = printing.gazetteer(known, svg, tasks, made)
    if to == "pdf":
        pdf = printing.gazetteer_pdf(book, PrintStyle(paper))
        return Export({name: pdf.data}, pdf.warnings)
    if to == "html":
        return Export({name: printing.gazetteer_html(book).encode()})
    chart = f"{stem}-map.svg"
    return Export({name: printing.gazetteer_markdown(book, chart).encode(), chart: svg.encode()})


def chronicle(campaign: Campaign, *, player: bool) -> str:
    """The chronicle alone, as Markdown."""
    known = almanac(campaign, referee=not player)
    subtitle = f"{known.region}, up to day {known.day}."
    return printing.gazetteer_markdown(
        printing.Gazetteer(campaign.name, subtitle, "", (printing.chronicle(known),))
    )
