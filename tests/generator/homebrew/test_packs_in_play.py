"""What a user writes in a pack turns up in the adventure, and can be played."""

import json
import shutil
from pathlib import Path

import pytest

import undercroft
from undercroft.adventure.proof import prove
from undercroft.api import homebrew, making
from undercroft.content import bundled
from undercroft.errors import UndercroftError

RULES = ("realms", "diceless", "d6", "bx")
MILL = Path(__file__).with_name("mill.toml")
FIGURES = {
    "realms": ("hit_dice = 2\nac = 9", {"hit_dice": 2, "defences": [9, 12, 12, 12], "attack": 0}),
    "diceless": ("damage_bonus = 3\nmovement = 45", {"damage_bonus": 3, "movement": 45}),
    "d6": ('attack = "3D+1"\ndamage = "2d + 2"\nbody = 13', {"damage": "2D+2", "body": 13}),
    "bx": ('hd = "1+1"\nac = "6 [13]"\nml = 7', {"hit_dice": "1+1", "ac": 13, "morale": 7}),
}


def pack(text, name="mine"):
    return homebrew.parse(name, {f"{name}.toml": text})


def monster(name, figures):
    return f'[[monster]]\nname = "{name}"\n{figures}\n'


def met(adventure, name):
    groups = (group for area in adventure.areas for group in area.groups)
    return [kind for group in groups for kind in group.members if kind.name == name]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("folk", ["raiders", "undead", "vermin", "dragons"])
def test_a_monster_is_met_as_it_was_written(rules, folk):
    figures, numbers = FIGURES[rules]
    mine = pack(monster("Gutter Wolf", f'folk = "{folk}"\n{figures}'))
    adventure = undercroft.generate(rules=rules, seed=folk, rooms=12, theme="prison", pack=mine)
    assert not adventure.warnings
    kinds = met(adventure, "Gutter Wolf")
    assert any(numbers.items() <= kind.numbers.items() for kind in kinds)
    assert (kinds[0].singular, kinds[0].plural) == ("gutter wolf", "gutter wolves")


def test_a_monster_that_would_slaughter_the_party_is_scaled_with_a_warning():
    mine = pack(monster("Doom", "hit_dice = 14\nblows = 3\ndamage_dice = 4"))
    adventure = undercroft.generate(seed=1, theme="prison", pack=mine)
    assert all(kind.numbers["hit_dice"] < 14 for kind in met(adventure, "Doom"))
    assert "Doom as written does not suit" in adventure.warnings[0]


def test_a_namesake_takes_the_place_of_ours():
    mine = pack(monster("Goblin", 'hit_dice = 1\nverb = "tickles"'))
    adventure = undercroft.generate(seed=2, rooms=30, theme="prison", pack=mine)
    assert {kind.numbers["verb"] for kind in met(adventure, "Goblin")} == {"tickles"}


def test_monsters_for_another_game_get_a_warning():
    mine = pack(monster("Imp", "damage_bonus = 2"))
    (warning,) = undercroft.generate(seed=1, rooms=4, theme="prison", pack=mine).warnings
    assert "for diceless, but none for realms" in warning


@pytest.mark.parametrize("seed", range(3))
def test_hard_with_three_feeble_monsters_is_hard_or_says_that_it_is_not(seed):
    feeble = "hit_dice = 1\nhit_bonus = -2\nac = 5\nattack = -9"
    mine = pack("".join(monster(name, feeble) for name in ("Mite", "Midge", "Gnat")))
    plain, brewed = (
        undercroft.generate(seed=seed, theme="prison", difficulty="hard", pack=given)
        for given in (None, mine)
    )
    assert any(met(brewed, name) for name in ("Mite", "Midge", "Gnat"))

    def weight(adventure):
        threats = (group.threat for area in adventure.areas for group in area.groups)
        return sum({"equal": 1, "stronger": 2}.get(threat, 0) for threat in threats)

    assert weight(brewed) >= weight(plain) or any("easier" in w for w in brewed.warnings)


@pytest.mark.parametrize("rules", RULES)
def test_all_of_the_example_is_used_and_the_adventure_needs_it_no_more(rules, tmp_path):
    folder = shutil.copytree(bundled.EXAMPLE, tmp_path / "bog")
    path = undercroft.generate(rules=rules, seed=1, rooms=14, theme="prison", pack=folder).save(
        tmp_path / "bog.json"
    )
    shutil.rmtree(folder)
    assert str(tmp_path) not in path.read_text("utf-8")
    adventure = undercroft.load(path)
    assert not prove(adventure).faults
    scenes = {scene: area for area in adventure.areas for scene in area.scenes}
    store = scenes["bog/drying-turves"]
    assert store.groups[0].members[0].name == "Peat Walker"
    assert any(f.kind == "trap" and f.sprung for f in scenes["bog/green-floor"].features)
    offerings = homebrew.read(bundled.EXAMPLE).words["offering"]
    assert any(thing in store.features[0].closer for thing in offerings)
    items = {item.name.split(" (")[0]: item for item in adventure.items}
    assert items["Old Patience"].kind == "gear" and items["Old Patience"].numbers
    assert items["a keg of bog butter"].trait == "food"
    assert adventure.house_rules == ({"luck": "day"} if rules == "realms" else {})

    summary = undercroft.playtest(adventure, runs=4, fight=store.id).summary()
    assert summary["used"]["Peat Walker"] and not summary["stalled"]
    assert making.reroll(adventure, store.id, 1) != adventure
    other = making.convert(adventure, RULES[RULES.index(rules) - 1])
    assert met(other, "Peat Walker") and not prove(other).faults


def test_an_item_acts_as_the_gear_that_it_names():
    text = '[[item]]\nid = "a"\nname = "Nettle"\nacts_as.realms = "a Longsword +2"'
    items = undercroft.generate(seed=1, rooms=4, theme="prison", pack=pack(text)).items
    (nettle,) = (item for item in items if "Nettle" in item.name)
    assert {"kind": "longsword", "plus": 2, "name": "Nettle"}.items() <= nettle.numbers.items()


def test_a_table_replaces_ours_and_the_command_line_beats_a_house_rule():
    mine = pack('words.keys = "a key of ice"\n[house-rules.realms]\nluck = "day"\ntraining = true')
    adventure = undercroft.generate(
        seed=1, floors=2, rooms=6, theme="prison", pack=mine, house_rules={"luck": "month"}
    )
    assert {item.name for item in adventure.items if item.kind == "key"} == {"a key of ice"}
    assert adventure.house_rules == {"luck": "month", "training": True}


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("floors", [1, 2])
def test_the_least_of_themes_makes_a_sound_adventure(rules, floors):
    adventure = undercroft.generate(rules=rules, seed=rules, rooms=10, floors=floors, pack=MILL)
    assert (adventure.theme, adventure.title) == ("mill", "Short Weight")
    assert not adventure.warnings
    assert not undercroft.playtest(adventure, runs=1).summary()["stalled"]


def test_a_packs_theme_gives_way_to_the_one_asked_for():
    assert undercroft.generate(seed=1, rooms=4, theme="prison", pack=MILL).theme == "prison"
    with pytest.raises(UndercroftError, match="mill"):
        undercroft.generate(theme="nowhere", pack=MILL)


def test_the_same_seed_and_packs_give_the_same_adventure():
    one, two = (undercroft.generate(seed=5, pack=[MILL, bundled.EXAMPLE]) for _ in range(2))
    assert one.to_json() == two.to_json()


@pytest.mark.parametrize(
    "code", ["{{ 7*7 }}", "{0.__class__}", "{builder.__class__}", "{% debug %}", "${7*7}"]
)
def test_a_template_in_a_scene_is_refused_and_in_a_monster_is_only_text(code):
    with pytest.raises(UndercroftError, match=r"no slot|brace"):
        undercroft.generate(pack=pack(f'[[scene]]\nid = "a"\ntext = "{code}"'))
    mine = pack(monster(f"Imp {code}", f'hit_dice = 1\ntext = "{code}"'))
    adventure = undercroft.generate(seed=1, theme="prison", pack=mine)
    assert code.lower() in json.dumps(undercroft.outline(adventure)).lower()


def test_an_adventures_copy_of_a_pack_is_checked_like_any_other():
    adventure = undercroft.generate(seed=1, rooms=4, pack=MILL)
    ((name, text),) = adventure.packs["mill"]
    packs = {"mill": ((name, text.replace("{prize}", "{oops}")),)}
    with pytest.raises(UndercroftError, match="no slot"):
        making.reroll(adventure.model_copy(update={"packs": packs}), "1", 1)


@pytest.mark.parametrize("rules", RULES)
def test_a_monster_from_the_form_is_playtested(rules):
    typed = {
        "realms": {"hit_dice": "2", "specials": ["poison"], "ranged": "on"},
        "diceless": {"damage_bonus": "4", "blows": "nip[s], hard\nhiss[es]"},
        "d6": {"attack": "3D", "damage": "3D", "body": "12", "ranged.weapon": ""},
        "bx": {"hit_dice": "2", "ac": "7", "attacks": "2 x claw (1d4 + paralysis)"},
    }[rules]
    assert set(typed) <= {blank.key for blank in homebrew.monster_form(rules)}
    name = 'Æthel\'s "Pet" \\ 竜'
    mine = pack(homebrew.monster_text(rules, typed | {"name": name}))
    few, many = (
        homebrew.try_monster(mine, rules, name, count=count, party_size=size, runs=6)
        for count, size in ((1, 6), (20, 1))
    )
    assert few.summary["won"] == 6 > many.summary["won"]
    assert few.verdict != many.verdict
    assert "竜" in few.stat_lines[0]
    with pytest.raises(UndercroftError, match="name: this is missing"):
        homebrew.monster_text(rules, typed)
