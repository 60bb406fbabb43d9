"""Printing for any game: nothing of the rule set's may show."""

import io
import re

import pytest
from pypdf import PdfReader

from tests.formats.keys.keyed import read, said
from undercroft.adventure.contents import Casting, Group
from undercroft.api import exporting, making
from undercroft.crawl.protocol.reference import Reference
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.errors import OptionError
from undercroft.render.neutral.reference import NeutralReference

RULES = ruleset_names()
SYSTEM = re.compile(
    r"\b[0-9]*d[0-9]+\b|\b[0-9]+D\b|(?<![\w\]])[+−-][0-9]|\b(AC|HD|HP|XP|THAC0|STR|DEX|gp)\b"
    r"|(?<=[a-z,;] )(Might|Agility|Understanding|Luck|Physique|Acumen|Dowser|Bookish|Mighty)\b"
    r"|(?i:armour class|body points?|hit points?|hit dice|saving throw|saves? (vs|against)"
    r"|[0-9] (wounds?|damage|shillings)\b|[0-9] silver\b(?! coin)|of level|house rule|ready-made"
    r"|open game|by careful bots)|" + "|".join(find_ruleset(name).title for name in RULES)
)
KEY = """
    # The Cellar
    ## 1. Stair
    Monsters: 1d4 bog men (AC 6 [13], HD 1-1, Att 1 x spear (1d6), ML 7), asleep
    Treasure: 40 gp, a sword +1
    ## 2. Vault
    Ghouls (2): AC 6; HD 2; #AT 3; D 1-3/1-3/1-6; SA paralysis

    Trap: a pit at the door; 2d6 damage
"""


def text_of(adventure, to, **options):
    texts = []
    for name, data in exporting.export(adventure, to, stats="none", **options).files.items():
        if name.endswith(".pdf"):
            texts += (page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
        elif name.endswith((".md", ".html", "-import.json")):
            text = re.sub(r"(?s)<(svg|style|script)\b.*?</\1>|\]\([^)]*\)", "", data.decode())
            texts.append(re.sub(r'[\w+/=]{200,}|<[^>]*>|"\w+": ?-?[0-9.]+|\\', "", text))
    return " ".join(" ".join(texts).split())


def leaks(text):
    return [text[max(0, m.start() - 40) : m.end() + 20] for m in SYSTEM.finditer(text)]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("seed", "level"), [(1, 1), (2, 1), (3, 3), (4, 5)])
def test_no_word_of_a_game_is_left(rules, seed, level):
    adventure = making.generate(rules=rules, seed=seed, level=level, rooms=10)
    assert leaks(_full(adventure))
    text = text_of(adventure, "md")
    assert leaks(text) == []
    assert "as tough as" in text and " test of " in text and " coins" in text


def _full(adventure):
    return next(iter(exporting.export(adventure, "md").files.values())).decode()


@pytest.mark.parametrize(
    ("to", "options"),
    [
        ("html", {}),
        ("pdf", {}),
        ("pdf", {"player": True}),
        ("onepage", {}),
        ("cards", {}),
        ("handouts", {}),
        ("foundry", {"pixels": 50}),
    ],
)
def test_nor_in_any_format(to, options):
    text = text_of(making.generate(rules="d6", story="hatch", seed=1, rooms=8), to, **options)
    assert leaks(text) == [] and len(text) > 200
    assert ("as tough as" in text) == (to != "handouts" and not options.get("player"))


@pytest.mark.parametrize("player", [False, True])
def test_a_booklet_still_folds(player):
    adventure = making.generate(seed=1, rooms=4)
    made = exporting.export(adventure, "pdf", stats="none", paper="a5", player=player)
    assert len(PdfReader(io.BytesIO(*made.files.values())).pages) % 4 == 0


@pytest.mark.parametrize("rules", RULES)
def test_every_monster_and_piece_of_gear_has_plain_words(rules):
    game = find_ruleset(rules)
    neutral = NeutralReference(game.reference)
    for item in game.stocking.gear("").values():
        name, does = game.reference.plain_gear(item)
        assert leaks(f"{name}: {does}") == [] and "None" not in does
    names = [name for name, kind in game.stocking.bestiary().items() if kind.folk]
    lines = "\n".join(f"## {n}. Den\nMonsters: 2 {name}" for n, name in enumerate(names, 1))
    for area in read(lines, rules=rules).adventure.areas:
        for group in area.groups:
            line = " ".join(neutral.stat_lines(group))
            assert leaks(line) == [] and "as tough as" in line


@pytest.mark.parametrize("rules", RULES)
def test_a_written_keys_played_lines_lose_their_figures(rules):
    reading = read(KEY, rules=rules)
    assert said(reading, "fault") == []
    text = text_of(reading.adventure, "md")
    assert leaks(text) == []
    assert "Monsters: some bog men, asleep" in text and "40 gold coins" in text
    assert "paralyse" in text and "a pit at the door" in text
    assert not exporting.export(reading.adventure, "md", stats="none").warnings


def test_an_authors_prose_is_kept_and_its_figures_are_pointed_out():
    adventure = read("# Well\n## 1. Top\nWhoever falls takes 3d6 damage.\n").adventure
    assert "takes 3d6 damage" in text_of(adventure, "md")
    (warning,) = exporting.export(adventure, "md", stats="none").warnings
    assert "line 3" in warning


def test_toughness_follows_the_figures():
    key = "## 1. Den\nMonsters: a cave brute (HD 4, AC 7); 3 ditch rats (HD 1/2, AC 9)"
    text = text_of(read(key, rules="d6").adventure, "md")
    assert "Cave brute: as tough as a champion" in text
    assert "3 ditch rats: each as tough as a dog" in text


def test_a_rule_set_that_draws_no_portraits_still_prints_threat_and_powers():
    game = find_ruleset("realms")
    silent = type("Silent", (type(game.reference),), {"portrait": Reference.portrait})()
    members = (game.stocking.bestiary()["Goblin"].creatures(3),)
    cast = Casting(threat="stronger", powers=("poison",))
    group = Group(
        id="g", name="x", members=members, folk="raiders", threat="stronger", casting=cast
    )
    assert NeutralReference(silent).stat_lines(group) == ["3 goblins. Poisonous. A hard fight."]


def test_a_wrong_choice_is_refused():
    adventure = making.generate(seed=1, rooms=3)
    with pytest.raises(OptionError, match="Use full or none"):
        exporting.export(adventure, "md", stats="some")
    with pytest.raises(OptionError, match="Characters belong to a game"):
        exporting.export(adventure, "md", stats="none", party="party.json")
