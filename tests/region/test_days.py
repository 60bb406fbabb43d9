"""Travel, the base, and what time does to a site."""

import pytest
from msgspec.structs import replace

from tests.region.regions import Outing, adventure_at, campaign_of, mill, recorded, with_site
from tests.store.games import RULES
from undercroft.adventure.site import Site
from undercroft.api import regions
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.crawl.protocol.travel import Travel, Way
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError
from undercroft.region import base, days, outings


def far_off(rules, *, wild=False, talent="Cunning", **region):
    """Its first site is 39 miles away, and no character has anything that bears on the road."""
    campaign = with_site(campaign_of(mill(rules), **region), x=30, y=0, wild=wild, river=True)
    plain = {
        "diceless": {"talents": ["Frugal", "Healthy", talent], "apprentice": False},
        "d6": {"qualities": []},
    }.get(rules, {})
    return replace(campaign, roster=tuple(sheet | plain for sheet in campaign.roster))


def rich(campaign, coins=100_000):
    return replace(campaign, supplies=campaign.supplies._replace(coins=coins))


@pytest.mark.parametrize("rules", RULES)
def test_the_road_takes_days_and_food_and_the_storys_clock_waits(rules):
    outing = Outing(campaign := far_off(rules))
    assert outing.play.view.place == campaign.region.town
    rations = outing.state.rations
    outing.to_the_door()
    assert (outing.state.minutes // 1440, outing.state.rations) == (3, rations - 3 * 4)
    assert "The bell strikes" not in outing.rule("wait", minutes=90).told
    assert "The bell strikes 1." in outing.rule("wait", minutes=10).told
    after = outing.ended()
    assert after.region.day == 1 + 4 + 3 + 3  # out and inside, home, and resting
    assert after.supplies.rations == max(0, rations - 6 * 4)


@pytest.mark.parametrize("rules", RULES)
def test_a_party_with_no_food_is_warned_and_arrives_hungry(rules):
    campaign = far_off(rules)
    outing = Outing(replace(campaign, supplies=campaign.supplies._replace(rations=0)))
    assert "you lack the 12 rations" in outing.options["set-out"].note
    assert all(hero.condition("hungry") for hero in outing.to_the_door().state.heroes)


@pytest.mark.parametrize(
    ("wild", "owned", "road", "way"),
    [
        (False, (), "", ("road", 3)),
        (True, (), "", ("wild", 4)),
        (False, ("mounts",), "", ("road", 2)),
        (True, ("mounts",), "", ("wild", 3)),
        (True, ("boat",), "broken", ("river", 2)),
        (False, (), "broken", ("road", 4)),
        (True, (), "mended", ("road", 2)),
    ],
)
def test_mounts_boats_and_the_state_of_the_road_change_the_journey(wild, owned, road, way):
    region = with_site(far_off("d6", wild=wild, owned=owned), road=road).region
    assert days.way(region, region.sites[0], find_ruleset("d6"), []) == way


def test_diceless_wilderness_holds_foes_unless_a_trailblazer_leads_and_feeds_the_party():
    unguided = Outing(far_off("diceless", wild=True)).choose("set-out")
    assert (unguided.play.view.facing.attitude, unguided.state.minutes) == ("hostile", 4 * 1440)
    guided = Outing(far_off("diceless", wild=True, talent="Trailblazer"))
    rations = guided.state.rations
    assert guided.choose("set-out").play.view.facing.attitude == "neutral"
    assert (guided.state.minutes, guided.state.rations) == (3 * 1440, rations)


def test_the_hook_of_an_escape_waits_until_the_party_is_there():
    for shape, in_town in (("escape", False), ("rescue", True)):
        outing = Outing(campaign_of(mill(story={"shape": shape})))
        assert ("The mill has stopped." in outing.told) is in_town
        assert outing.to_the_door().told.count("The mill has stopped.") == 1


def test_the_default_road_meets_foes_one_day_in_six_and_the_wild_two():
    for going, share in (("road", 1 / 6), ("wild", 2 / 6)):
        met = [Travel().meeting(Stream(n), [], Way(going, 1)) for n in range(1200)]
        assert met.count("foes") / 1200 == pytest.approx(share, abs=0.04)


def test_a_job_that_is_left_gets_worse_but_never_loses_its_best_ending():
    campaign = with_site(campaign_of(mill()), keeps=6)
    for waited, state, struck in (
        (5, "open", 0),
        (6, "worse", 1),
        (12, "worse", 2),
        (999, "worse", 2),
    ):
        later = replace(campaign, region=days.passed(campaign.region, waited))
        assert later.region.sites[0].state == state
        assert Outing(later, 0).to_the_door().told.count("The bell strikes") == struck
    watched = replace(campaign.region, owned=("watchtower",))
    assert [days.passed(watched, n).sites[0].worse for n in (12, 13)] == [0, 1]


def test_there_are_two_or_three_jobs_until_only_the_last_is_left():
    campaign, offered = campaign_of(mill()), []
    while campaign.region.jobs:
        offered.append(len(campaign.region.jobs))
        campaign = recorded(campaign, "let")
    assert offered == [3, 3, 3, 2, 2, 1]
    assert campaign.region.epilogue


def test_a_site_that_was_left_half_done_is_as_it_was_left_and_has_moved_on():
    gain = [{"do": "gain", "items": ["key"], "coins": 50}]
    chest = {"id": "chest", "name": "the chest", "reward": gain}
    items = [{"id": "key", "name": "the mill key", "kind": "key"}]
    links = [{}, {}, {"kind": "sealed", "keys": ["key"]}]
    campaign = campaign_of(mill("d6", {}, {"features": [chest]}, items=items, links=links))
    first = Outing(campaign).to_the_door().rule("go", area="2").rule("overcome", id="chest")
    after = first.rule("wait", minutes=110).ended("withdrew")
    assert (after.region.sites[0].state != "done", after.pack) == (True, ())
    again = Outing(after, 0).to_the_door()
    world = again.play.delve.world
    assert ("chest" in world.overcome, set(world.entered)) == (True, {"1", "2"})
    assert [item.name for item in world.pack] == ["the mill key"]
    assert ("strikes 1" in again.told, "strikes 2" in again.told) == (False, True)


def test_room_2_3_leads_into_another_site_with_no_going_home():
    campaign = campaign_of(mill("d6", {}, {"premade": "2-3"}))
    outing = Outing(campaign).to_the_door()
    assert "beyond" not in outing.options
    after = outing.rule("go", area="2").choose("beyond").concluded()
    job = after.region.jobs[0]
    assert (campaign.region.site(job.id).state, job.state) == ("unknown", "open")
    onward = Outing(after)
    assert (onward.state.phase, onward.state.minutes) == ("dungeon", 0)
    assert f"You come out in {job.name}" in onward.told
    assert after.region.sites[0].unfinished


def test_buying_takes_the_money_once_and_only_what_can_be_had():
    campaign = rich(campaign_of(mill("diceless")), 450)
    mounted = base.bought(campaign, campaign.region, "mounts")
    assert (mounted.supplies.coins, mounted.region.owned) == (50, ("mounts",))
    for what, cause in (
        ("mounts", "already"),
        ("boat", "200"),
        ("stronghold", "watchtower"),
        ("x", "larder"),
    ):
        with pytest.raises(OptionError, match=cause):
            base.bought(mounted, mounted.region, what)


def test_each_work_has_its_effect():
    def having(*owned):
        return rich(campaign_of(mill("d6"), owned=owned), 1000)

    plain = Outing(having())
    for before, after in ((0, 28), (20, 28), (40, 40)):
        stocked = replace(
            having("larder"), supplies=plain.campaign.supplies._replace(rations=before)
        )
        assert Outing(stocked).state.rations == after
    assert len(Outing(having("maproom")).play.delve.world.mapped) == 5
    assert Outing(having("stronghold")).state.coins == plain.state.coins + 250
    assert adventure_at(having("wagon")).outing.fetches == 120
    rested = [recorded(having(*owned), "saved").region.day for owned in ((), ("infirmary",))]
    assert rested[0] == rested[1] + 2
    heirs = [
        Outing(recorded(having(*owned), "lost")).state.coins for owned in ((), ("strongroom",))
    ]
    assert heirs[1] == heirs[0] + 1000
    for owned, attitude in (((), "hostile"), (("stronghold",), "neutral")):
        beset = with_site(having(*owned), road="beset")
        assert adventure_at(beset).wayside[0].attitude == attitude


def test_a_realms_warrior_of_level_9_is_granted_the_stronghold():
    campaign = campaign_of(mill())
    lord = campaign.roster[0] | {"seat": "stronghold"}
    assert "stronghold" not in recorded(campaign, "saved").region.owned
    granted = recorded(replace(campaign, roster=(lord, *campaign.roster[1:])), "saved")
    assert "stronghold" in granted.region.owned


def test_a_townsperson_trades_once_and_charges_by_their_attitude():
    campaign = rich(campaign_of(mill("d6")), 1000)
    smith = replace(campaign.region.people[0], part="smith")
    for regard, price in ((0, 15), (2, 8), (-1, 30)):
        region = campaign.region.with_person(replace(smith, regard=regard))
        outing = Outing(replace(campaign, region=region)).choose("visit", "call:1", "yes")
        assert (outing.state.coins, outing.play.delve.world.pack[0].trait) == (
            1000 - price,
            "hammer",
        )
        assert "set-out" in outing.choose("visit", "call:1").options


def test_a_site_is_stocked_anew_but_its_story_and_the_referees_words_stay():
    campaign = regions.founded("Saga", "realms", 2)
    site = campaign.region.sites[0]
    made = regions.adventure_for(campaign, site)
    room = made.areas[1].model_copy(update={"read_aloud": "Mine.", "written": ("read_aloud",)})
    edited = made.model_copy(update={"areas": (made.areas[0], room, *made.areas[2:])})
    grown = regions.find_ruleset("realms").characters.ready_made(Stream(1), 4, 5, campaign.house)
    veterans = regions.with_party(campaign, grown)
    later = outings.dressed(regions.readied(edited, veterans), veterans, site)
    assert (later.floors[0].level, Site(later).areas[room.id].read_aloud) == (5, "Mine.")
    assert (later.story.truth, later.story.names) == (made.story.truth, made.story.names)
    assert outings.bare(outings.dressed(made, campaign, site)) == outings.bare(made)


def test_a_site_that_killed_a_strong_party_is_eased_for_the_new_one_but_not_for_one_that_left():
    campaign = campaign_of(mill(pressure=3.0))
    for ending, eased in (("withdrew", False), ("lost", True)):
        after = recorded(campaign, ending)
        pressure = regions.adventure_for(after, after.region.sites[0]).pressure
        assert pressure < 1.5 if eased else pressure == 3


def test_no_stranger_is_met_twice_in_six_journeys():
    campaign, met = campaign_of(mill("diceless")), []
    while campaign.region.jobs:
        met += (g.seen[:30] for g in adventure_at(campaign).wayside if "strangers" in g.id)
        campaign = recorded(campaign, "saved")
    assert len(set(met)) == len(met) == 6


def test_later_sites_are_harder_and_tuning_does_not_undo_it(monkeypatch):
    def tuned(adventure, heroes, adjust, **_):
        return adventure.model_copy(update={"pressure": 2.0}) if adjust else adventure

    monkeypatch.setattr(regions.making, "playtested", tuned)
    campaign, pressures = campaign_of(mill("d6")), []
    for number in range(6):
        campaign = with_site(campaign, number, worse=0)
        site = campaign.region.sites[number]
        pressures.append(regions.adventure_for(campaign, site, tune=True).pressure)
        campaign = recorded(campaign, "saved", number)
    assert pressures == [2.0, 2.06, 2.12, 2.18, 2.24, 2.3]
