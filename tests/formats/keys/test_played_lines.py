"""What each kind of line comes to in play, and what is said of one that cannot be played."""

from pathlib import Path

import pytest

import undercroft
from tests.formats.keys.keyed import printed, read, rooms, said
from undercroft import cli
from undercroft.adventure import effects as fx
from undercroft.adventure.story import SECRET

ICE = Path(__file__).parents[1] / "fixtures" / "key.md"
EXAMPLE = Path(__file__).parents[3] / "examples" / "marl-pit.md"


def room(lines, **settings):
    key = read(f"## 1. Gate\n## 2. Hall\n{lines}\n## 3. End\n", **settings)
    assert said(key, "fault") == []
    return key.adventure, rooms(key.adventure)["2"]


@pytest.mark.parametrize(
    ("line", "groups"),
    [
        ("Monsters: 2 thieves, neutral", [("neutral", [("Thief", 2)])]),
        ("**MONSTERS:** Wolves (3)", [("hostile", [("Wolf", 3)])]),
        (
            "- **Monster**: an ogre and two hungry goblins",
            [("hostile", [("Ogre", 1), ("Goblin", 2)])],
        ),
        (
            "monsters: giant rat x4; a ghost (friendly)",
            [("hostile", [("Giant Rat", 4)]), ("friendly", [("Ghost", 1)])],
        ),
        ("Monsters:\n- 2 boglings (as goblin)", [("hostile", [("Goblin", 2)])]),
        ("Dusty. Monsters: 3 bog men, HD 2, AC 13, undead", [("hostile", [("Bog men", 3)])]),
        ("Monsters: none", []),
    ],
)
def test_monsters_are_read_as_people_list_them(line, groups):
    found = room(line)[1].groups
    assert [(g.attitude, [(m.name, m.count) for m in g.members]) for g in found] == groups
    assert all("members" in group.written and group.casting is None for group in found)


@pytest.mark.parametrize(
    ("rules", "line", "shown"),
    [
        ("realms", "a bog man (HD 3, AC 13)", "AC 13"),
        ("diceless", "a bog man (damage bonus 4, movement 60)", "60"),
        ("d6", "a bog man (attack 3D+1, damage 3D, body 16)", "3D+1"),
    ],
)
def test_a_stat_line_is_in_the_rule_sets_own_terms(rules, line, shown):
    adventure, _ = room(f"Monsters: {line}", rules=rules)
    assert any(shown in row for row in printed(adventure).split("\n") if row.lstrip()[:1] == "|")


def test_treasure_is_counted_in_the_games_own_coins():
    line = (
        "Treasure: 1,000 shillings, 2 gp, 3 opals (10 s each), 2 silver rings, a longsword, hidden"
    )
    adventure, hall = room(line)
    assert hall.features[0].hidden and hall.features[0].reward[0].coins == 1000 + 2 * 16
    assert [(item.name, item.kind) for item in adventure.items] == [
        ("3 opals", "goods"),
        ("2 silver rings", "goods"),
        ("a longsword", "gear"),
    ]
    assert adventure.items[0].value == 30


@pytest.mark.parametrize(
    "line",
    [
        "Lift it (easy lifting): It gives. | noise; else harm light fire",
        "**Lift it.** easy lifting; then It gives. | noise; else harm light fire",
        'try."Lift it" = { test = "easy lifting", then = "It gives. | noise", '
        'else = "harm light fire" }',
    ],
)
def test_a_try_is_in_the_words_of_scenes(line):
    lid = room(f"- **The lid.** It is warm.\n  - {line}")[1].features[0]
    way = lid.approaches[0]
    assert (lid.name, lid.closer, way.label) == ("the lid", "It is warm.", "Lift it")
    assert (way.test.band, way.test.skill) == ("easy", "lifting")
    assert way.success == (fx.Say(text="It gives."), fx.Noise())
    assert way.failure == (fx.Harm(severity="light", cause="fire"),)


@pytest.mark.parametrize("dice", ["1d3", "1d6", "2d6"])
def test_a_traps_dice_are_the_ones_that_are_played(dice):
    adventure, hall = room(f"Trap: the mangle grabs sleeves, {dice} damage")
    assert f"If sprung: {dice} damage" in printed(adventure)
    assert hall.features[0].name == "the mangle"


def test_a_trap_shows_only_its_place_and_the_key_opens_its_door():
    adventure = undercroft.load(ICE)
    trap = next(f for f in adventure.areas[0].features if f.kind == "trap")
    assert (
        trap.name == "the stair foot" and fx.Harm(severity="serious", cause="fall") in trap.sprung
    )
    (door,) = (link for link in adventure.links if link.kind == "locked")
    assert {door.a, door.b} == {"2", "3"}
    assert [item.name for item in adventure.items if item.id in door.keys] == ["the pit key"]
    assert (adventure.goal, adventure.story.escape) == ("3", True)


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("Monsters: 3 gobblins", "Did you mean `goblin`?"),
        ("Monsters: a wight (HD 900)", "hit dice"),
        ("Exits: 1, 9", "room 9 is not in the key"),
        ("Exits: 1, 3 (secert)", "Did you mean `secret`?"),
        ("Exits: 1, 3 (locked, the tin key)", "Put it on a `Treasure:` line"),
        ("Exits: somewhere", "Write its number"),
    ],
)
def test_a_line_that_cannot_be_played_is_a_fault_and_the_key_still_plays(line, cure):
    key = read(f"## 1. Gate\n## 2. Hall\n{line}\n## 3. End\n")
    (fault,) = said(key, "fault")
    assert fault.startswith("Line 3: ") and cure in fault
    text = " ".join(printed(key.adventure).split())
    assert line in text and fault in text
    assert undercroft.playtest(key.adventure, 1).summary()["won"] == 1


def test_check_suggests_lines_for_what_it_finds_in_prose():
    key = read("## 1. Camp\nFog hides 5 goblins and Giant Rats (2), who sit on 25 GP.\n")
    assert said(key, "suggestion") == [
        "Line 2: to play them, add `Monsters: 5 goblins, 2 giant rats`.",
        "Line 2: to play it, add `Treasure: 25 GP`.",
    ]


def test_a_story_is_played_in_its_form_and_otherwise_only_printed():
    adventure = undercroft.load(EXAMPLE)
    story = adventure.story
    assert (story.truth, [step.minutes for step in story.clock]) == ("cracked", [60, 120, 240])
    assert [(one.name, one.area) for one in story.cast] == [("Dame Hessop", "6"), ("Tib", "7")]
    assert [ending.rank for ending in story.endings] == ["best", "mixed", "poor"]
    assert (story.endings[0].needs.clues, story.endings[0].needs.unless) == (
        (SECRET,),
        ("clock-3",),
    )
    assert ("cracked", "stolen") in [clue.fits for clue in adventure.clues]
    loose = read("## Truths\n- Nobody knows.\n## Clock\n- It gets late.\n## 1. Gate\n")
    assert not loose.adventure.story.conclusions and not loose.adventure.story.clock
    assert said(loose, "fault") == [] and "Nobody knows." in printed(loose.adventure)


def test_a_fault_in_a_story_is_at_its_line():
    key = read(
        "## Truths\n- **Rats.** Rats did it. (true)\n- **Ghost.** A ghost did.\n## 1. Gate\n"
    )
    assert said(key, "fault") == ["Line 3: no evidence that can be found rules it out."]
    horde = read("## 1. Gate\n## 2. Hall\n> Smoke.\n- Monsters: 90 goblins\n## 3. End\n")
    assert said(horde, "warning")[0].startswith("Line 4: it is too strong to fight")


@pytest.mark.parametrize("path", [ICE, EXAMPLE], ids=lambda path: path.stem)
def test_a_key_is_proved_and_won_by_bots(path, capsys):
    assert cli.run(["check", str(path)]) == 0
    assert capsys.readouterr().out.startswith(f"{path}: sound.\n")
    assert undercroft.playtest(undercroft.load(path), 10).summary()["won"] >= 7


def test_no_command_replaces_the_key(tmp_path):
    key = tmp_path / "ice.md"
    key.write_bytes(ICE.read_bytes())
    assert cli.run(["reroll", str(key), "--area", "1"]) == 0
    assert undercroft.load(tmp_path / "ice.json").areas[0].scenes
    for command in (["reroll", "--area", "1"], ["convert", "--rules", "d6"], ["new", "--from"]):
        assert cli.run([*command, str(key), "-o", str(key), "--force"]) == 2
    assert cli.run(["export", str(key), "--to", "md", "-o", str(key), "--force"]) == 2
    assert key.read_bytes() == ICE.read_bytes()


def test_a_key_takes_a_pack_from_its_own_folder_and_a_map_from_a_file(tmp_path, capsys):
    (tmp_path / "keys").mkdir()
    key, plan, out = (tmp_path / "keys" / name for name in ("key.md", "map.txt", "out.json"))
    for folder in (tmp_path, key.parent):
        (folder / "imp.toml").write_text(
            '[[monster]]\nname = "Soot Imp"\nrules = "realms"\nhit_dice = 1'
        )
    plan.write_text("#########\n#<1.+.2.#\n#...#...#\n#########\n")
    key.write_text("---\npack: imp.toml\n---\n## 1. Gate\n## 2. Flue\nMonsters: 2 soot imps\n")
    assert cli.run(["new", "--from", str(key), "--map", str(plan), "-o", str(out)]) == 0
    flue = rooms(undercroft.load(out))["2"]
    assert (flue.groups[0].members[0].name, len(flue.cells)) == ("Soot Imp", 6)
    key.write_text(key.read_text().replace("imp.toml", "../imp.toml"))
    assert cli.run(["check", str(key)]) == 1
    assert "outside the key's folder" in capsys.readouterr().out
