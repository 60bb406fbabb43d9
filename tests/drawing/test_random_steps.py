"""UNDERCROFT_DRAWING_SEEDS=10 runs it for longer."""

import os
from random import Random

import networkx as nx
import pytest

from tests.drawing.doodling import assert_map_is_sound, random_step
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.parts import replaced, signed
from undercroft.adventure.site import Site
from undercroft.api import drawing, making, reading
from undercroft.drawing.finishing import UNSOUND
from undercroft.errors import OptionError
from undercroft.generator.layouts import LAYOUTS
from undercroft.render.map import map_svg

SEEDS = range(int(os.environ.get("UNDERCROFT_DRAWING_SEEDS", 1)))
STEPS = 50
RULES = ("realms", "diceless", "d6", "bx")


def rooms_joined(adventure):
    """The sets of rooms that can be walked between."""
    graph = nx.Graph((link.a, link.b) for link in adventure.links)
    graph.add_nodes_from(area.id for area in adventure.areas)
    rooms = {area.id for area in adventure.areas if area.kind == "room"}
    return {frozenset(part & rooms) for part in nx.connected_components(graph)}


def barriers(adventure):
    return {k.id: (k.kind, k.keys) for k in adventure.links if k.kind not in ("door", "opening")}


def things(adventure):
    return {area.id: [thing.id for thing in area.things] for area in adventure.areas if area.things}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", [*RULES, *LAYOUTS])
def test_any_steps_leave_a_sound_file_and_lose_no_writing_unasked(start, seed):
    random = Random(f"{start} {seed}")
    if start in RULES:
        adventure = drawing.blank(rules=start, seed=seed)
    else:
        rules = RULES[seed % 3]
        adventure = making.generate(rules=rules, seed=seed, layout=start, rooms=6, floors=2)
    taken = 0
    for number in range(STEPS):
        if number % 10 == 0:
            area = random.choice(adventure.areas)
            adventure = replaced(adventure, signed(area, notes=f"My note {number}."))
        step = random_step(random, adventure)
        try:
            outcome = drawing.draw(adventure, step, seed="steps")
        except OptionError as refusal:
            assert UNSOUND not in str(refusal), step
            continue
        before, adventure, taken = adventure, outcome.adventure, taken + 1
        assert_map_is_sound(adventure)
        assert reading.parse(adventure.to_json(), "drawn") == adventure, step
        notes = {area.notes for area in before.areas if "notes" in area.written}
        if not notes <= {area.notes for area in adventure.areas}:
            assert outcome.question and step.do in ("delete", "erase"), step
        if step.do in ("move", "resize", "extend", "bend"):
            assert rooms_joined(adventure) == rooms_joined(before), step
            assert (barriers(adventure), things(adventure)) == (barriers(before), things(before))
    assert taken > STEPS / 3
    assert reading.key(adventure).floors
    for floor in adventure.floors:
        assert map_svg(referee_chart(Site(adventure), floor.number))
