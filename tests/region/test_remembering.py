"""What follows from an adventure: endings, people, the dead, and the thread."""

import re
from itertools import combinations

import pytest
from msgspec.structs import replace

from tests.region.regions import (
    ENDINGS,
    Outing,
    adventure_at,
    campaign_of,
    mill,
    recorded,
    with_site,
)
from tests.store.games import RULES
from tests.web.tabletop import den
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.api import regions
from undercroft.crawl.journal import write_up
from undercroft.crawl.playthrough import SOLO
from undercroft.playtesting import campaigns as bots
from undercroft.region import almanac, lore, stories, thread, traces


def seen_by_players(campaign):
    """All but the words of the ending itself."""
    known = almanac.almanac(campaign, referee=False)
    people = [(person.name, person.attitude, person.alive) for person in known.people]
    return known.market, people, [job.journey for job in known.jobs], campaign.region.echoes


@pytest.mark.parametrize("seed", range(5))
def test_any_two_endings_of_a_site_leave_regions_that_differ(seed):
    campaign = campaign_of(mill(), seed)
    after = [seen_by_players(recorded(campaign, ending["id"])) for ending in ENDINGS]
    for one, other in combinations([seen_by_players(campaign), *after], 2):
        assert one != other


def test_prices_that_an_ending_changed_are_paid_in_the_next_game():
    goods = mill(items=[{"id": "cup", "name": "a cup", "value": 100}], rules="d6")
    for prosperity, food, cup in ((0, 7, 100), (3, 5, 130), (-3, 9, 70)):
        campaign = campaign_of(goods, prosperity=prosperity)
        plain = tuple(sheet | {"qualities": []} for sheet in campaign.roster)
        outing = Outing(replace(campaign, roster=plain)).rule("give", name="cup")
        coins = outing.state.coins
        assert outing.choose("sell").state.coins == coins + cup
        assert outing.choose("buy:rations").state.coins == coins + cup - food


def test_an_ending_leaves_something_in_a_room_of_the_next_site():
    start = campaign_of(mill())
    after = next(c for e in ENDINGS if (c := recorded(start, e["id"])).region.echoes)
    outing = Outing(after).to_the_door()
    outing.rule("go", area=outing.play.site.home[traces.ECHO])
    assert start.region.sites[0].name.upper() in outing.told
    assert after.region.echoes[0] not in outing.ended("withdrew").region.echoes


def test_a_captive_who_is_brought_out_settles_in_town_and_helps():
    freeing = {"id": "cell", "on": "enter", "effects": [{"do": "join", "person": "tib"}]}
    people = [{"id": "tib", "name": "Tib Ashby", "captive": True}]
    campaign = campaign_of(mill("realms", {}, {"triggers": [freeing]}, people=people))
    assert "Tib Ashby" not in [p.name for p in Outing(campaign).to_the_door().ended().region.people]
    after = Outing(campaign).to_the_door().rule("go", area="2").ended()
    settler = after.region.people[-1]
    assert (settler.name, settler.attitude) == ("Tib Ashby", "friendly")
    offer = Outing(after).choose("visit").options[f"call:{len(after.region.living)}"]
    assert offer.label == f"Tib Ashby, whom you brought out of {campaign.region.sites[0].name}"


def robbers(**fields):
    group = next(iter(Site(den(rules="realms", monster="Brigand")).groups.values()))
    changes = {"id": "gang", "leader": "Black Hugh", "folk": "outlaws", "mind": "speaks"}
    return group.model_copy(update=changes | {"attacks": False} | fields)


def test_an_enemy_who_was_spared_is_met_again_and_one_who_was_killed_is_not():
    cast = [{"id": "hugh", "name": "Black Hugh", "group": "gang"}]
    campaign = campaign_of(mill("realms", {}, {"groups": [robbers()]}, story={"cast": cast}))
    spared = recorded(campaign, "saved", spared=["hugh"])
    assert re.search(
        "Black Hugh.*at " + campaign.region.sites[0].name, Outing(spared).choose("set-out").told
    )
    assert not recorded(spared, "saved").region.comebacks
    killed = recorded(campaign, "saved", died=["hugh"])
    assert ("Black Hugh" in killed.region.dead, killed.region.comebacks) == (True, ())


def test_a_faction_that_was_betrayed_waits_on_the_road():
    gang = robbers(faction="gang-folk", attitude="friendly", leader="")
    factions = [{"id": "gang-folk", "name": "the Millers", "folk": "outlaws"}]
    outing = Outing(campaign_of(mill("realms", {}, {"groups": [gang]}, factions=factions)))
    outing.to_the_door().rule("go", area="2").choose("attack").rule("truce")
    next_time = Outing(outing.ended()).choose("set-out")
    assert "the Millers" in next_time.told
    assert next_time.play.view.facing.attitude == "hostile"


def priest_dies(ending):
    campaign = campaign_of(mill())
    priest = next(sheet for sheet in campaign.roster if sheet["career"] == "priest")
    outing = Outing(campaign).to_the_door().rule("go", area="4")
    outing.kill(priest["id"]).rule("go", area="1")
    return outing.ended(ending), priest["name"]


def test_the_dead_have_graves_and_their_legacies_lie_where_they_fell():
    after, name = priest_dies("withdrew")
    (grave,) = after.region.graves
    assert (grave.who, grave.detail) == (name, "left unburied in the Room 4")
    elsewhere = Outing(after, 1).to_the_door()
    for area in "23456":
        elsewhere.rule("go", area=area)
    assert "Saint " + name not in elsewhere.told
    back = Outing(after, 0).to_the_door().rule("go", area="3")
    assert "Saint " + name not in back.told
    assert f"This is where {name} fell." in back.rule("go", area="4").told
    assert back.ended().region.sites[0].bequests == ()


def test_a_legacy_in_a_site_that_is_done_can_be_gone_back_for():
    after, name = priest_dies("won")
    fetched = regions.base.fetched(after, after.region, after.region.sites[0])
    assert fetched.region.day == after.region.day + 2
    assert "Saint " + name in (outing := Outing(fetched)).told
    assert "Saint " + name not in Outing(outing.ended()).told


def test_a_new_party_is_not_thanked_for_the_old_ones_work_and_has_none_of_its_names():
    lost = recorded(recorded(campaign_of(mill()), "saved"), "lost")
    outing = adventure_at(lost).outing
    said = [*outing.news, *(remark for one in outing.neighbours for remark in one.says)]
    assert {remark.about for remark in said} == {"", "lost", "fell"}
    assert {hero.name for hero in regions.company(lost)}.isdisjoint(lost.region.dead)
    assert len(regions.company(lost)) == 4


def test_a_townsperson_who_has_died_says_nothing_and_asks_for_nothing():
    campaign = campaign_of(mill())
    patron = next(p for p in campaign.region.people if p.id == campaign.region.sites[1].patron)
    outing = adventure_at(recorded(campaign, "saved", died=[patron.name]), 1).outing
    assert patron.name not in [one.name for one in outing.neighbours]
    assert patron.name not in [remark.speaker for remark in outing.news]
    assert outing.news[-1].speaker


def test_the_opponent_is_met_on_the_road_and_if_killed_is_succeeded():
    campaign = recorded(campaign_of(mill()), "saved")
    first, second = campaign.region.foes
    assert f"says {first}" in Outing(campaign).to_the_door().told
    later = recorded(recorded(campaign, "saved", died=[first]), "saved")
    told = Outing(later).to_the_door().told
    assert (f"says {second}" in told, f"says {first}" in told) == (True, False)


def test_nobody_in_a_new_site_bears_the_name_of_the_dead():
    cast = [{"id": "hugh", "name": "Black Hugh", "group": "gang"}]
    gang = robbers(greeting="“Stand,” says Black Hugh.")
    adventure = mill("realms", {"groups": [gang]}, story={"cast": cast})
    region = campaign_of(adventure, dead=("Black Hugh",)).region
    renamed = stories.without_namesakes(adventure, region)
    assert Site(renamed).groups["gang"].greeting == "“Stand,” says Black Hugh the Younger."
    assert renamed.party == adventure.party


@pytest.mark.parametrize(("ending", "winning"), [("saved", True), ("burnt", False)])
def test_the_last_site_depends_on_how_the_others_went(ending, winning):
    campaign = campaign_of(mill(), sites=2)
    own = lore.threads()[campaign.region.thread]
    outing = Outing(after := recorded(campaign, ending)).to_the_door()
    assert thread.score(after.region).winning is winning
    assert ("The bell strikes 1." in outing.told) is not winning
    labels = [choice.label for choice in outing.rule("go", area="6").options.values()]
    assert (own.trump.label in labels) is winning
    if winning:
        outing.choose("do:")
    assert outing.ended().region.epilogue == lore.worded(
        after.region, own.broken if winning else own.triumphant, site=after.region.sites[1].name
    )


def test_what_the_opponent_wants_is_taken_from_a_room_unless_the_party_is_late():
    campaign = campaign_of(mill("diceless"))
    outing = Outing(campaign).to_the_door()
    outing.rule("go", area=outing.play.site.home[traces.TOKEN]).rule("overcome", id=traces.TOKEN)
    assert thread.score(outing.ended("withdrew").region).held == 1
    late = with_site(campaign, worse=1)
    assert thread.score(late.region) == (0, 1, 4)
    assert thread.score(recorded(late, "saved").region).held == 0


@pytest.mark.parametrize("rules", RULES)
def test_in_bots_campaigns_each_site_recalls_two_true_deeds_and_the_dead_never_speak(
    rules, monkeypatch
):
    """What is said is held against the games themselves, and not against the region's notes."""
    runners, run_with = [], bots.bot_runner
    monkeypatch.setattr(bots, "bot_runner", lambda *a: runners.append(run_with(*a)) or runners[-1])
    run, _ = bots.play_campaign(
        regions.founded("Saga", rules, 7), regions.adventure_for, "careful", "7"
    )
    assert (run.fate != "stalled", len(set(run.stories))) == (True, len(run.stories))
    played, dead = {}, set()
    for number, runner in enumerate(runners):
        delve, outing = runner.world, runner.world.site.adventure.outing
        assert prove(delve.site.adventure).faults == ()
        entries = write_up(runner.told, delve.rules.narrator, 0)
        told = "\n".join(entry.plain() for entry in entries if entry.reaches(SOLO))
        recalled = [remark for remark in outing.news if remark.about not in ("", "built")]
        assert len(recalled) >= 2 * bool(number)
        for remark in recalled:
            assert remark.text in told
            assert any(is_true(remark, game) for game in played[remark.place]), remark
        speakers = {*(one.name for one in outing.neighbours), *(r.speaker for r in outing.news)}
        speakers |= {group.leader for group in delve.site.groups.values()}
        assert dead.isdisjoint(speakers | {hero.name for hero in delve.state.heroes})
        played.setdefault(outing.place, []).append(delve)
        dead |= {hero.name for hero in delve.state.heroes if hero.status == "dead"}
        named = {member.group for member in delve.site.adventure.story.cast} | {"region-foe"}
        dead |= {delve.site.groups[group].leader for group in delve.world.slain & named} - {""}


def is_true(remark, game):
    state, world, site = game.state, game.world, game.site

    def names(people):
        return any(name and name.lower() in remark.text.lower() for name in people)

    ranks = {ending.id: ending.rank for ending in site.adventure.story.endings}
    return {
        ranks.get(state.ending): True,
        "left": state.over == "withdrew",
        "fell": names(hero.name for hero in state.heroes if hero.status == "dead"),
        "retired": names(hero.name for hero in state.heroes if hero.status == "retired"),
        "slew": names(site.groups[group].leader for group in world.slain),
        "spared": names(site.groups[group].leader for group in world.spared),
        "rescued": names(site.people[p].name for p in (*world.companions, *world.brought_out)),
        "betrayed": names(site.factions[faction].name for faction in world.betrayed),
        "befriended": "friendly" in world.attitudes.values(),
        "solved": world.concluded == [site.adventure.story.truth],
        "mistaken": bool(set(world.concluded) - {site.adventure.story.truth}),
        "trophy": names(item.name for item in world.pack),
        "token": traces.TOKEN in world.flags or ranks.get(state.ending) == "best",
    }.get(remark.about)


def test_the_chronicle_says_what_the_job_was_and_who_came_late():
    campaign = campaign_of(mill())
    names = [sheet["name"] for sheet in campaign.roster]
    outing = Outing(campaign).to_the_door().kill("1")
    newcomer = replace(outing.state.heroes[1], id="5", name="Latecomer")
    outing.state.heroes[0].replaced = True
    outing.state.heroes.append(newcomer)
    went, task, joined = (entry.text for entry in outing.ended().region.last_chapter[1:4])
    assert (all(name in went for name in names), "Latecomer" in went) == (True, False)
    assert ("“Start it.”" in task, joined) == (True, "Latecomer joined them there.")


def test_players_are_told_when_the_opponent_has_beaten_them_to_a_job():
    campaign = with_site(campaign_of(mill()), worse=1)
    known = almanac.almanac(campaign, referee=False)
    assert ["been there first" in job.urgency for job in known.jobs] == [True, False, False]
    assert campaign.region.sites[0].name in known.thread[-1]
