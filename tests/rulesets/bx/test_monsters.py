"""Users' monsters, and stocking with figures that never change."""

from dataclasses import replace
from statistics import geometric_mean
from typing import get_args

import pytest
from pydantic import ValidationError

import undercroft
from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import Folk
from undercroft.crawl.encounters.costs import fingerprint
from undercroft.crawl.protocol.guise import Guise
from undercroft.crawl.protocol.stocking import Brief, Order
from undercroft.engine.streams import Stream
from undercroft.formats.keys.remarks import UnplayableError
from undercroft.formats.keys.stat_lines import figures_in, species_of
from undercroft.rulesets.bx import RULESET
from undercroft.rulesets.bx.bestiary import Monster, monsters, stats_of
from undercroft.rulesets.bx.stocking import COSTS


def read(line):
    return species_of(Monster, "Thing", figures_in(RULESET, line)[0], None)


def blows(stats):
    return [(blow.name, str(blow.dice), *blow.riders) for blow in stats.melee]


@pytest.mark.parametrize(
    "line",
    [
        "AC 6 [13], HD 1-1, Att 1 x spear (1d6), ML 7",
        "AC 6; HD 1−1 (3hp); Att spear 1d6; ML 7 (9 with king)",
        "AC 13 HD 1-1 Att 1 × spear (1d6 or by weapon) THAC0 19 [0] SV NH ML 7 AL C NA 2d4 (6d10)",
    ],
)
def test_a_goblins_line_is_read_however_it_is_written(line):
    stats = read(line).stats()
    assert (stats.ac, stats.hp, stats.to_hit, stats.morale, stats.xp) == (13, 3, 0, 7, 5)
    assert (blows(stats), stats.throws) == ([("spear", "1d6")], (14, 15, 16, 17, 18))


def test_a_lines_attacks_bring_their_specials():
    line = "AC 3 [16], HD 4*, Att 2 × claw (1d4+1), 1 × sting (1d6 + poison) or breath, undead"
    thing = read(line)
    assert blows(thing.stats()) == [*[("claw", "1d4+1")] * 2, ("sting", "1d6", "poison")]
    assert ("fire breath" in thing.stats().specials, thing.numbers()["nature"]) == (True, "undead")


@pytest.mark.parametrize("name", ["Ghoul", "Troll", "Manticore", "Giant Centipede"])
def test_a_printed_line_reads_back_as_the_same_figures(name):
    kind = monsters()[name].creatures(1)
    group = Group(id="g", name="it", folk="beasts", members=(kind,))
    line = RULESET.reference.stat_lines(group)[0].partition(": ")[2].partition(". ")[0]
    again = read(line).creatures(1).model_copy(update={"name": name})
    assert RULESET.reference.as_listed(again)


@pytest.mark.parametrize(
    "fields",
    [{"hit_dice": "lots"}, {"attacks": "900 × bite (1d6)"}, {"attacks": "bite (999d6)"}],
)
def test_figures_that_cannot_be_played_are_refused(fields):
    with pytest.raises(ValidationError):
        Monster.model_validate({"name": "Thing", "hit_dice": "1"} | fields)


def test_a_key_plays_a_pasted_line(tmp_path):
    key = tmp_path / "key.md"
    key.write_text(
        "---\nrules: bx\n---\n# A Hole\n\n## 1. Porch\n"
        "- Monsters: 3 bog imps (AC 6 [13], HD 1-1, Att 2 x claw (1d3), 1 x bite (1d4), ML 7)\n"
        "\n## 2. Den\n- Monsters: 2 wolves\n- Treasure: 300 sp\n"
    )
    imps, wolves = (g.members[0] for area in undercroft.load(key).areas for g in area.groups)
    assert (imps.count, stats_of(imps).ac, len(stats_of(imps).melee)) == (3, 13, 3)
    assert (wolves.name, RULESET.reference.as_listed(wolves)) == ("Wolf", True)


def test_the_table_of_costs_has_every_monster_with_todays_figures():
    wanted = {(n, level): fingerprint(m) for n, m in monsters().items() for level in COSTS.levels}
    assert {key: line.fingerprint for key, line in COSTS.lines.items()} == wanted


@pytest.mark.parametrize("level", [1, 3, 6])
def test_pressure_changes_who_comes_and_never_their_figures(level):
    party = RULESET.characters.ready_made(Stream(1), 4, level, {})
    brief, guise = Brief(party, level, "fair", 1, 1, 6, {}), Guise("jabs with a pin", ("poison",))

    def worth(pressure):
        totals = []
        for folk in get_args(Folk):
            for borrowed in (False, True):
                order = Order(folk, "equal", guise=replace(guise, borrowed=borrowed))
                met = RULESET.stocking.muster(
                    Stream(folk), replace(brief, pressure=pressure), order
                )
                assert all(map(RULESET.reference.as_listed, met.members))
                totals.append(sum(stats_of(kind).hp * kind.count for kind in met.members))
        return geometric_mean(totals)

    assert 1.5 * worth(0.3) < worth(3)


@pytest.mark.parametrize(
    ("figure", "fault"),
    [
        ("Att 1 x bite (90d6)", "'90d6' will not do as damage"),
        ("Att 1 x bite (100d6)", "'100d6' will not do as damage"),
        ("Att 1, Dmg 1d0", "'1d0' will not do as damage"),
        ("Att 1 x bite (1d1000)", "'1d1000' will not do as damage"),
        ("Att 1 x bite (500)", "'500' will not do as damage"),
        ("THAC0 99", "check the thac0"),
        ("hp 5000", "check the hp"),
        ("SV D12 W13", "check the saves"),
    ],
)
def test_a_pasted_figure_that_cannot_be_played_is_named(figure, fault):
    with pytest.raises(UnplayableError, match=fault):
        species_of(Monster, "imp", figures_in(RULESET, f"AC 6 [13], HD 2, {figure}")[0], None)


def test_one_saving_throw_serves_for_all_five_and_xp_follows_a_challenge_level():
    stats = read("HD 2; AC 7 [12]; Atk 1 bite (1d6); Save 16; CL/XP 3/60").stats()
    assert (stats.throws, stats.xp) == ((16,) * 5, 60)
