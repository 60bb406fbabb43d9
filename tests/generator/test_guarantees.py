"""A seeded sample of adventures, checked with networkx and without the program's own proof."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import networkx as nx
import pytest

import undercroft
from undercroft.adventure.site import Site, effects_in
from undercroft.api import reading
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.generator.layouts import LAYOUTS

SAMPLES = Path(__file__).parents[3] / "shared" / "samples"
SIZES = ((1, 1), (3, 3), (12, 1), (10, 2))
CASES = [
    (ruleset_names()[(first + second) % len(ruleset_names())], layout, rooms, floors)
    for first, layout in enumerate(LAYOUTS)
    for second, (rooms, floors) in enumerate(SIZES)
] + [(ruleset_names()[0], "rooms", 60, 1)]


@cache
def made(case):
    rules, layout, rooms, floors = case
    return undercroft.generate(rules=rules, seed=case, layout=layout, rooms=rooms, floors=floors)


@pytest.fixture(params=CASES, ids=lambda case: "-".join(map(str, case)))
def adventure(request):
    return made(request.param)


def reached(adventure, start, *, secrets):
    """Walk as far as the keys in hand allow, pick up what can be had for certain, and go on."""
    keys = set()
    while True:
        graph = nx.DiGraph()
        graph.add_node(start)
        for link in adventure.links:
            shut = link.kind == "sealed" and not keys.issuperset(link.keys)
            if not shut and (secrets or link.kind != "secret"):
                graph.add_edge(link.a, link.b)
                if link.kind not in ("one-way", "trapdoor"):
                    graph.add_edge(link.b, link.a)
        areas = nx.descendants(graph, start) | {start}
        found = {key for area in adventure.areas if area.id in areas for key in sure_items(area)}
        if found <= keys:
            return areas
        keys |= found


def sure_items(area):
    for feature in area.features:
        won = feature.reward if any(map(cannot_fail, feature.approaches)) else ()
        for effect in (*feature.on_search, *won) if not feature.hidden else ():
            yield from effect.items if effect.do == "gain" else ()


def cannot_fail(approach):
    needs = approach.needs
    open_to_all = not needs or not (needs.items or needs.clues or needs.trait or needs.coins)
    ends = approach.overcomes == "always" or (approach.overcomes != "never" and not approach.test)
    return open_to_all and ends


def test_every_area_is_reached_in_the_order_that_keys_can_be_had(adventure):
    assert reached(adventure, adventure.entrance, secrets=True) == {a.id for a in adventure.areas}


def test_the_goal_needs_no_secret_door_and_no_luck(adventure):
    assert adventure.goal in reached(adventure, adventure.entrance, secrets=False)
    for feature in Site(adventure).features.values():
        if feature.kind in ("obstacle", "goal"):
            assert any(map(cannot_fail, feature.approaches)), feature.id


def test_a_drop_with_empty_hands_still_leaves_the_goal_and_a_way_out(adventure):
    for link in adventure.links:
        if link.kind == "trapdoor":
            areas = reached(adventure, link.b, secrets=False)
            assert {adventure.goal, adventure.entrance} <= areas


def test_every_trap_has_a_sign_and_a_way_round(adventure):
    for trap in Site(adventure).features.values():
        if trap.kind == "trap":
            assert trap.seen and not trap.hidden
            assert any(cannot_fail(way) and not way.test for way in trap.approaches)


def test_a_foe_too_strong_or_too_strange_to_fight_is_on_nobodys_way(adventure):
    graph = nx.Graph((link.a, link.b) for link in adventure.links)
    for area in adventure.areas:
        for group in area.groups:
            if group.threat == "overwhelming" and group.attitude == "hostile":
                assert group.warning
            # One that is hidden comes only if the party invites it.
            bars = group.attitude == "hostile" and not group.hidden
            if bars and (group.threat == "overwhelming" or group.means):
                without = nx.restricted_view(graph, [area.id], [])
                assert area.id != adventure.goal and nx.is_connected(without)


def test_every_room_is_reached_on_the_drawn_grid(adventure):
    for floor in adventure.floors:
        here = {area.id: area for area in adventure.areas if area.floor == floor.number}
        cells = {cell for area in here.values() for cell in area.cells}
        cells |= {link.cell for link in adventure.links if link.a in here and link.cell}
        grid = nx.Graph()
        grid.add_nodes_from(cells)
        beside = (((x, y), near) for x, y in cells for near in ((x + 1, y), (x, y + 1)))
        grid.add_edges_from(pair for pair in beside if pair[1] in cells)
        assert nx.is_connected(grid)


def test_key_outline_and_play_agree_on_exits_and_every_reference_leads_somewhere(adventure):
    site = Site(adventure)
    for floor in reading.key(adventure).floors:
        for entry in floor.entries + floor.passages:
            played = {link.id for link in site.exits(entry.id)}
            printed = {way.link for way in entry.exits if way.link}
            assert played <= printed <= {link.id for link in site.links_at[entry.id]}
    text = adventure.to_json()
    assert set(re.findall(r"\[\[(\w+)\]\]", text)) <= set(site.areas)
    assert {clue.about for clue in adventure.clues} <= {None, *site.areas, *site.home, *site.items}
    learnt = {
        e.clue for a in adventure.areas for es in effects_in(a) for e in es if e.do == "learn"
    }
    assert learnt <= set(site.clues)


def test_the_text_has_no_slips_and_no_room_is_read_out_twice(adventure):
    rooms = [area for area in adventure.areas if area.kind == "room"]
    assert all(room.name and room.read_aloud for room in rooms)
    assert len({(room.floor, room.read_aloud) for room in rooms}) == len(rooms)
    assert len({room.name for room in rooms}) == len(rooms)
    text = " ".join(
        area["notes"] + area["read_aloud"] for area in undercroft.outline(adventure)["areas"]
    )
    assert not re.findall(
        r"[{}]|[a-z] None\b|\b[Aa] (?!one|once|eu|ewe)[aeio]\w+|\b1 (?:goblins|rats)\b", text
    )
    assert adventure.warnings == ()


@pytest.mark.parametrize("rules", ruleset_names())
@pytest.mark.parametrize("rooms", [1, 25])
def test_the_weakest_and_strongest_parties_leave_no_slot_empty(rules, rooms):
    top = find_ruleset(rules).characters.highest_level
    for size, level, difficulty in ((1, 1, "easy"), (12, top, "deadly")):
        adventure = undercroft.generate(
            rules=rules,
            seed=rooms,
            rooms=rooms,
            party_size=size,
            level=level,
            difficulty=difficulty,
        )
        assert adventure.warnings == ()
        assert len(reading.parse(adventure.to_json(), "made").party) == size


def test_the_same_seed_gives_the_same_bytes_in_any_process():
    code = "import sys, undercroft as u; sys.stdout.buffer.write(''.join(u.generate(rules=r, "
    code += "seed='één', floors=2, rooms=9).to_json() for r in sys.argv[1:]).encode())"
    here = "".join(
        undercroft.generate(rules=rules, seed="één", floors=2, rooms=9).to_json()
        for rules in ruleset_names()
    )
    command = [sys.executable, "-c", code, *ruleset_names()]
    there = subprocess.run(command, env={"PYTHONHASHSEED": "7"}, capture_output=True, check=True)
    assert there.stdout.decode().split(",") == here.split(",")


@pytest.mark.skipif(not SAMPLES.exists(), reason="the sample maps are not here")
def test_imported_maps_keep_their_title_story_notes_and_keys():
    from undercroft.formats.importers.maps import read_map

    for number, path in enumerate(sorted(SAMPLES.glob("watabou/*.json"))):
        plan = read_map(path.read_text(), path.name)
        rules = ruleset_names()[number % len(ruleset_names())]
        adventure = undercroft.generate(rules=rules, seed=1, map=path)
        assert adventure.title == plan.title
        assert plan.story in adventure.story.background
        assert [(a.cells, a.map_note) for a in adventure.areas] == [
            (a.cells, a.map_note) for a in plan.areas
        ]
        for key, area in plan.keys.items():
            assert key in sure_items(Site(adventure).areas[area])
        assert adventure.warnings == plan.warnings
