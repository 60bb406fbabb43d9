"""A playtest's figures in words, for the terminal, the browser and print alike."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, Template

from undercroft import english
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.site import Site
from undercroft.adventure.story import RANKS
from undercroft.playtesting.findings import place
from undercroft.render.key import Bullet, Run, Section, plain
from undercroft.render.map import CELL, map_svg

Summary = dict[str, Any]
"""What `Playtest.summary` gives."""

_DEADLIEST = 8


def sections(site: Site, summary: Summary, *, maps: bool = False) -> list[Section]:
    runs = summary["runs"]
    paragraphs = _figures(site, summary)
    report = [
        Section("How it played", paragraphs=tuple((Run(text),) for text in paragraphs)),
        Section("Advice", bullets=_bullets(summary["advice"])),
    ]
    if not summary["fight"] and (deadliest := _deadliest(summary)):
        rows = (
            (english.capital(place(site, area)), f"{n['visits'] / runs:.0%}", str(n["deaths"]))
            for area, n in deadliest
        )
        table = (("Place", "Reached", "Deaths"), *rows)
        pictures = tuple(heat_maps(site, summary)) if maps else ()
        report.append(Section("Where characters die", table=table, pictures=pictures))
    if summary["missed"]:
        lines = [
            f"{english.capital(m['what'])}: {m['share']:.0%} miss it." for m in summary["missed"]
        ]
        report.append(Section("What most parties miss", bullets=_bullets(lines)))
    return report


def _figures(site: Site, summary: Summary) -> Iterator[str]:
    runs, area, rounds = summary["runs"], summary["fight"], summary["rounds"]
    trial = "fight" if area else "game"
    if area:
        foes = site.areas[area].groups[0].members
        named = english.listed(english.some(k.count, k.singular, k.plural) for k in foes)
        yield f"A fresh party fought {named} in {place(site, area)}."
    yield (
        f"Everyone came through alive in {summary['all_survived'] / runs:.0%} of "
        f"{english.counted(runs, trial)}."
    )
    story = site.adventure.story
    if story.endings and summary["won"] and not area:
        ranks = ((RANKS[rank], count) for rank, count in summary["endings"].items())
        shares = english.listed(f"{n / summary['won']:.0%} had {rank}" for rank, n in ranks if n)
        yield f"Of the wins, {shares}."
    low, high = summary["won_interval"]
    verbs = {"lost": "lost", "withdrew": "ran from" if area else "gave up", "stalled": "stalled in"}
    ends = english.listed(f"{verb} {summary[end]:,}" for end, verb in verbs.items() if summary[end])
    yield (
        f"The {summary['bot']} bot won {summary['won']:,} of {english.counted(runs, trial)}: "
        f"{summary['won'] / runs:.0%}, with a 95% interval of {low:.0%} to {high:.0%}."
        + (f" It {ends}." if ends else "")
    )
    fights = "" if area else f" and {summary['fights'] / runs:.1f} fights"
    yield f"On average a {trial} has {summary['mean_deaths']:.2f} deaths{fights}."
    if not area and (story.clock or summary["wanderers"]):
        steps = f", and sees {summary['clock_steps'] / runs:.1f} steps of the clock"
        met = f"A party meets {summary['wanderers'] / runs:.1f} groups on the move"
        yield f"{met}{steps * bool(story.clock)}."
    if summary["fights"]:
        median = english.counted(rounds["median"], "round")
        yield f"Half of the fights end within {median}, and 95% within {rounds['p95']}."
    yield f"Allow about {english.duration(summary['playing_minutes'])} at the table."


def _bullets(lines: list[str]) -> tuple[Bullet, ...]:
    return tuple(Bullet((Run(line),)) for line in lines)


def _deadliest(summary: Summary) -> list[tuple[str, dict[str, int]]]:
    deadly = [(area, counts) for area, counts in summary["areas"].items() if counts["deaths"]]
    return sorted(deadly, key=lambda pair: -pair[1]["deaths"])[:_DEADLIEST]


def heat_maps(site: Site, summary: Summary) -> list[str]:
    """As SVG, each floor where anyone died: the redder an area, the more deaths."""
    deaths = {
        area: counts["deaths"] for area, counts in summary["areas"].items() if counts["deaths"]
    }
    maps = []
    for floor in sorted({site.areas[area].floor for area in deaths}):
        prefix, shading = f"heat-{floor}", []
        for area, count in deaths.items():
            if site.areas[area].floor == floor:
                cells = site.areas[area].cells
                path = "".join(f"M{x * CELL} {y * CELL}h{CELL}v{CELL}h-{CELL}z" for x, y in cells)
                opacity = 0.08 + 0.52 * count / max(deaths.values())
                shading.append(f'<path d="{path}" fill-opacity="{opacity:.2f}"/>')
        drawing = map_svg(referee_chart(site, floor), style="plain", prefix=prefix)
        overlay = f'<g fill="#c0281c" clip-path="url(#{prefix}-floor)">{"".join(shading)}</g>'
        maps.append(drawing.rstrip().removesuffix("</svg>") + overlay + "</svg>")
    return maps


def as_text(report: list[Section]) -> list[str]:
    """Paragraphs, for the terminal."""
    lines = []
    for section in report:
        lines += ["", section.title, *map(plain, section.paragraphs)]
        lines += (f"- {plain(bullet.text)}" for bullet in section.bullets)
        widths = [max(map(len, column)) for column in zip(*section.table, strict=True)]
        lines += ("  ".join(map(str.ljust, row, widths)).rstrip() for row in section.table)
    return lines[1:]


def as_html(site: Site, summary: Summary, *, page: bool) -> str:
    """A whole `page`, or a fragment with no styles for the browser table to hold."""
    return _template().render(
        page=page,
        title=site.adventure.title,
        sections=sections(site, summary, maps=True),
        plain=plain,
    )


@cache
def _template() -> Template:
    source = (files(__package__) / "report.html").read_text("utf-8")
    return Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
