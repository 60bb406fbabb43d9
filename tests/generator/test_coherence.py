"""What the generator adds to a story belongs to it: warnings, doors, finds and hazards."""

import re
from collections import Counter
from functools import cache

import pytest

import undercroft
from undercroft.adventure.site import Site
from undercroft.content import bundled
from undercroft.content.scenes import FeatureEntry
from undercroft.content.theme_content import content_for
from undercroft.generator.planning.holdings import keeps_paper

THEMES = sorted(set(bundled.story_themes().values()))


@cache
def sample():
    asked = [("realms", "prison"), ("diceless", "prison"), ("d6", "caves"), ("diceless", "wood")]
    return [
        undercroft.generate(rules=rules, theme=theme, seed=seed, hours=3)
        for rules, theme in asked
        for seed in (1, 2)
    ]


def gains(thing):
    effects = (*thing.reward, *getattr(thing, "on_search", ()))
    return [effect for effect in effects if effect.do == "gain" and effect.share]


def test_no_two_groups_leave_the_same_warning():
    warnings = [[g.warning for g in Site(a).groups.values() if g.warning] for a in sample()]
    assert any(warnings)
    assert all(len(set(told)) == len(told) for told in warnings)


def test_no_two_doors_share_a_name():
    for made in sample():
        doors = (k for k in made.links if k.kind in ("door", "stuck", "locked"))
        names = Counter(k.name for k in doors if k.style != "double")
        assert {name for name, count in names.items() if count > 1} <= {"", "a gate"}


def test_caves_and_woods_have_no_masonry_and_no_locked_hurdles():
    for link in (k for made in sample() if made.theme != "prison" for k in made.links):
        assert link.kind != "portcullis"
        assert link.style != "double" or link.kind == "sealed"
        assert not (link.forceable and re.search("hurdle|stretcher|curtain", link.name))


def test_a_hoard_has_a_sum_of_its_own_and_one_rolled_find_at_most():
    for made in sample():
        site = Site(made)
        hoards = [gain for feature in site.features.values() for gain in gains(feature)]
        sums = [hoard.coins for hoard in hoards if hoard.coins > 1]
        assert len(set(sums)) == len(sums)
        assert all(sum("-gear-" in item for item in hoard.items) <= 1 for hoard in hoards)


def test_the_rules_put_no_stray_hazard_in_a_story():
    for made in sample():
        assert not [f for f in Site(made).features if re.match("rules-(fungi|venom|web)", f)]


@pytest.mark.parametrize(
    ("stash", "dry"), [("at the bottom of the tank", False), ("under the mattress", True)]
)
def test_paper_is_kept_out_of_the_wet(stash, dry):
    assert keeps_paper(FeatureEntry(name="the thing", stash=stash)) == dry


@pytest.mark.parametrize("theme", THEMES)
def test_a_story_that_names_a_species_does_not_leave_it_to_the_bestiary(theme):
    """`like` is only a wish: a rule set with no dogs answers it with wolves."""
    content = content_for(theme)
    for card in (card for story in content.stories for card in content.story_cards(story)):
        for group in card.scene.sides.values():
            side = content.factions.get(group.faction)
            if group.like and not (group.are or (side and side.members)):
                named = rf"\b({'|'.join(group.like)})s?\b"
                assert not re.search(named, f"{card.scene.text} {group.seen}"), card.id
