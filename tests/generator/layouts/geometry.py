"""Checks on a plan that share no code with what made it."""

import networkx as nx

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def graph(plan, without=()):
    result = nx.Graph()
    result.add_nodes_from(area.id for area in plan.areas)
    result.add_edges_from((link.a, link.b) for link in plan.links if link.kind not in without)
    return result


def rooms(plan):
    return [area.id for area in plan.areas if area.kind == "room"]


def floor_cells(plan):
    return (
        {cell for area in plan.areas for cell in area.cells}
        | {link.cell for link in plan.links if link.cell}
        | {mouth.cell for mouth in plan.floor.mouths}
    )


def grid(cells):
    result = nx.Graph()
    result.add_nodes_from(cells)
    result.add_edges_from(
        ((x, y), other) for x, y in cells for other in ((x + 1, y), (x, y + 1)) if other in cells
    )
    return result


def room_depths(plan, without=()):
    """How many rooms lie on the way to each room."""
    counted = set(rooms(plan))
    found = nx.single_source_dijkstra_path_length(
        graph(plan, without).to_directed(), plan.entrance, weight=lambda a, b, _: int(b in counted)
    )
    return {area: depth for area, depth in found.items() if area in counted}


def assert_drawing_matches_links(plan):
    """Areas are whole, never overlap, and meet on the grid exactly where links say."""
    owner = {cell: area.id for area in plan.areas for cell in area.cells}
    assert len(owner) == sum(len(area.cells) for area in plan.areas)
    assert len({area.id for area in plan.areas}) == len(plan.areas)
    assert len({link.id for link in plan.links}) == len(plan.links)
    for area in plan.areas:
        assert nx.is_connected(grid(set(area.cells))), area.id
    doorways = {link.cell: link for link in plan.links if link.cell}
    assert len(doorways) == sum(1 for link in plan.links if link.cell)
    assert not doorways.keys() & owner.keys()
    for link in plan.links:
        (x, y), (dx, dy) = link.ends[0], STEPS[link.direction]
        span = 2 if link.cell else 1
        assert link.a != link.b
        assert link.ends[1] == (x + dx * span, y + dy * span)
        assert link.cell in (None, (x + dx, y + dy))
        assert [owner[end] for end in link.ends] == [link.a, link.b]
    touching = {frozenset((link.a, link.b)) for link in plan.links if not link.cell}
    sides = {cell: {area} for cell, area in owner.items()}
    sides |= {cell: {link.a, link.b} for cell, link in doorways.items()}
    for mouth in plan.floor.mouths:
        (x, y), (dx, dy) = mouth.cell, STEPS[mouth.direction]
        assert mouth.cell not in doorways
        assert owner.get(mouth.cell, owner.get((x - dx, y - dy))) == mouth.area
        sides[mouth.cell] = {mouth.area}
    for one, other in grid(sides).edges:
        if one in owner and other in owner:
            pair = frozenset((owner[one], owner[other]))
            assert len(pair) == 1 or pair in touching, (one, other)
        else:
            assert sides[one] <= sides[other] or sides[other] <= sides[one], (one, other)


def assert_sound(plan, count):
    assert_drawing_matches_links(plan)
    assert rooms(plan) == [str(number) for number in range(1, count + 1)]
    assert nx.is_connected(graph(plan))
    assert nx.is_connected(grid(floor_cells(plan)))
    assert nx.has_path(graph(plan, without=["secret"]), plan.entrance, plan.goal)
    assert (plan.entrance, plan.goal) == ("1", str(count))
    assert (plan.floor.mouths[0].area, plan.floor.mouths[0].kind) == ("1", "entrance")
    depth = room_depths(plan)
    assert depth[plan.goal] >= max(depth.values()) * 2 / 3
    assert graph(plan).degree[plan.goal] == min(1, count - 1)


def rooms_in_loops(plan):
    """The number of rooms in each loop of a smallest set of loops."""
    counted = set(rooms(plan))
    weighted = graph(plan)
    for a, b in weighted.edges:
        weighted[a][b]["rooms"] = (a in counted) + (b in counted) + 0.001
    core = nx.k_core(weighted, 2)
    return [len(counted.intersection(loop)) for loop in nx.minimum_cycle_basis(core, "rooms")]
