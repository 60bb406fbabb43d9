"""With no map, the floor that is drawn has just the exits that were written."""

from itertools import combinations
from random import Random

import pytest

from tests.formats.keys.keyed import read, rooms, said
from undercroft.adventure.chart import referee_chart
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site


def keyed(count, exits):
    lines = (
        f"## {n}. Room\nExits: {', '.join(str(way) for start, way in exits if start == n)}"
        for n in range(1, count + 1)
    )
    return read("\n".join(lines))


def joined(adventure):
    """Each pair of rooms that has a way between, with the kinds of door on it."""
    site, pairs = Site(adventure), {}
    for room in rooms(adventure):
        for link in site.links_at[room]:
            route, there = [link], link.beyond(room)
            if site.areas[there].kind == "passage":
                route += (other for other in site.links_at[there] if other is not link)
                there = route[-1].beyond(there)
            pairs[frozenset((int(room), int(there)))] = {k.kind for k in route} - {"opening"}
    return pairs


@pytest.mark.parametrize("seed", range(12))
def test_any_graph_is_drawn_with_its_exits_and_no_others(seed):
    random = Random(seed)
    count = random.choice([2, 5, 9, 14, 24])
    pairs = {(random.randrange(max(1, n - 5), n), n) for n in range(2, count + 1)}
    pairs |= {tuple(sorted(random.sample(range(1, count + 1), 2))) for _ in range(count // 4)}
    kinds = {pair: random.choice(["door", "door", "stuck", "locked"]) for pair in sorted(pairs)}
    adventure = keyed(count, [(a, f"{b} ({kind})") for (a, b), kind in kinds.items()]).adventure
    assert prove(adventure) == ((), ())
    found = joined(adventure)
    assert found.keys() == {frozenset(pair) for pair in pairs}
    assert all(found[frozenset(pair)] in ({kind}, {"stairs"}) for pair, kind in kinds.items())


def test_ways_that_must_cross_go_by_stairs_that_are_drawn_at_both_ends():
    key = keyed(5, list(combinations(range(1, 6), 2)))
    stairs = [link for link in key.adventure.links if link.kind == "stairs"]
    assert len(joined(key.adventure)) == 10 and 1 <= len(stairs) == len(said(key, "warning")) <= 2
    drawn = {door.near for door in referee_chart(Site(key.adventure), 1).doorways}
    assert drawn >= set(stairs[0].ends)


def test_a_stated_direction_size_and_way_of_passing_are_honoured():
    key = read("""
        ## 1. Gate
        Exits: west to 2; 3 (north, secret)
        ## 2. Hall (60 x 20 ft)
        Exits: 4 (stairs)
        ## 3. Cell
        Exits: 2 (one-way)
        ## 4. Crypt
        """)
    adventure, site = key.adventure, Site(key.adventure)
    assert {(link.direction, link.kind) for link in site.links_at["1"]} == {
        ("west", "door"),
        ("north", "secret"),
    }
    assert [len(set(axis)) for axis in zip(*site.areas["2"].cells, strict=True)] == [6, 2]
    assert [link.a for link in adventure.links if link.one_way] == ["3"]
    assert [room.floor for room in rooms(adventure).values()] == [1, 1, 1, 2]
    assert said(key, "fault") == said(key, "warning") == []


def test_with_no_exits_rooms_follow_in_order_and_floors_may_restart_their_numbers():
    adventure = read("# Level 1\n## 1. A\n## 2. B\n# Level 2: Vaults\n## 1. C\n## 2. D\n").adventure
    assert joined(adventure).keys() == set(map(frozenset, [(1, 2), (2, 201), (201, 202)]))
    assert (adventure.goal, adventure.floors[1].name) == ("202", "Level 2: Vaults")


def test_a_room_that_cannot_be_entered_is_a_fault_at_its_line():
    (fault,) = said(keyed(3, [(1, 3), (2, "1 (one-way)")]), "fault")
    assert fault.startswith("Line 3: Area 2")
