"""One library does not get the same story or rooms twice, while there are others."""

import undercroft
from undercroft.content import bundled


def test_a_library_gets_every_theme_before_any_again_and_each_from_a_plain_seed(tmp_path):
    themes = bundled.theme_names()
    made = [undercroft.generate(library=tmp_path, rooms=6) for _ in themes]
    assert {adventure.theme for adventure in made} == set(themes)
    assert undercroft.generate(seed=made[-1].seed, rooms=6) == made[-1]


def test_a_theme_gives_each_of_its_stories_before_the_first_comes_round(tmp_path):
    count = len(bundled.load("prison").stories)
    made = [
        undercroft.generate(library=tmp_path, theme="prison", rooms=6) for _ in range(count + 1)
    ]
    stories = [adventure.story.id for adventure in made]
    assert len(set(stories)) == count and stories[-1] == stories[0]


def test_a_given_seed_ignores_the_library(tmp_path):
    first, again = (undercroft.generate(library=tmp_path, seed=3, rooms=6) for _ in range(2))
    assert first == again
