"""A small story of our own, in which each sign of assembly would show."""

from functools import cache
from pathlib import Path

import pytest

import undercroft
from undercroft.adventure.effects import Afflict
from undercroft.adventure.hints import leads_to
from undercroft.adventure.prospects import best_rank
from undercroft.adventure.site import Site
from undercroft.content.advice import advice_on
from undercroft.content.packs import read_pack
from undercroft.crawl.codec import from_plain
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.generator.making import generate
from undercroft.generator.options import Options

STORY = Path(__file__).with_name("supper.toml")
SEEDS = range(6)


@cache
def made(seed, rooms=14):
    return undercroft.generate(pack=STORY, rules="d6", layout="rooms", rooms=rooms, seed=seed)


def room(adventure, name):
    return next(area for area in adventure.areas if area.name == name)


def adjoin(adventure, one, other):
    site, a, b = Site(adventure), room(adventure, one).id, room(adventure, other).id
    ends = ((a, b), (b, a))
    return any(leads_to(site, k, x)[1] == y for x, y in ends for k in site.links_at[x])


@pytest.mark.parametrize("pair", [("Kitchen", "Refectory"), ("Apple Room", "Bell Chamber")])
def test_rooms_adjoin_by_their_trade_or_because_one_speaks_of_the_other(pair):
    assert sum(adjoin(made(seed), *pair) for seed in SEEDS) >= len(SEEDS) - 1


def test_each_trace_is_in_one_borrowed_room():
    for adventure in map(made, SEEDS):
        for trace in ("Gravy has been tracked through here.", "A ladle lies here, bent."):
            (area,) = (a for a in adventure.areas if a.read_aloud.endswith(trace))
            assert area.scenes[0].startswith(("temple/", "shared/"))
        (changed,) = (c for a in adventure.areas for c in a.changes if c.flag == "grace")
        assert changed.text == "Old Perrin has dropped his napkin here."


def test_a_hard_fight_is_announced_only_in_its_own_words():
    for adventure in map(made, SEEDS):
        assert room(adventure, "Kitchen").groups[0].warning in ("", "You can hear cleavers.")
        assert not room(adventure, "Refectory").groups[0].warning
    assert any(room(made(seed), "Kitchen").groups[0].warning for seed in SEEDS)


def test_opening_a_rooms_doors_leaves_the_seal_alone():
    for adventure in map(made, SEEDS):
        (seal, *_) = (link.id for link in adventure.links if link.kind == "sealed")
        (lever, *_) = room(adventure, "Porch").features
        opened = [effect.link for effect in lever.on_search if effect.do == "open"]
        assert seal not in opened
    assert any(adjoin(made(seed), "Apple Room", "Bell Chamber") for seed in SEEDS)


def test_a_deed_is_promised_only_the_ending_that_it_can_earn():
    site = Site(made(0))
    (goal, *_) = room(made(0), "Bell Chamber").features
    assert {way.label: best_rank(site, goal, way) for way in goal.approaches} == {
        "Ring it": "best",
        "Burn it": "mixed",  # Its own ending comes first.
        "Throw the key at it": "poor",  # The best needs the key.
        "Ring it late": "poor",
    }


def test_no_ready_made_character_has_the_name_of_one_of_the_cast():
    options = {"pack": STORY, "rules": "realms", "rooms": 6, "seed": 1}
    name = undercroft.generate(**options).party[0]["name"]
    clashing = undercroft.generate(**options, cast={"cook": f"Old {name}"})
    assert clashing.story.cast[0].name == f"Old {name}"
    assert name not in [hero["name"] for hero in clashing.party]


def test_nobody_is_given_the_name_of_one_of_a_groups_own_characters():
    rules, options = find_ruleset("realms"), Options(seed="1", story="hatch")
    first = generate(options, rules)
    party = [from_plain(hero, rules.hero) for hero in first.party]
    party[0].name = first.story.names["daughter"]
    assert generate(options, rules, party=party).story.names["daughter"] != party[0].name


def test_a_patron_who_names_no_sum_gets_advice(tmp_path):
    path = tmp_path / "supper.toml"
    path.write_text(STORY.read_text("utf-8").replace("pay {fee}", "pay you"), "utf-8")
    assert "names no sum" in " ".join(map(str, advice_on(read_pack(path))))


def test_a_brief_poison_is_not_saved_against_each_day():
    reference = find_ruleset("realms").reference
    brief, lasting = (Afflict(condition="poisoned", minutes=minutes) for minutes in (30, 0))
    assert "each day" in reference.upshot(lasting)
    assert "each day" not in reference.upshot(brief)
