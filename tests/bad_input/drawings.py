"""Drawn maps: other tools' walls and shapes, and the steps that the drawing page sends."""

import json
from functools import cache
from math import cos, sin, tau
from pathlib import Path

from pydantic import TypeAdapter

from tests.bad_input.mutation import damaged_json
from tests.drawing.doodling import assert_map_is_sound, random_step
from undercroft import UndercroftError
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.site import Site
from undercroft.api import drawing, making, reading
from undercroft.crawl.protocol.ruleset import ruleset_names
from undercroft.drawing.finishing import UNSOUND
from undercroft.drawing.steps import Step
from undercroft.generator.layouts import LAYOUTS
from undercroft.render.map import map_svg
from undercroft.web import drawing_board

_MAPS = Path(__file__).parents[1] / "formats" / "fixtures"
_STEP = TypeAdapter(Step)
_SQUARE = 36


def _line(random, reach):
    """A box, a ring or a scrawl, in squares. It is on the grid, half on it, or freehand."""
    x, y, grain = random.uniform(-2, 20), random.uniform(-2, 12), random.choice([1, 1, 2, 100])
    wide, high = random.uniform(0, reach), random.uniform(0, reach)
    match random.randrange(4):
        case 0 | 1:
            spots = [(0, 0), (wide, 0), (wide, high), (0, high), (0, 0)]
        case 2:
            turns = [tau * n / 12 for n in range(random.choice([7, 13]))]
            spots = [(wide * cos(turn) / 2, high * sin(turn) / 2) for turn in turns]
        case _:
            spots = [
                (random.uniform(0, wide), random.uniform(0, high))
                for _ in range(random.randint(2, 6))
            ]
    return [[round(n * grain) / grain for n in (x + dx, y + dy)] for dx, dy in spots]


def _often_damaged(random, data):
    text = json.dumps(data)
    return damaged_json(random, text) if random.random() < 0.4 else text


def universal(random):
    data = json.loads((_MAPS / "universal.json").read_text())

    def lines(reach):
        drawn = (_line(random, reach) for _ in range(random.randrange(10)))
        return [[{"x": x, "y": y} for x, y in line] for line in drawn]

    walls = data["line_of_sight"] * (random.random() < 0.7) + lines(9)
    on_walls = [wall[:2] for wall in walls if random.random() < 0.2]
    data["line_of_sight"], data["objects_line_of_sight"] = walls, lines(3)[:2]
    data["portals"] += [
        {"bounds": line[:2], "closed": random.random() < 0.8} for line in lines(3) + on_walls
    ]
    return _often_damaged(random, data)


def scrawl(random):
    data = json.loads((_MAPS / "scrawl.json").read_text())
    nodes, floor = data["state"]["document"]["nodes"], data["data"]["geometry"]["rooms"]

    def lines(most):
        drawn = (_line(random, 9) for _ in range(random.randint(1, most)))
        return [[[x * _SQUARE, y * _SQUARE] for x, y in line] for line in drawn]

    floor["polygons"] += [lines(2) for _ in range(random.randrange(6))]
    floor["polylines"] += lines(3) * (random.random() < 0.4)
    for number in range(random.randrange(6)):
        turn, scale = random.choice([0, tau / 4, random.random()]), random.choice([1, 1, 2, 0])
        across, down = scale * cos(turn), scale * sin(turn)
        place = random.choice(random.choice(floor["polygons"])[0])
        asset = nodes[random.choice(["door", "door", "stairs"])]
        nodes[str(number)] = asset | {"transform": [across, down, -down, across, *place]}
        nodes["page"]["children"].append(str(number))
    return _often_damaged(random, data)


@cache
def _start(name):
    if name in ruleset_names():
        return drawing.blank(rules=name, seed=1)
    if name in LAYOUTS:
        return making.generate(seed=1, layout=name, rooms=6, floors=2, story="hatch")
    return making.generate(seed=1, map=_MAPS / name, story="hatch")


def strokes(random):
    """Each is aimed at the map as it has become, and half are damaged on the way."""
    imported = ("watabou.json", "universal.json", "typed-floors.txt")
    adventure = _start(random.choice([*ruleset_names(), *LAYOUTS, *imported]))
    for _ in range(40):
        try:
            sent = random_step(random, adventure).model_dump_json()
            sent = damaged_json(random, sent) if random.random() < 0.5 else sent
            step = _STEP.validate_python(json.loads(sent))
        except ValueError:  # The server answers these before any step is taken.
            yield False
            continue
        try:
            adventure = drawing.draw(adventure, step, seed="fuzz").adventure
        except UndercroftError as refusal:
            assert UNSOUND not in str(refusal), step
            yield False
            continue
        assert_map_is_sound(adventure)
        yield True
    assert reading.parse(adventure.to_json(), "drawn") == adventure
    site = Site(adventure)
    assert drawing_board.verdict(site)
    for floor in site.floors:
        json.dumps(drawing_board.plan(site, floor))
        assert map_svg(referee_chart(site, floor))
