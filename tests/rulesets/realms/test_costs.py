"""Who pays for an option, and which cannot be taken back."""

from tests.rulesets.realms.staging import battle, cast, obstacle, place, priest, warrior, wizard
from undercroft.adventure.effects import Touch
from undercroft.rulesets.realms.kit.gear import MagicItem


def test_a_new_rank_or_going_ahead_costs_whoever_is_picked():
    for move in ("ranks", "split"):
        options = place([warrior(), priest()]).play(move).options
        assert [option.costs for option in options.values()] == [("1",), ("2",), ()]


def test_a_hireling_pays_for_being_sent_ahead_and_dismissal_is_final():
    party = [warrior(), warrior(name="Hob", hired=True, job="footman")]
    sign = {"features": [{"id": "it", "name": "the clean flagstone"}]}
    assert place(party, sign, {}).options["send"].costs == ("2",)
    dismissal = place(party).play("town").options["dismiss:2"]
    assert (dismissal.costs, dismissal.final) == (("2",), True)


def test_retiring_is_final_at_the_guild_and_at_the_ending():
    scene = place([warrior(level=10), priest()])
    scene.state.goal_reached = True
    assert place([warrior(level=10), priest()]).play("town").options["retire:1"].final
    assert [option.final for option in scene.refresh().play("leave").options.values()] == [
        True,
        False,
    ]


def test_taking_a_friends_potion_costs_the_friend():
    scene = place([warrior(), priest(wonders=[MagicItem("healing")])]).play("gear", "1")
    assert scene.options["take:1"].costs == ("2",)


def test_a_spell_costs_its_caster_and_any_friend_whom_it_would_catch():
    scene = battle([warrior(), wizard()], "Ogre")
    assert scene.options["cast:thunder"].costs == ("2",)
    assert cast(scene, "thunder").options["might"].costs == ("1",)


def test_being_healed_costs_the_patient_nothing():
    scene = cast(place([warrior(wounds=5), priest(wounds=5)]), "healing-touch")
    assert [option.costs for option in scene.options.values()] == [(), (), ()]


def test_improvising_with_someones_spell_costs_them():
    options = place([warrior(), wizard(1)], obstacle("web"), {}).play("try").options
    assert (options["wits"].costs, options["light:2"].costs) == ((), ("2",))


def test_a_lesson_costs_the_pupil():
    shrine = {"triggers": [{"id": "t", "on": "enter", "effects": [Touch(what="magic")]}]}
    options = place([warrior(), priest()], {}, shrine, {}).play("go:east-1").options
    assert (options["2:light"].costs, options["none"].costs) == (("2",), ())


def test_filling_a_dead_characters_place_is_a_cost_to_them():
    assert place([warrior(), priest(status="dead")]).options["recruit:2"].costs == ("2",)


def test_battering_a_door_that_is_sure_to_hurt_costs_whoever_is_in_front():
    def batter(band):
        scene = place([wizard(), warrior()], links=[{"kind": "stuck", "band": band}])
        return scene.play("go:east-1").options["batter:east-1"].costs

    assert (batter("moderate"), batter("heroic")) == ((), ("2",))


def test_leaving_a_character_behind_while_the_party_gathers_is_final():
    sheet = {"name": "Ann", "career": "warrior"}
    sheet |= dict.fromkeys(("might", "agility", "understanding", "luck"), 10)
    drop = place([], party=[sheet]).play("add:1").options["drop:1"]
    assert (drop.costs, drop.final) == (("1",), True)
