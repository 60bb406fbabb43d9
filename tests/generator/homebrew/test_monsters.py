"""Reading monsters, from TOML and from spreadsheets as people save them."""

import tomllib
from importlib.resources import files

import pytest

from undercroft.api import homebrew, making
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.generator.homebrew.forms import rule_set_of
from undercroft.generator.homebrew.monsters import bestiaries

SHEET = """\
name,hit_dice,ac,attack,folk,specials,flies,text
Fen Adder,1,10,-3,vermin,poison,false,"Thin, brown; quick."
Bête Noire,3,14,2,"beasts, horrors","fear, pack",true,It says “boo”.
"""
SEMICOLONS = """\
Name;Hit Dice;AC;Attack;Folk;Specials;Flies;Text;;
Fen Adder;1,0;10,00;-3;Vermin;Poison;;"Thin, brown; quick.";;
Bête Noire;3;14;+2;Beasts / Horrors;FEAR, PACK;x;It says “boo”.;;
"""
HEADINGS, ROWS = SHEET.split("\n", 1)


def read(tmp_path, data, name="beasts.csv"):
    path = tmp_path / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    pack = homebrew.read(path)
    found = bestiaries(pack)
    return found.monsters, [str(fault) for fault in (*pack.faults, *found.faults)], found.notes


def test_a_clean_sheet(tmp_path):
    monsters, faults, notes = read(tmp_path, SHEET)
    assert list(monsters) == ["realms"] and not faults and not notes
    beast = monsters["realms"]["Bête Noire"]
    assert (beast.folk, beast.specials, beast.flies) == (
        ("beasts", "horrors"),
        ("fear", "pack"),
        True,
    )
    assert (beast.block().attack, beast.block().defences) == (2, (14, 13, 13, 13))


@pytest.mark.parametrize(
    "data",
    [
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        "Beasts, of the fen;;;\n;;;\n" + SEMICOLONS + ";;;;\n",
        SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
        SEMICOLONS.replace(";", "\t").replace("brown\t", "brown;").encode("utf-16"),
        SHEET.encode("utf-8-sig"),
        SHEET.replace("\n", "\r"),
        SHEET.replace("\n", "\n\n"),
        "My monsters\n" + SHEET,
        "Monster,,,\n" + SHEET,
        f"{HEADINGS.upper()}\n{ROWS}",
        f" Monster , HD , Armour Class (AC),Attack,Folk,Special,Flies?,Description\n{ROWS}",
        f"{HEADINGS}\nVERMIN,,,\n{ROWS}{HEADINGS}\n",
        "".join(f",{line}\n" for line in SHEET.splitlines()),
        SHEET + "Total,4,24,-1\n",
        SHEET.replace("ê", "e\u0302").replace("14", "１４"),
        SHEET.replace("-3", "−3").replace("false", "No").replace("true", "YES"),
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(tmp_path, data):
    assert read(tmp_path, data)[:2] == read(tmp_path, SHEET)[:2]


def test_a_sheet_is_known_by_its_content(tmp_path):
    assert read(tmp_path, SHEET, "beasts.txt") == read(tmp_path, SHEET)


def test_a_column_that_is_no_figure_is_left_out_with_one_note(tmp_path):
    monsters, faults, (note,) = read(tmp_path, SHEET.replace("flies", "flys"))
    assert len(monsters["realms"]) == 2 and not faults
    assert "`flys`" in note.text and "Did you mean `flies`" in note.text


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("Title\n\n" + SHEET.replace(",3,", ",lots,"), "row 5, monster 'Bête Noire', hit_dice"),
        (SHEET.replace(",3,", ",2.5,"), "row 3, monster 'Bête Noire', hit_dice: '2.5'"),
        (SHEET.replace(",1,", ",,"), "row 2, monster 'Fen Adder', hit_dice: this is missing"),
        (SHEET.replace("poison", "posion"), "'posion'"),
        (SHEET.replace("Bête Noire", "Fen Adder"), "row 3, monster 'Fen Adder', name: the pack"),
        (SHEET.replace('"Thin, brown; quick."', "Thin, quick."), "Adder': it has more cells"),
        (SHEET.replace('quick."', "quick."), "row 2: broken CSV"),
        (SHEET.replace("attack", "AC"), "`ac` is given twice"),
        (ROWS, "no row holds headings"),
        (HEADINGS, "no monster below"),
        ("name,colour\nImp,red\n", "a game that Undercroft does not play"),
        ("name,rules,hd\nImp,relms,1\n", "Did you mean `realms`"),
    ],
)
def test_a_fault_in_a_sheet_names_its_row_and_cure(tmp_path, data, said):
    monsters, faults, _ = read(tmp_path, data)
    notes = bestiaries(homebrew.read(tmp_path / "beasts.csv")).told()
    (fault,) = faults or map(str, notes)
    assert bool(faults) != bool(monsters)
    assert "beasts.csv" in fault and said in fault


@pytest.mark.parametrize(
    ("figures", "rules"),
    [
        ("hit_dice = 2\nac = 12", "realms"),
        ("hd = 1\nmorale = 8", "bx"),
        ("movement = 45", "diceless"),
    ],
)
def test_figures_that_two_games_share_go_to_the_one_that_needs_no_more(figures, rules):
    assert rule_set_of(tomllib.loads(f'name = "Imp"\n{figures}')) == rules


def test_one_sheet_can_hold_three_games(tmp_path):
    monsters, faults, _ = read(
        tmp_path,
        "Name,HD,Damage bonus,Attack,Damage,Body Points,Ranged weapon,Ranged attack,Ranged damage\n"
        "Imp,2\nImp,,4\nImp,,,3d+1,2D,9,sling,4D,1D+2\n",
    )
    assert not faults
    assert monsters["realms"]["Imp"].hit_dice == 2 and monsters["diceless"]["Imp"].damage_bonus == 4
    assert monsters["d6"]["Imp"].ranged.damage == "1D+2"


@pytest.mark.parametrize(
    ("name", "singular", "plural"),
    [
        ("Bog Wights", "bog wight", "bog wights"),
        ("Harpies", "harpy", "harpies"),
        ("Pixies", "pixie", "pixies"),
        ("Witch", "witch", "witches"),
        ("Hound of Dis", "hound of dis", "hounds of dis"),
        ("Lizardman", "lizardman", "lizardmen"),
        ("Colossus", "colossus", "colossuses"),
    ],
)
def test_the_nouns_follow_from_the_name(tmp_path, name, singular, plural):
    kind = read(tmp_path, f"name,hd\n{name},1")[0]["realms"][name]
    assert (kind.singular, kind.plural) == (singular, plural)


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
def test_our_own_bestiary_is_a_pack(rules):
    text = (files(f"undercroft.rulesets.{rules}") / "data" / "bestiary.toml").read_text("utf-8")
    text = text.replace("[[monster]]", f'[[monster]]\nrules = "{rules}"')
    found = bestiaries(homebrew.parse("ours", {"ours.toml": text}))
    listed = find_ruleset(rules).reference.listing()["monsters"]
    assert not found.faults and list(found.monsters[rules]) == [m["name"] for m in listed]


@pytest.mark.parametrize("rooms", [3, 12])
def test_each_monster_is_in_a_room_or_a_warning_names_it(rooms):
    sheet = "Name,HD,Folk\nReed Viper,1,vermin\nSilt Witch,3,cultists\nMarsh Bear,2,beasts\n"
    pack = homebrew.parse("marsh", {"marsh.csv": sheet})
    for seed in range(6):
        made = making.generate(seed=seed, rooms=rooms, pack=pack)
        met = {kind.name for area in made.areas for g in area.groups for kind in g.members}
        warned = " ".join(text for text in made.warnings if text.startswith("No room has"))
        for name in ("Reed Viper", "Silt Witch", "Marsh Bear"):
            assert (name in met) != (name in warned)
