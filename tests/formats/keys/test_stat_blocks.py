"""Stat blocks in the forms that old-school modules print. The monsters are our own."""

import pytest

from tests.formats.keys.keyed import printed, read, rooms, said
from undercroft.api import homebrew
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import LimitError, OptionError
from undercroft.formats.keys.stat_lines import figures_in
from undercroft.generator.homebrew.old_attacks import routines

RULES = ruleset_names()
GOBLINS = [
    "AC 6 [13], HD 1-1, Att 1 x spear (1d6), ML 7",
    "AC 6 [13], HD 1-1 (3hp), Att 1 × spear (1d6), THAC0 19 [0], MV 60’ (20’), "
    "SV D14 W15 P16 B17 S18 (NH), ML 7 (9 with king), AL Chaotic, XP 5, NA 2d4 (6d10), TT R (C)",
    "AC 6, HD 1-1, hp 3, 3, 3, #AT 1, D 1-6, MV (20'), Save NM, ML 7",
    'AC 6; MV 6"; HD 1–1; hp 3 each; #AT 1; D 1-6; AL LE',
    "HD 1-1; AC 6[13]; Atk 1 weapon (1d6); Move 6; Save 18; AL C; CL/XP B/10",
    "AC 13 (11), HD 1-1, #At 1 weapon, Dam 1d6, Mv 20', Sv F1, Ml 7",
    "AL C, MV 60' (20'), AC 6, HD 1-1, #AT 1, DG 1d6, SV 0 human, ML 7",
    "Armor 13, Move 60', 1-1 Hit Dice, 3hp, spear 1d6, Morale 7",
    "AC6 HD1-1 Atk spear 1d6 ML7",
    "1-1 HD, AC as leather and shield, spear 1d6",
    "Hit Dice: 1-1 Armor Class: 6 No. of Attacks: 1 Damage/Attack: 1-6",
    "AC: 6, HD: 1-1, Attacks: 1 spear, Damage: 1d6, Morale: 7",
]
EXPECTED = {
    "realms": {"hit_dice": 1, "hit_bonus": -1, "blows": 1, "damage_dice": 1},
    "d6": {"body": 12, "attack": "3D+1", "damage": "3D", "armour": "+1", "actions": 1},
    "diceless": {"damage_bonus": 2},
    "bx": {"hit_dice": "1-1", "ac": 13},
}


def groups(text, rules="realms"):
    reading = read(text, rules=rules)
    assert said(reading, "fault") == []
    return [group for room in rooms(reading.adventure).values() for group in room.groups]


def heads(found):
    return [[(kind.count, kind.singular) for kind in group.members] for group in found]


@pytest.mark.parametrize("rules", RULES)
def test_every_books_form_gives_the_same_monster(rules):
    key = "\n".join(f"## {n}. Den\nMonsters: 3 grigs ({line})" for n, line in enumerate(GOBLINS, 1))
    found = groups(key, rules)
    assert heads(found) == [[(3, "grig")]] * len(GOBLINS)
    for line, group in zip(GOBLINS, found, strict=True):
        numbers = group.members[0].numbers
        assert {name: numbers[name] for name in EXPECTED[rules]} == EXPECTED[rules], line
        assert rules != "realms" or numbers["defences"][0] == 13, line
        assert not group.want and not group.attacks, line


@pytest.mark.parametrize(
    "form",
    [
        "Monsters: 4 grigs: {}",
        "Monsters: 4 grigs, {}",
        "Monsters: 4 grigs. {}.",
        "Monsters: Grigs (4) {}",
        "Monsters: 4 grigs [{}]",
        "**Grigs (4):** {}.",
        "- 4 Grigs – {}",
        "Four grigs ({}) play at knucklebones.",
        "Monsters: 4 grigs\n\nGrig: {}",
        "Monsters: 4 grigs\n## 2. Hall\nIt is bare.\n## Bestiary\n- **Grig:** {}",
    ],
)
def test_it_may_stand_wherever_modules_put_it(form):
    for line in GOBLINS[:4]:
        (group,) = groups("# Cave\n## 1. Den\n" + form.format(line))
        assert heads([group]) == [[(4, "grig")]], line
        assert group.members[0].numbers["defences"][0] == 13, line


def test_several_blocks_on_a_line_keep_their_own_figures_and_manners():
    first, second = groups(
        "## 1. Den\nMonsters: 2 grigs: AC 6; HD 1; D 1-6, asleep; 1d1 gaunts: AC 2, HD 3, neutral"
    )
    assert heads([first, second]) == [[(2, "grig")], [(1, "gaunt")]]
    assert [g.members[0].numbers["defences"][0] for g in (first, second)] == [13, 17]
    assert (first.asleep, second.asleep, second.attitude) == (True, False, "neutral")


def test_one_in_the_middle_of_prose_is_offered_and_not_played():
    reading = read("## 1. Den\nIt is cold. If rung, the bell brings two gaunts (AC 5, HD 2).")
    assert not rooms(reading.adventure)["1"].groups
    assert "add `Monsters: two gaunts`" in said(reading, "suggestion")[0]


@pytest.mark.parametrize(
    ("rules", "special"), [("realms", "paralyse"), ("d6", "paralysis"), ("diceless", "paralyse")]
)
def test_a_power_is_played_and_an_immunity_is_only_told(rules, special):
    line = "AC 6; HD 2; #AT 3; D 1-3/1-3/1-6; SA paralysis; SD immune to poison"
    (group,) = groups(f"## 1. Den\nMonsters: a gaunt ({line}, undead)", rules)
    assert group.members[0].numbers["specials"] == [special]
    assert (group.want, group.folk) == ("immune to poison", "undead")


@pytest.mark.parametrize(
    ("attacks", "damage", "meant"),
    [
        ("2 claws/1 bite", "1-4/1-4/2-8", "2 × claws (1d4), 1 × bite (2d4)"),
        ("3", "1-3/1-3/2-7", "2 × attack (1d3), 1 × attack (1d6+1)"),
        ("2", "3-18", "2 × attack (3d6)"),
        ("1 bite", "1-3 + disease", "1 × bite (1d3 + disease)"),
        ("", "1d8", "1 × attack (1d8)"),
        ("2 claws (1d3), bite (1d6 + poison)", "", "2 × claws (1d3), 1 × bite (1d6 + poison)"),
        ("1 x axe (1d8) or 1 x bow (1d6+1)", "", "1 × axe (1d8) or 1 × bow (1d6+1)"),
        ("1 × weapon (1d6 or by weapon)", "", "1 × weapon (1d6)"),
        ("+2 spear (1d6+1)", "", "1 × spear (1d6+1)"),
        ("1 x touch (energy drain)", "", "1 × touch (energy drain)"),
        ("claw x2 (d4)", "", "2 × claw (1d4)"),
        ("1 bite", "1", "1 × bite (1)"),
    ],
)
def test_attacks(attacks, damage, meant):
    assert " or ".join(", ".join(map(str, one)) for one in routines(attacks, damage)) == meant


def test_a_games_own_figures_are_laid_over_the_conversion():
    key = "## 1. Den\nMonsters: a gaunt (HD 2, AC 5, attack +3, might 9)"
    assert "AC 14, Might 9" in (text := printed(read(key).adventure)) and "attack +3" in text


@pytest.mark.parametrize("rules", RULES)
def test_the_builder_reads_a_line_or_a_whole_entry(rules):
    entry = "Grig\nIt hates bells.\nArmour Class 6 [13]\nHit Dice 1-1\nAttacks 1 × spear (1d6)\n"
    for text in (f"**Grig:** {GOBLINS[0]}", f"3 Grig ({GOBLINS[3]}).", entry):
        figures = homebrew.pasted_monster(rules, text)
        assert figures["name"] == "Grig"
        pack = homebrew.parse("mine", {"grig.toml": homebrew.monster_text(rules, figures)})
        assert homebrew.contents(pack) == [f"1 monster for {rules}"]
    assert figures["text"] == "It hates bells."


def test_the_builder_says_what_it_cannot_read():
    with pytest.raises(OptionError, match="no figures in that"):
        homebrew.pasted_monster("realms", "A nasty piece of work.")
    with pytest.raises(OptionError, match=r"Check the hit dice\. '900'"):
        homebrew.pasted_monster("d6", "AC 5, HD 900")
    with pytest.raises(LimitError):
        homebrew.pasted_monster("realms", "HD 1, " * 1000)


def test_a_round_of_attacks_may_stand_in_square_brackets():
    line = "AC 4 HD 6 Att [2 × claw (1d4), 1 × bite (2d4)] or 6 × spike (1d6) ML 9"
    figures, asides = figures_in(find_ruleset("realms"), line)
    assert (figures["blows"], asides) == ("3", [])
