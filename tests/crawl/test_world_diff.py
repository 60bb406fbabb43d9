from hypothesis import given, settings
from hypothesis import strategies as st

from undercroft.crawl.state import World
from undercroft.crawl.world_diff import diff, patched

ids = st.sampled_from("abc")
worlds = st.builds(
    World, entered=st.dictionaries(ids, st.integers(0, 1)), found=st.sets(ids), clues=st.lists(ids)
)


@settings(derandomize=True, database=None, deadline=None)
@given(worlds, worlds)
def test_any_world_is_rebuilt_from_any_other_in_the_same_order(base, world):
    rebuilt = patched(base, diff(base, world))
    assert (rebuilt, list(rebuilt.entered)) == (world, list(world.entered))


def test_only_what_is_new_is_held():
    base = World(entered={"1": 1, "2": 1}, found={"a"}, clues=["x"], aware={"g", "h"})
    world = World(entered={"1": 2, "2": 1}, found={"a", "b"}, clues=["x", "y"], aware={"g"})
    added = World(entered={"1": 2}, found={"b"}, clues=["y"], aware={"g"})
    assert diff(base, world) == (added, ("aware",))
