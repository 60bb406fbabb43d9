"""A new region, and the one that an old campaign is given."""

import math
import shutil
from itertools import combinations

import pytest

from tests.releases.keepsakes import HERE
from tests.store.games import FIRST_RULES, RULES
from undercroft.api import regions
from undercroft.content import bundled, slots
from undercroft.errors import UndercroftError
from undercroft.region import lore, paper, stories
from undercroft.store.library import Library


@pytest.mark.parametrize("seed", range(8))
def test_a_region_has_a_town_six_stories_and_three_jobs(seed):
    region = regions.founded("Saga", RULES[seed % 3], seed).region
    assert region == regions.founded("Another name", RULES[seed % 3], seed).region
    assert len({site.story for site in region.sites}) == len({s.theme for s in region.sites}) == 6
    assert [site.state for site in region.sites] == ["open"] * 3 + ["unknown"] * 3
    assert [site.last for site in region.sites] == [False] * 5 + [True]
    assert len({job.patron for job in region.jobs}) == 3
    assert len(region.people) in (5, 6)
    assert {site.wild for site in region.sites} == {True, False}


def test_sixty_sites_have_room_and_names_and_repeat_no_story_before_they_must():
    sites = regions.founded("Saga", "d6", 1, sites=60).region.sites
    stock = min(60, len(bundled.story_themes()))
    assert len({site.story for site in sites[:stock]}) == stock
    assert len({site.id for site in sites}) == len({site.name for site in sites}) == 60
    assert min(math.dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(sites, 2)) >= 4


@pytest.mark.parametrize("sites", [0, -1, 201])
def test_a_region_of_no_sites_or_too_many_is_refused(sites):
    with pytest.raises(UndercroftError, match="sites"):
        regions.founded("Saga", "d6", 1, sites=sites)


def test_realms_lies_in_arthurs_england_unless_the_house_says_not():
    frame = regions.find_ruleset("realms").stocking.frame({})
    region = regions.founded("Saga", "realms", 1).region
    assert (region.town in frame.towns, region.lord in frame.lords) == (True, True)
    for seed in range(12):
        other = regions.founded("Saga", "realms", seed, house={"arthurian": False}).region
        assert (other.town in frame.towns, lore.threads()[other.thread].setting) == (False, "")


def test_a_site_is_made_in_its_own_town_with_the_cast_and_endings_that_were_promised():
    campaign = regions.founded("Saga", "diceless", 3)
    region, site = campaign.region, campaign.region.sites[0]
    story = regions.adventure_for(campaign, site).story
    assert (story.id, story.names["town"]) == (site.story, region.town)
    assert story.names.items() >= stories.cast(region, site).items()
    assert {ending.id for ending in story.endings} <= set(site.endings)


def test_each_ending_that_a_site_lists_can_be_recorded_though_its_rooms_were_left_out():
    campaign = regions.founded("Saga", "diceless", 3)
    site = campaign.region.sites[0]
    made = regions.adventure_for(campaign, site)
    story = made.story.model_copy(update={"endings": made.story.endings[-1:]})
    for ending in site.endings:
        evening = paper.Evening(ending)
        after = paper.recorded(campaign, made.model_copy(update={"story": story}), evening, "1")
        done = after.region.sites[0]
        assert (done.ending, bool(done.outcome), "{" in done.outcome) == (ending, True, False)


@pytest.mark.parametrize("rules", FIRST_RULES)
def test_a_campaign_of_release_1_is_given_a_region_that_knows_its_past(rules, tmp_path):
    library = Library(shutil.copytree(HERE / "1/home", tmp_path / "old"))
    campaign = library.campaign(rules)
    assert campaign == library.campaign(rules)
    assert (len(campaign.region.sites), len(campaign.region.jobs)) == (6, 3)
    outing = regions.adventure_for(campaign, campaign.region.jobs[0]).outing
    recalled = [remark.place for remark in outing.news if remark.about]
    assert recalled == [campaign.chapters[0].title] * 2


def texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from texts(list(value.values()))
    elif isinstance(value, list | tuple):
        for part in value:
            yield from texts(part)
    elif isinstance(value, lore.Written):
        yield from texts([getattr(value, name) for name in value.__struct_fields__])


@pytest.mark.parametrize(
    ("read", "own"),
    [
        (lore.people, {"name", "site"}),
        (lore.talk, {"name", "site", "who"}),
        (lore.changes, {"name", "site", "other", "site in capitals"}),
        (lore.meetings, {"site", "who", "there", "group", "price"}),
        (lore.threads, {"site", "there"}),
        (lore.works, set()),
    ],
)
def test_the_content_uses_only_the_slots_that_it_is_given(read, own):
    used = {slot for text in texts(read()) for slot in slots.named_in(text)}
    assert used <= own | {"town", "lord", "foe", "band"}


def test_every_remark_names_where_the_deed_was_done():
    lines = [line for kind, lines in lore.talk().items() if kind != "built" for line in lines]
    assert all("site" in slots.named_in(line) for line in lines)
