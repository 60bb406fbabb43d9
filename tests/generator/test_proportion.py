"""What the dice and the rule sets supply is in proportion to what a story says."""

import re
import tomllib
from functools import cache
from pathlib import Path

import pytest

import undercroft
from tests.rulesets.realms.staging import place, warrior
from undercroft.adventure.contents import Casting, Creatures, Group
from undercroft.adventure.effects import Gain
from undercroft.adventure.parts import within
from undercroft.api import making
from undercroft.content.advice import advice_on
from undercroft.content.packs import read_pack
from undercroft.crawl import inventory
from undercroft.crawl.protocol.guise import roll_call
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.generator.assembly import loot
from undercroft.rulesets import realms

SUPPER = Path(__file__).with_name("supper.toml").read_text("utf-8")
MOSS = """
[[scene]]
id = "moss"
at = "early"
name = "Mossy Arch"
text = "Moss hangs over the way on."
[scene.feature.moss]
name = "the moss"
kind = "obstacle"
try."Slip under" = { test = "contortion", else = "harm light" }
try."Wait" = "time 10"

[[scene]]
id = "loft"
at = "late"
extra = true
name = "Loft"
text = "It is bare."
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    @cache
    def make(seed=0, rules="d6", shape="delve", level=1):
        path = tmp_path_factory.mktemp("pack") / "supper.toml"
        text = SUPPER.replace("[[story]]", f'[[story]]\nshape = "{shape}"') + MOSS
        path.write_text(text, "utf-8")
        return undercroft.generate(
            pack=path, rules=rules, layout="rooms", rooms=20, seed=seed, level=level
        )

    return make


def rooms(adventure):
    return [area for area in adventure.areas if area.kind == "room"]


def fee_of(adventure):
    return next(part for part in within(adventure) if type(part) is Gain and part.fee)


def test_a_small_obstacle_is_never_heroic_and_hurts_little(made):
    for seed in range(8):
        (arch,) = (room for room in rooms(made(seed)) if room.name == "Mossy Arch")
        slip = arch.features[0].approaches[0]
        assert slip.test.band not in ("very difficult", "heroic")
        assert slip.failure[0].dice in (1, 2)


def test_no_room_comes_twice_and_a_late_one_comes_late(made):
    for seed in range(8):
        scenes = [room.scenes for room in rooms(made(seed))]
        assert len(set(scenes)) == len(scenes)
        assert [room.name for room in rooms(made(seed))].index("Loft") >= 6


def test_a_secret_doors_sign_is_printed_apart_from_the_scene(made):
    signs = 0
    for adventure in map(made, range(4)):
        printed = {area["id"]: area for area in undercroft.outline(adventure)["areas"]}
        for room in rooms(adventure):
            for sign in room.features:
                if sign.seen and any(e.do == "reveal" and e.links for e in sign.on_search):
                    signs += 1
                    assert sign.seen not in printed[room.id]["read_aloud"]
                    assert sign.seen in printed[room.id]["notes"]
    assert signs


def test_a_story_that_pays_a_fee_is_given_no_spare_chest(made):
    for seed in range(8):
        assert "the chest" not in [f.name for r in rooms(made(seed)) for f in r.features if f.seen]


def test_lasting_magic_lies_only_among_plunder():
    assert loot._OF_THINGS.search("an earlier party's plunder")
    assert not loot._OF_THINGS.search("what remains of the novices' portions")


def test_a_village_pays_what_it_could_and_the_deed_counts_for_the_rest(made):
    adventure = made(rules="realms", level=3)
    fee = fee_of(adventure)
    assert fee.coins == 5 * 10 * 3 * 4  # Five prices, each of ten shillings a level a head.
    assert fee.worth > 5 * fee.coins
    assert fee_of(making.convert(adventure, "d6")).worth == 0


def test_the_deed_brings_experience_and_no_coins():
    game = place(warrior(), house={"luck_finds_coin": False})
    before = game.state.coins
    game.run(inventory.earn, 50, 450)
    assert game.heroes[0].experience == 50  # Ten shillings to a point.
    assert game.state.coins == before + 50


def test_a_race_leaves_no_time_to_rest(made):
    rest = find_ruleset("d6").fortunes.rest_minutes
    assert made(shape="race").story.steps[-1].minutes < rest < made().story.steps[-1].minutes


def test_a_leaders_company_is_named_as_people_would_name_it():
    def called(count, **casting):
        kind = Creatures(name="Peasant", singular="reaper", plural="reapers", count=count)
        casting = Casting(threat="weaker", **casting)
        group = Group(
            id="g", folk="outlaws", name="the camp", leader="Joan", members=[kind], casting=casting
        )
        return roll_call(group, group.members[0])

    assert called(2) == "Joan and a reaper"
    assert called(4) == "Joan and 3 reapers"
    assert called(2, harmless=True) == "Joan and the reapers (2 in a fight)"


def test_a_wild_die_stat_line_says_nothing_twice_and_calls_no_speaker_mindless():
    bow = {"weapon": "crossbow", "attack": "3D", "damage": "4D"}
    numbers = bow | {"body": 10, "ranged": bow, "mind": "mindless"}
    kind = Creatures(name="Skeleton", singular="sentry", plural="sentries", numbers=numbers)
    group = Group(id="g", folk="outlaws", name="the sentry", members=[kind], mind="speaks")
    (line,) = find_ruleset("d6").reference.stat_lines(group)
    assert line.count("crossbow") == 1
    assert "mindless" not in line


def test_no_realms_power_sets_an_ability_against_itself():
    for path in Path(realms.__file__).with_name("data").glob("*.toml"):
        text = str(tomllib.loads(path.read_text("utf-8")))
        assert not re.search(r"\b(Might|Agility|Understanding) against \1\b", text), path.name


def test_an_errand_with_no_object_gets_advice(tmp_path):
    def advice(more):
        path = tmp_path / "supper.toml"
        errand = f'want = "her dead back from {{apples room}}", {more}sound ='
        path.write_text(SUPPER.replace("sound =", errand), "utf-8")
        return " ".join(map(str, advice_on(read_pack(path))))

    assert "to be fetched" in advice("")
    assert "to be fetched" not in advice('try.Give = { needs = "have key", then = "Thanks." }, ')
