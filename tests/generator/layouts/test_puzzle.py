import networkx as nx
import pytest

from undercroft.engine.streams import Stream
from undercroft.errors import LimitError, OptionError
from undercroft.generator.layouts.puzzle import make_puzzle

SIZES = [(5, 5), (6, 5), (5, 12), (30, 6), (9, 9), (20, 15), (33, 34)]


def ways_and_walls(maze):
    """The graph of cells, and the graph of the walls between the corners of cells."""
    ways, walls = nx.Graph(), nx.Graph()
    walls.add_nodes_from(nx.grid_2d_graph(maze.width + 1, maze.height + 1))
    nx.add_path(walls, [(x, 0) for x in range(maze.width + 1)])
    nx.add_path(walls, [(0, y) for y in range(maze.height + 1)])
    for node, (east, south) in enumerate(zip(maze.east, maze.south, strict=True)):
        y, x = divmod(node, maze.width)
        walls.add_edge((x + 1, y), (x + 1, y + 1)) if east else ways.add_edge((x, y), (x + 1, y))
        walls.add_edge((x, y + 1), (x + 1, y + 1)) if south else ways.add_edge((x, y), (x, y + 1))
    return ways, walls


def follow_wall(maze, hand):
    ways, _ = ways_and_walls(maze)
    (x, y), (dx, dy) = maze.solution[0], (0, 1)
    ways.add_edge((x, y), (x, -1))
    while y >= 0:
        yield x, y
        turns = (dy * hand, -dx * hand), (dx, dy), (-dy * hand, dx * hand), (-dx, -dy)
        dx, dy = next((a, b) for a, b in turns if ways.has_edge((x, y), (x + a, y + b)))
        x, y = x + dx, y + dy


def assert_one_way_through(maze, islands):
    ways, walls = ways_and_walls(maze)
    assert set(ways) == set(nx.grid_2d_graph(maze.width, maze.height))
    assert nx.is_connected(ways)
    assert nx.number_connected_components(walls) == islands + 1
    start, centre = maze.solution[0], (maze.width // 2, maze.height // 2)
    assert start[1] == 0
    assert list(maze.solution) == nx.shortest_path(ways, start, centre)
    bridges = set(map(frozenset, nx.bridges(ways)))
    assert all(frozenset(step) in bridges for step in nx.utils.pairwise(maze.solution))
    return walls


@pytest.mark.parametrize("size", [(2, 2), (2, 9), (4, 3), *SIZES])
def test_with_no_islands_following_a_wall_finds_the_centre(size):
    for seed in range(4):
        maze = make_puzzle(*size, Stream(seed), islands=0)
        assert_one_way_through(maze, 0)
        assert maze.solution[-1] in follow_wall(maze, 1)


@pytest.mark.parametrize("size", SIZES)
def test_one_island_is_enough_to_defeat_either_hand(size):
    for seed in range(6):
        maze = make_puzzle(*size, Stream(seed))
        assert_one_way_through(maze, 1)
        assert maze.solution[-1] not in {*follow_wall(maze, 1), *follow_wall(maze, -1)}


@pytest.mark.parametrize("islands", [2, 5, 20])
def test_more_islands_open_no_second_way_and_none_is_a_bare_post(islands):
    for seed in range(4):
        maze = make_puzzle(24, 20, Stream(seed), islands)
        assert not list(nx.isolates(assert_one_way_through(maze, islands)))


def test_a_maze_too_small_for_an_island_has_none_unless_one_is_asked_for():
    assert make_puzzle(4, 9, Stream(1)).islands == 0
    with pytest.raises(OptionError, match="5x5"):
        make_puzzle(4, 9, Stream(1), islands=1)


@pytest.mark.parametrize(
    ("size", "islands", "error", "cure"),
    [
        ((1, 9), None, OptionError, "2x2"),
        ((9, 9), -1, OptionError, "0 or more"),
        ((9, 9), 500, OptionError, r"room for only \d+ island"),
        ((1001, 9), None, LimitError, "1,000"),
    ],
)
def test_an_impossible_maze_says_what_would_work(size, islands, error, cure):
    with pytest.raises(error, match=cure):
        make_puzzle(*size, Stream(1), islands)
