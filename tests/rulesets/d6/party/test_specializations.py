import pytest

from tests.rulesets.d6.staging import fight, hero, room
from undercroft.crawl.moves.gathering import read_hero
from undercroft.crawl.protocol.trials import Trial
from undercroft.errors import RuleError
from undercroft.rulesets.d6 import RULESET, codes
from undercroft.rulesets.d6.magic import casting
from undercroft.rulesets.d6.party import advancement


def wanderer(skills):
    """3D in everything."""
    return read_hero(RULESET, {"name": "Ilse", "template": "Wanderer", "skills": skills}, {})


def specialist(name, dice, **sheet):
    made = hero(**sheet)
    made.skills[name] = 3 * dice
    return made


def test_a_specialization_is_written_over_its_skill_in_any_order():
    made = wanderer("Throwing (Sling) 6D, throwing +1D")
    assert made.skills == {"throwing": 3, "throwing (sling)": 6}
    sections = dict(RULESET.characters.sheet(made, RULESET.house({})).sections)
    assert sections["Skills"] == ["throwing 4D", "throwing (sling) 6D"]


def test_one_skill_die_buys_three_dice_of_them():
    assert wanderer("dodge +3D, hide +3D, throwing (sling) +2D, scholar (heraldry) +1D")
    with pytest.raises(RuleError, match="7D at most"):
        wanderer("dodge +3D, hide +3D, throwing (sling) +2D, scholar (heraldry) +1D+1")
    with pytest.raises(RuleError, match="more than 3D over its skill"):
        wanderer("throwing (sling) +3D+1")


@pytest.mark.parametrize(("weapon", "dice"), [("short sword", 5), ("dagger", 3)])
def test_it_counts_for_its_own_weapon_alone(weapon, dice):
    scene = fight(specialist("melee combat (short sword)", 2, gear=[weapon]))
    assert scene.options["attack:foe-1"].chance == codes.chance(codes.Code(dice), 5)


def test_it_counts_for_its_own_spell_and_as_training_in_it():
    scene = room(specialist("conjuration (mystic bolt)", 2, power="magic"))
    terms = [
        casting.terms(scene.delve, scene.heroes[0], s) for s in ("Mystic Bolt", "Mystical Shield")
    ]
    assert terms == [(codes.Code(5), 10), (codes.Code(3), 15)]
    assert casting.castable(scene.delve, scene.heroes[0])["Mystic Bolt"] == pytest.approx(
        0.89, abs=0.001
    )


@pytest.mark.parametrize(("tags", "code"), [(("rope", "gap"), "5D"), (("ice",), "3D")])
def test_it_counts_for_an_obstacle_with_its_tag(tags, code):
    scene = room(specialist("climbing (rope)", 2))
    prospect = RULESET.trials.prospect(scene.delve, Trial("climbing", "easy", tags=tags))
    assert f"climbing {code} against" in RULESET.narrator.words(prospect.note)


def test_a_pip_costs_half_the_dice_rounded_up_and_can_start_a_new_one():
    scene = room(hero(skills={"melee combat": "5D"}, points=3, leisure=5))
    scene.play("train:1", "melee-combat-short-sword")
    made = scene.heroes[0]
    assert (str(made.code("melee combat (short sword)")), made.points) == ("5D+1", 0)
    assert advancement.cost(made, "melee combat") == 5
