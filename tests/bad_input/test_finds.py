"""Input that once got past its reader, and did harm later."""

import pytest
import tomli_w

from tests.bad_input import packs
from tests.region.regions import campaign_of, mill
from undercroft import UndercroftError
from undercroft.content import bundled
from undercroft.crawl.region import Deed
from undercroft.store import campaigns


def story_with(**changes):
    data = packs.own_story(min(bundled.story_themes()))
    (story,) = data["story"]
    changed = story | {key: change(story[key]) for key, change in changes.items()}
    return packs.read_pack("mine.toml", tomli_w.dumps(data | {"story": [changed]}))


@pytest.mark.parametrize("key", ["clock", "endings"])
def test_a_story_cannot_give_one_id_to_two_of_its_steps_or_endings(key):
    with pytest.raises(UndercroftError, match=f"{key}: 2 of these have the id"):
        story_with(**{key: lambda old: [old[0], *old]})


def test_nobody_in_a_story_has_a_blank_name():
    with pytest.raises(UndercroftError, match=r"who.*name: a name here is empty"):
        story_with(who=lambda old: {part: one | {"name": " "} for part, one in old.items()})


def test_a_region_with_no_days_left_to_play_is_not_imported():
    text = campaigns.to_json(campaign_of(mill(), day=10_000_000))
    with pytest.raises(UndercroftError, match="a day that no campaign could reach"):
        campaigns.parse(text, "saga.json")


@pytest.mark.parametrize("names", [{"town": "a" * 10_001}, {"foes": ("a" * 9_999,)}])
def test_a_region_whose_names_fit_in_no_adventure_is_not_imported(names):
    text = campaigns.to_json(campaign_of(mill(), **names))
    with pytest.raises(UndercroftError, match="characters in a name is over the limit of 1,000"):
        campaigns.parse(text, "saga.json")


def test_a_party_cannot_have_come_straight_on_from_a_site_that_it_never_left():
    site = campaign_of(mill()).region.sites[0]
    campaign = campaign_of(mill(), beyond=site.id, deeds=(Deed("built", site.name, 1),))
    with pytest.raises(UndercroftError, match="come out nowhere"):
        campaigns.parse(campaigns.to_json(campaign), "saga.json")
