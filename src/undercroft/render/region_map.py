"""Draws a campaign's region as SVG. The players' map has only the sites that they know of."""

import math
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise

from undercroft.crawl.region import Place, Region
from undercroft.engine.streams import Stream
from undercroft.english import printable
from undercroft.region import founding, lore
from undercroft.render import region_signs as signs
from undercroft.render.map.pen import FONT, INK

Point = tuple[float, float]
_ASPECT = 1.4
_HEIGHT = 700
"""In SVG units, for six sites. A larger region gets a larger sheet, with signs of the same size."""
_UNITS_A_MILE = 11
_GAP = 30
"""Between the signs for trees and hills."""


def region_svg(region: Region, *, referee: bool) -> str:
    return _Sheet(region, referee).svg()


class _Sheet:
    def __init__(self, region: Region, referee: bool) -> None:
        self.region, self.stream = region, Stream(region.seed, "map")
        self.numbers = {site.id: number for number, site in enumerate(region.sites, 1)}
        self.sites = [site for site in region.sites if referee or site.known]
        xs, ys = zip((0, 0), *map(_at, region.sites), strict=True)
        height = max(_HEIGHT, max(ys) - min(ys) + 270, (max(xs) - min(xs) + 300) / _ASPECT)
        self.width, self.height = round(height * _ASPECT), round(height)
        self.left = round((max(xs) + min(xs) - self.width) / 2)
        self.top = round((max(ys) + min(ys) - self.height) / 2) + 15
        self.river = self._river()
        self.ways = [(site, self._way(site)) for site in self.sites]
        self.highways = list(self._highways())

    def svg(self) -> str:
        box = f"{self.left} {self.top} {self.width} {self.height}"
        frame = f'x="{self.left}" y="{self.top}" width="{self.width}" height="{self.height}"'
        parts = (
            f'<rect {frame} fill="{signs.PAPER}"/>',
            *self._washes(),
            _stroke(self.river, signs.RIPPLE, 13),
            *(signs.lake(_at(s), self.stream.branch(s.id)) for s in self._drowned()),
            _stroke(self.river, signs.WATER, 10),
            *self._country(),
            *self._roads(),
            signs.town((0, 0), walled="stronghold" in self.region.owned),
            _label(self.region.town, (0, 44), 23, bold=True),
            *(part for site in self.sites for part in self._site(site)),
            *self._margins(),
            f'<rect {frame} fill="none" stroke="{INK}" stroke-width="7"/>',
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img" '
            f'aria-label="Map: {_safe(self.region.name)}" font-family="{FONT}" '
            f'stroke-linecap="round" stroke-linejoin="round">'
            f'<clipPath id="region-edge"><rect {frame}/></clipPath>'
            f'<g clip-path="url(#region-edge)">{"".join(parts)}</g></svg>'
        )

    def _drowned(self) -> list[Place]:
        return [site for site in self.sites if site.theme == "drowned"]

    def _river(self) -> list[Point]:
        """Past the town's wharf and each site on its banks, from one edge to the other."""
        angle, stream = founding.river_bearing(self.region), self.stream.branch("river")
        ux, uy, far = math.cos(angle), math.sin(angle), self.width
        stops = [(0.0, 0.0), *(_at(site) for site in self.region.sites if site.river)]
        stops = [(x - 42 * uy, y + 42 * ux) for x, y in stops]
        stops += [(-far * ux, -far * uy), (far * ux, far * uy)]
        stops.sort(key=lambda point: point[0] * ux + point[1] * uy)
        line = [stops[0]]
        for start, end in pairwise(stops):
            line += _wandering(start, end, stream, 24, 70)[1:]
        return line

    def _way(self, site: Place) -> list[Point]:
        """From the town, or from a nearer site that lies on the way."""
        here = _at(site)
        nearer = [_at(s) for s in self.sites if math.hypot(*_at(s)) < math.hypot(*here) - 40]
        start = min(
            [(0.0, 0.0), *nearer], key=lambda via: math.dist(via, here) + 0.75 * math.hypot(*via)
        )
        return _wandering(start, here, self.stream.branch("way", site.id), 13, 55)

    def _highways(self) -> Iterator[tuple[str, list[Point]]]:
        """Two roads leave the map, through the widest gaps between the sites and the river."""
        river = founding.river_bearing(self.region)
        angles = [math.atan2(s.y, s.x) for s in self.region.sites[:8]] + [river, river + math.pi]
        angles = sorted(angle % math.tau for angle in angles)
        gaps = sorted(pairwise([*angles, angles[0] + math.tau]), key=lambda gap: gap[0] - gap[1])
        places = self.stream.branch("far").shuffled(
            lore.places().settings[self.region.setting].neighbours
        )
        for (one, other), place in zip(gaps[:2], places, strict=False):
            angle = (one + other) / 2
            end = (self.width * math.cos(angle), self.width * math.sin(angle))
            yield place, _wandering((0, 0), end, self.stream.branch(place), 14, 70)

    def _inside(self, point: Point, margin: float, side: float = 0) -> bool:
        x, y = point[0] - self.left, point[1] - self.top
        side = side or margin
        return bool(side < x < self.width - side and margin < y < self.height - margin)

    def _lands(self) -> list[tuple[Point, str]]:
        """Each stretch of country is whatever the nearest of these says."""
        stream = self.stream.branch("lands")
        lands: list[tuple[Point, str]] = [((0, 0), "fields")]
        for site in self.region.sites:
            usual = stream.pick(("woods", "hills", "marsh") if site.wild else ("heath", "fields"))
            lands.append((_at(site), signs.LANDS.get(site.theme, usual)))
        for _ in range(self.width * self.height // 26_000):
            at = (self.left + stream.below(self.width), self.top + stream.below(self.height))
            if all(math.dist(at, other) > 105 for other, _ in lands):
                lands.append(
                    (at, stream.pick(("woods", "woods", "hills", "hills", "heath", "marsh")))
                )
        return lands

    def _washes(self) -> Iterator[str]:
        for land, colour in signs.WASHES.items():
            yield (
                f'<radialGradient id="wash-{land}">'
                f'<stop offset=".25" stop-color="{colour}" stop-opacity=".24"/>'
                f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>'
            )
        for (x, y), land in self._lands():
            yield f'<ellipse cx="{x:.0f}" cy="{y:.0f}" rx="175" ry="150" fill="url(#wash-{land})"/>'

    def _country(self) -> Iterator[str]:
        lands, lines = (
            self._lands(),
            [self.river, *(way for _, way in (*self.ways, *self.highways))],
        )
        taken = {_cell(point) for line in lines for point in _dense(line)}
        for x, y, wide in ((0.0, 0.0, 70), *((*_at(s), 5 * len(s.name) + 18) for s in self.sites)):
            taken |= {
                _cell((x + dx, y + dy))
                for dx in range(-wide, wide + 1, 8)
                for dy in range(-32, 62, 8)
            }
        for site in self._drowned():
            x, y = _at(site)
            taken |= {
                _cell((x + dx, y + dy)) for dx in range(-80, 81, 8) for dy in range(-56, 57, 8)
            }
        for row in range(self.height // (_GAP - 6)):
            for column in range(self.width // _GAP + 1):
                stream = self.stream.branch(row, column)
                x = self.left + (column + row % 2 / 2) * _GAP + stream.between(-8, 8)
                y = self.top + row * (_GAP - 6) + stream.between(-6, 6)
                near = {_cell((x + dx, y + dy)) for dx in (-9, 9) for dy in (-10, 3)}
                if near & taken or not self._inside((x, y), 22):
                    continue
                centre, land = min(lands, key=lambda land: math.dist(land[0], (x, y)))
                if stream.random() * 150 > math.dist(centre, (x, y)) - 30:
                    yield signs.country(land, (x, y), stream)

    def _roads(self) -> Iterator[str]:
        made = [line for _, line in self.highways]
        made += (line for site, line in self.ways if not site.wild or site.road == "mended")
        yield from (_stroke(line, signs.BROWN, 6.5) for line in made)
        yield from (_stroke(line, signs.PAPER, 3.5) for line in made)
        for site, line in self.ways:
            if site.wild and site.road != "mended":
                yield _stroke(line, signs.BROWN, 2.6, ' stroke-dasharray="1 8"')
            if site.road in ("broken", "beset"):
                points = list(_dense(line))
                x, y = points[len(points) // 2]
                yield signs.trouble((x, y))
                yield _label(
                    "cut" if site.road == "broken" else "robbers", (x, y - 14), 14, signs.RED
                )
        for place, line in self.highways:
            inside = [point for point in _dense(line) if self._inside(point, 90, 75)]
            yield _label(
                f"to {place}", (inside[-1][0], inside[-1][1] - 17), 15, signs.BROWN, italic=True
            )

    def _site(self, site: Place) -> Iterator[str]:
        x, y = _at(site)
        colour = {"unknown": signs.FADED, "worse": signs.RED, "done": signs.GREEN}.get(
            site.state, INK
        )
        yield signs.site(site.theme, (x, y), colour, dashed=not site.known)
        yield _label(
            f"{self.numbers[site.id]}. {_short(site.name)}", (x, y + 41), 17, colour, bold=True
        )
        graves = sum(grave.place == site.name for grave in self.region.graves)
        state = {"unknown": "unheard of", "open": "", "worse": "worse", "done": "done"}[site.state]
        words = [state, "half done" * bool(site.unfinished), "the last" * site.last]
        if note := ", ".join(filter(None, words)):
            yield _label(note, (x, y + 56), 14, colour, italic=True)
        yield from (signs.grave((x + 31 + 10 * n, y + 10)) for n in range(min(graves, 4)))

    def _margins(self) -> Iterator[str]:
        left, top, right = self.left + 18, self.top + 18, self.left + self.width
        name, bottom = _short(self.region.name), self.top + self.height
        wide = 12 * len(name) + 36
        plate = f'fill="{signs.PAPER}" stroke="{INK}" stroke-width="1.5"'
        yield f'<rect x="{left}" y="{top}" width="{wide}" height="42" {plate}/>'
        yield _label(name, (left + wide / 2, top + 29), 23, signs.RED, bold=True)
        ten = 10 * _UNITS_A_MILE
        yield f'<rect x="{left}" y="{bottom - 62}" width="{ten + 230}" height="44" {plate}/>'
        x, y = left + 14, bottom - 47
        yield f'<path d="M{x} {y - 5}v5h{ten}v-5" fill="none" stroke="{INK}" stroke-width="2"/>'
        yield _label("ten miles", (x + ten / 2, y + 20), 14, italic=True)
        road, track = (
            [(x + ten + 25.0, y), (x + ten + 85.0, y)],
            [(x + ten + 125.0, y), (x + ten + 185.0, y)],
        )
        yield _stroke(road, signs.BROWN, 6.5) + _stroke(road, signs.PAPER, 3.5)
        yield _stroke(track, signs.BROWN, 2.6, ' stroke-dasharray="1 8"')
        yield _label("road", (x + ten + 55, y + 20), 14, italic=True)
        yield _label("wild track", (x + ten + 155, y + 20), 14, italic=True)
        yield signs.compass((right - 52, top + 50)) + _label(
            "N", (right - 52, top + 14), 17, bold=True
        )


def _at(site: Place) -> Point:
    return site.x * _UNITS_A_MILE, site.y * _UNITS_A_MILE


def _cell(point: Point) -> tuple[int, int]:
    return int(point[0] // 12), int(point[1] // 12)


def _wandering(start: Point, end: Point, stream: Stream, sway: int, step: int) -> list[Point]:
    length = math.dist(start, end) or 1
    dx, dy, count = end[0] - start[0], end[1] - start[1], max(2, round(length / step))
    sways = [0, *(stream.between(-sway, sway) for _ in range(count - 1)), 0]
    return [
        (
            start[0] + dx * n / count - dy / length * off,
            start[1] + dy * n / count + dx / length * off,
        )
        for n, off in enumerate(sways)
    ]


def _dense(line: Sequence[Point]) -> Iterator[Point]:
    for (x, y), (far_x, far_y) in pairwise(line):
        count = int(math.dist((x, y), (far_x, far_y)) // 6) + 1
        yield from (
            (x + (far_x - x) * n / count, y + (far_y - y) * n / count) for n in range(count)
        )


def _stroke(line: Sequence[Point], colour: str, width: float, more: str = "") -> str:
    """A smooth curve from the first point to the last, drawn towards those between."""
    path = f"M{line[0][0]:.0f} {line[0][1]:.0f}"
    for (x, y), (far_x, far_y) in pairwise(line[1:]):
        path += f"Q{x:.0f} {y:.0f} {(x + far_x) / 2:.0f} {(y + far_y) / 2:.0f}"
    path += f"L{line[-1][0]:.0f} {line[-1][1]:.0f}"
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}"{more}/>'


def _label(
    words: str, at: Point, size: int, colour: str = INK, *, bold: bool = False, italic: bool = False
) -> str:
    face = ' font-weight="bold"' * bold + ' font-style="italic"' * italic
    return (
        f'<text x="{at[0]:.0f}" y="{at[1]:.0f}" font-size="{size}" text-anchor="middle"{face} '
        f'fill="{colour}" stroke="{signs.PAPER}" stroke-width="4" paint-order="stroke">'
        f"{_safe(words)}</text>"
    )


def _short(name: str) -> str:
    return name if len(name) <= 36 else f"{name[:35]}…"


def _safe(words: str) -> str:
    return escape(printable(words))
