import pytest

from tests.rulesets.diceless.staging import (
    befall,
    finish,
    foes,
    hero,
    meeting,
    obstacle,
    rounds_fought,
    scene,
    used,
    wounds,
)
from undercroft.adventure.effects import Harm
from undercroft.adventure.vocabulary import SKILLS
from undercroft.rulesets.diceless.catalogue import TALENTS
from undercroft.rulesets.diceless.trials.attempts import TALENTS_FOR

DAY = 24 * 60
PURSE = [{"do": "gain", "coins": 40}]


def with_(talent, **sheet):
    return [hero(talents=[talent], **sheet)]


def test_there_are_eighteen_talents_and_one_for_every_skill():
    assert len(TALENTS) == 18
    assert all(TALENTS_FOR[skill] for skill in SKILLS)


@pytest.mark.parametrize("talent", TALENTS)
def test_a_talent_passes_its_difficult_tests_for_nothing(talent):
    room = obstacle(skill=TALENTS[talent].skills[0], band="difficult")
    game = scene(with_(talent, gear=["lock-pick"]), room, {}).play("do:bar:try")
    assert ("go:east-1" in game.options, wounds(game), used(game)[-1]) == (True, [0], talent)


@pytest.mark.parametrize(
    ("talent", "tag"), [(n, tag) for n, t in TALENTS.items() for tag in t.solves]
)
def test_a_talent_solves_what_it_suits(talent, tag):
    game = scene(with_(talent, gear=["lock-pick"]), obstacle(tag), {})
    assert "go:east-1" in game.play(f"solve:bar:{talent.lower()}").options


def test_acrobatic_halves_a_fall_of_up_to_fifty_feet_out_of_armour():
    fall = Harm(cause="fall", severity="grave")
    assert wounds(befall(scene(with_("Acrobatic")), fall)) == [3]
    assert wounds(befall(scene(with_("Acrobatic", gear=["armour"])), fall)) == [6]
    assert befall(scene(with_("Acrobatic")), Harm(cause="fall", severity="deadly")).state.over


def test_a_starred_talent_takes_armour_off_until_it_is_put_back():
    game = scene(with_("Acrobatic", gear=["armour"], wounds=10), obstacle("gap"), {})
    game.play("solve:bar:acrobatic")
    assert (game.heroes[0].armoured, game.state.minutes) == (False, 10)
    assert game.play("armour-on").heroes[0].armoured


def test_bookish_recalls_true_history_once_a_floor():
    clues = [
        {"id": "lie", "text": "It was a palace.", "kind": "lore", "true": False},
        {"id": "the-secret", "text": "The players must work this out.", "kind": "lore"},
        {"id": "fact", "text": "It was a gaol.", "kind": "lore"},
    ]
    game = scene(with_("Bookish"), clues=clues).play("talent:bookish")
    assert game.view.clues == ["It was a gaol."]
    assert "talent:bookish" not in game.options


def test_bookish_knows_a_monsters_ways():
    assert "neither arrows nor lightning" in meeting(with_("Bookish"), foes("Skeletons")).story


def test_cunning_gets_one_true_clue_a_day():
    game = scene(
        with_("Cunning", wounds=1),
        {},
        {},
        links=[{"kind": "secret"}],
        clues=[{"id": "c", "text": "Duck."}],
    )
    assert "go:east-1" in game.play("talent:cunning").options
    assert "talent:cunning" not in game.options
    assert game.play("rest", "talent:cunning").view.clues == ["Duck."]


def test_cunning_searches_a_room_in_a_quarter_of_the_time():
    assert scene(with_("Cunning")).play("search").state.minutes == 5
    assert scene([hero()]).play("search").state.minutes == 20


def test_a_dowser_points_to_hidden_water_and_finds_it():
    spring = {"id": "spring", "name": "the seep", "hidden": True, "tags": ["water"]}
    game = scene(with_("Dowser", water=0), {}, {}, {"features": [spring]}).play("talent:dowser")
    assert "drawn east" in game.story
    assert game.play("go:east-1", "go:east-1").heroes[0].water == 3


def test_empathetic_reads_the_living_and_not_the_dead():
    assert (
        "Frightened."
        in meeting(with_("Empathetic"), foes(feeling="frightened")).play("talent:empathetic").story
    )
    game = meeting(with_("Empathetic"), foes("Zombies", feeling="hungry")).play("talent:empathetic")
    assert "Hungry" not in game.story


@pytest.mark.parametrize(
    ("talent", "silver"), [("Frugal", 40), ("Empathetic", 30), ("Linguist", 30), ("Gregarious", 10)]
)
def test_talking_past_foes_is_cheaper_with_a_talent_but_never_free(talent, silver):
    game = meeting(
        with_(talent),
        foes("Goblins", mind="speaks", parley={"skill": "charm", "band": "difficult"}),
    )
    game.state.coins = silver
    game.play("talk:foes", *["talent:empathetic"] * (talent == "Empathetic"))
    assert f"costs {silver} silver" in game.options["parley:foes"].note
    game.state.coins = silver - 1
    assert "parley:foes" not in game.refresh().options


def test_frugal_pays_a_quarter_less():
    game = scene(with_("Frugal")).play("town")
    game.state.coins = 100
    assert game.refresh().play("outfitter", "armour", "1").state.coins == 40


def test_gregarious_pays_a_quarter_less_in_tolls():
    game = meeting(with_("Gregarious"), foes(toll=100))
    game.state.coins = 100
    assert game.refresh().play("talk:foes", "pay:foes").state.coins == 25


def test_healthy_heals_two_a_day():
    assert wounds(scene(with_("Healthy", wounds=5)).play("rest")) == [3]


@pytest.mark.parametrize(("kind", "felt"), [("Zombies", True), ("Goblins", False)])
def test_inspired_feels_supernatural_evil_next_door(kind, felt):
    assert (
        "unholy is close by: east" in scene(with_("Inspired"), {}, {"groups": [foes(kind)]}).story
    ) == felt


def test_a_jailer_needs_a_pick_for_locks():
    def at_the_door(party):
        return scene(party, {}, {}, links=[{"kind": "locked"}]).play("go:east-1")

    assert "pick:east-1" not in at_the_door(with_("Jailer")).options
    assert "pick:east-1" not in at_the_door([hero(gear=["lock-pick"])]).options
    assert (
        at_the_door(with_("Jailer", gear=["lock-pick"])).play("pick:east-1", "go:east-1").state.area
        == "2"
    )


@pytest.mark.parametrize(("talent", "understood"), [("Linguist", True), ("Mighty", False)])
def test_a_linguist_speaks_with_goblins(talent, understood):
    game = meeting(with_(talent), foes("Goblins")).play("talk:foes")
    assert ("share no tongue" not in game.story) == understood


def test_mighty_forces_a_door_for_nothing():
    game = scene(with_("Mighty"), {}, {}, links=[{"kind": "stuck"}]).play(
        "go:east-1", "force:east-1"
    )
    assert (game.play("go:east-1").state.area, wounds(game)) == ("2", [0])


def test_nocturnal_sees_and_fights_with_no_torch():
    game = scene(with_("Nocturnal"), {}, {"lit": False, "groups": [foes("Zealots", 2)]})
    game.play("douse", "go:east-1")
    assert "This is room 2." in game.story
    assert rounds_fought(finish(game.play("attack:foes"))) == 2


def test_an_oracles_vision_is_true_cryptic_and_daily():
    game = scene(with_("Oracle"), {}, {"groups": [foes("Ogres", 7)]}).play("talent:oracle")
    assert "a cooking pot with a ladder against it" in game.story
    assert "ogre" not in game.story
    assert "talent:oracle" not in game.options
    assert game.play("go:east-1", "attack:foes").state.fight.length == 5


@pytest.mark.parametrize("talent", ["Pickpocket", "Stealthy"])
@pytest.mark.parametrize("alert", [False, True])
def test_a_thief_is_caught_only_by_the_alert(talent, alert):
    game = meeting(with_(talent), foes(attitude="neutral", loot=PURSE, alert=alert)).play(
        "steal:foes"
    )
    assert (game.state.coins, bool(game.state.fight)) == (5 if alert else 45, alert)


def test_a_pickpocket_robs_a_companion_unseen_by_the_others():
    game = scene([hero("Tam", ["Pickpocket"]), hero("Eld", gear=["remedy"])])
    game.play("quarrel", "1", "2", "rob", "0")
    assert [len(h.gear) for h in game.heroes] == [1, 0]
    assert game.runner.told[-1][1] == ("1",)


def test_resistant_halves_poison_rounding_down():
    assert wounds(befall(scene(with_("Resistant")), Harm(cause="poison", monster="Serpents"))) == [
        3
    ]


@pytest.mark.parametrize("alert", [False, True])
def test_stealthy_creeps_past_all_but_the_alert(alert):
    assert (
        bool(meeting(with_("Stealthy"), foes(alert=alert)).play("sneak:foes").view.facing) == alert
    )


def test_a_party_is_as_loud_as_its_loudest_unless_it_sends_a_scout():
    party = [hero("Tam", ["Stealthy"]), hero("Eld")]
    assert "sneak:foes" not in meeting(party, foes()).options
    assert (
        "sneak:foes"
        in scene(party, {}, {"groups": [foes()]}).play("split", "1", "go:east-1").options
    )


def test_a_trailblazer_reads_tracks():
    game = scene(with_("Trailblazer"), {}, {"groups": [foes("Wargs", count=3)]})
    assert "three wargs, going east" in game.play("talent:trailblazer").story


@pytest.mark.parametrize(
    ("talent", "waylaid", "rations"), [("Trailblazer", False, 9), ("Mighty", True, 7)]
)
def test_a_trailblazer_finds_food_and_a_safe_road(talent, waylaid, rations):
    game = scene(with_(talent), wayside=[foes()]).play("town", "return")
    assert (bool(game.view.facing), game.state.rations) == (waylaid, rations)
