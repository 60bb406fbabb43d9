from tests.rulesets.realms.staging import MISS, battle, group, place, priest, warrior, wizard
from undercroft.crawl import party
from undercroft.crawl.lazy_offers import LazyOffers
from undercroft.crawl.state import Condition
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.rulesets.realms import RULESET

TACTICS = RULESET.tactics


def move(scene, style="careful"):
    return TACTICS.fight(scene.view, list(scene.options.values()), style).id


def upkeep(scene, style="careful"):
    option = TACTICS.upkeep(scene.view, list(scene.options.values()), style)
    return option and option.id


def test_a_wizard_blasts_a_crowd_but_not_one_that_friends_are_fighting():
    assert move(battle([wizard(7), warrior(), warrior()], ("Goblin", 6))) == "cast:magic-blast"
    joined = battle([wizard(7), warrior(), warrior()], ("Goblin", 3), dice=MISS)
    assert move(joined) != "cast:magic-blast"


def test_only_a_reckless_caster_spends_the_last_of_their_strength():
    scene = battle([wizard(5, fatigue=24), warrior()], "Vampire")
    assert (move(scene), move(scene, "reckless")[:4]) == ("attack:foe-1", "cast")


def test_a_priest_gets_the_fallen_up():
    scene = battle([priest(3), warrior(wounds=40, status="down")], "Kobold")
    assert move(scene) == "cast:healing-touch"


def test_a_careful_party_runs_from_a_fight_that_it_is_losing():
    scene = battle(warrior(wounds=35), "Ogre")
    assert (move(scene), move(scene, "reckless")) == ("flee", "attack:foe-1")


def test_between_fights_a_bot_heals_cures_studies_and_rests():
    assert upkeep(place([priest(3), warrior(wounds=20)])) == "cast:healing-touch:1"
    assert upkeep(place(priest(5, conditions=[Condition("diseased")]))) == "cast:cure-disease:1"
    assert upkeep(place(priest(3, fatigue=12))) == "study"
    assert upkeep(place(wizard(3, fatigue=20))) == "rest"
    assert upkeep(place([priest(), wizard(), warrior()])) is None


def test_a_talker_tries_a_trick_before_a_fight():
    scene = place([wizard(1), warrior()], {"groups": [group("Ogre")]})
    assert upkeep(scene, "talker") == "cast:change-form:1"


def test_a_bot_shops_until_it_has_what_it_needs():
    scene = place(warrior(armour="leather", pence=50000)).play("town")
    while choice := upkeep(scene):
        if scene.play(choice).question:
            scene.play(TACTICS.answer(scene.view, scene.question, "careful").id)
    hero = scene.heroes[0]
    assert (hero.armour.kind, len(hero.wonders)) == ("half plate", 2)


def test_a_careful_party_replaces_two_of_four_and_gives_up_at_the_third():
    scene, verbs = place([warrior() for _ in range(4)]), []
    bot = Bot(TACTICS, "careful", Stream(1))
    for fallen in range(3):
        scene.run(lambda delve, fallen=fallen: party.bury(delve, delve.state.heroes[fallen]))
        option, _ = bot.decide(scene.view, LazyOffers(scene.delve))
        verbs.append(option.verb)
        if option.verb == "recruit":
            scene.play(option.id, "newcomer")
    assert verbs == ["recruit", "recruit", "withdraw"]
