"""What the generator adds to a story belongs to it: warnings, doors, finds and hazards."""

import re
from collections import Counter
from functools import cache

import pytest

import undercroft
from undercroft.adventure.effects import Gain
from undercroft.adventure.parts import within
from undercroft.adventure.site import Site
from undercroft.api import making
from undercroft.content import bundled
from undercroft.content.scenes import FeatureEntry
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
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


def test_no_sign_of_a_faction_is_met_twice():
    for made in sample():
        signs = [area.sense.partition("; ")[2] for area in made.areas if "; " in area.sense]
        assert len(set(signs)) == len(signs)


def test_no_two_doors_share_a_name_but_those_that_their_rooms_call_for():
    for made in sample():
        doors = (k for k in made.links if k.kind in ("door", "stuck", "locked"))
        names = Counter(k.name for k in doors if k.style != "double")
        shared = {name for name, count in names.items() if count > 1}
        assert shared <= {"", "a gate", "a barred door", "an iron door"}


def test_a_door_that_stops_nobody_has_no_name_from_the_theme():
    for made in sample():
        content = content_for(made.theme)
        stock = {*content.words["doors"], *content.words["double-doors"]}
        stock -= set(content.stories[made.story.id].doors)
        assert stock.isdisjoint(k.name for k in made.links if k.kind == "door")


def test_a_story_has_a_lock_or_two_and_its_own_traps():
    locks = [sum(k.kind == "locked" for k in made.links) for made in sample()]
    traps = [sum(f.kind == "trap" for f in Site(made).features.values()) for made in sample()]
    assert set(locks) <= {1, 2}
    assert 1.5 <= sum(traps) / len(traps) <= 2.5


@pytest.mark.parametrize("rules", ruleset_names())
def test_no_hoard_dwarfs_the_goal_before_or_after_converting(rules):
    made = undercroft.generate(rules=rules, story="hatch", seed=1, hours=3, level=3)
    for one in (made, making.convert(made, "bx" if rules == "realms" else "realms")):
        sums = [part for part in within(one) if type(part) is Gain]
        ((fee, worth),) = ((gain.coins, gain.worth) for gain in sums if gain.fee)
        assert find_ruleset(one.rules).reference.money(fee) in one.story.hook
        assert max(gain.coins for gain in sums if gain.share) < 2 * (fee + worth)
        assert fee % 10 == 0


def test_a_valuable_is_never_worth_just_what_the_coins_are():
    for made in sample():
        site = Site(made)
        for hoard in (gain for feature in site.features.values() for gain in gains(feature)):
            goods = (site.items[item] for item in hoard.items if item.endswith("-goods"))
            assert hoard.coins not in [item.value for item in goods]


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
