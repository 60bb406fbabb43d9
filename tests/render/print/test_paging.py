from random import Random

import pytest

from undercroft.render.print.paging import Sheet, paginate
from undercroft.render.print.spread import SCALES, plan_spread


def sheet(columns=2):
    return Sheet(columns, width=500, column=240, height=750, gap=10, banner=40)


@pytest.mark.parametrize("columns", [1, 2, 3])
@pytest.mark.parametrize("seed", range(10))
def test_every_room_is_on_one_page_in_order_with_space_for_the_map(seed, columns):
    dice = Random(seed)
    heights = [dice.uniform(60, 520) for _ in range(dice.randint(1, 40))]
    pages = paginate(heights, [True] * len(heights), sheet(columns))
    assert [n for page in pages for part in page.columns for n in part] == list(range(len(heights)))
    for number, page in enumerate(pages):
        tall = (710 if number == 0 else 750) * (1 if page.whole else columns)
        assert page.cut_height >= 115
        for place, part in enumerate(page.columns):
            used = sum(heights[n] for n in part) + page.cut_height * (place == page.cut_column)
            assert used <= tall + 10.001


def test_a_room_longer_than_a_page_has_pages_to_itself():
    pages = paginate([100, 4000, 100], [True] * 3, sheet())
    assert [[n for part in page.columns for n in part] for page in pages] == [[0], [1], [2]]
    assert not pages[1].whole


def test_the_spread_keeps_what_is_needed_and_leaves_the_rest_for_later():
    heights = [[600, 600, 300, 2000, 50]] * len(SCALES)
    plan = plan_spread(heights, [True, True, True, False, False], 100, 1, sheet())
    assert (plan.left, plan.right, plan.later) == ((0, 1), (2, 4), (3,))
    assert plan.map_height == 500


def test_a_story_too_long_for_a_spread_runs_on_in_its_order():
    plan = plan_spread([[900, 900, 900]] * len(SCALES), [True] * 3, 0, 1, sheet())
    assert (plan.left, plan.map_height) == ((0, 1, 2), 0)
