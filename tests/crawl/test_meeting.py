from tests.crawl.pluck_scenes import KEY, do, lurkers, pluck, scene, thing
from undercroft.crawl.moves import fighting

LOOT = [do("gain", coins=7)]


def meet(dice=(), then=None, answers=None, **group):
    rooms = ({}, {"groups": [lurkers(**group)], "features": [thing("pot")]}, {})
    return scene(*rooms, dice=dice, then=then, answers=answers, items=[KEY]).play("go:east-1")


def test_hostile_creatures_keep_the_party_from_the_room_and_the_way_on():
    options = meet().options
    assert "go:west-1" in options
    assert not {"go:east-1", "search:pot", "search", "rest"} & set(options)


def test_friendly_creatures_bar_nothing():
    assert {"go:east-1", "search:pot"} <= set(meet(attitude="friendly").options)


def test_creatures_that_attack_on_sight_do_so_only_if_they_notice():
    assert meet(attacks=True, alert=True).view.fighting
    assert not meet(attacks=True, asleep=True).view.fighting


def test_a_torch_in_the_dark_is_noticed():
    def aware(*moves):
        game = scene({}, {"lit": False, "groups": [lurkers()]}).play(*moves, "go:east-1")
        return game.view.facing.aware

    assert aware()
    assert not aware("douse")


def test_sneaking_gives_the_run_of_the_room_for_one_visit():
    game = meet([6, 6], loot=LOOT).play("sneak:lurkers", "steal:lurkers")
    assert game.state.coins == 7
    assert game.play("go:east-1", "go:west-1").view.facing is not None


def test_a_thief_who_is_caught_starts_a_fight():
    assert meet([6, 1], loot=LOOT).play("sneak:lurkers", "steal:lurkers").view.fighting


def test_a_toll_is_named_only_after_talking_and_only_if_it_can_be_paid():
    game = meet(attitude="neutral", guards=True, toll=5).play("talk:lurkers")
    assert "pay:lurkers" not in game.options
    game.state.coins = 8
    game.refresh().play("pay:lurkers")
    assert (game.state.coins, game.view.facing) == (3, None)


def test_failed_talks_bring_a_fight_unless_the_other_side_is_the_stronger():
    def fails(threat):
        game = meet([1], threat=threat, parley={"skill": "bluff"})
        return game.play("talk:lurkers", "parley:lurkers")

    assert fails("weaker").view.fighting
    assert "go:west-1" in fails("stronger").options


def test_food_distracts_animals():
    game = meet(mind="animal", alert=True).play("feed:lurkers")
    assert game.state.rations == 13
    assert "go:east-1" in game.options


def test_the_beaten_are_looted_once_and_unasked():
    game = meet([6, 6], alert=True, loot=LOOT).play("attack:lurkers", "strike", "strike")
    assert game.state.coins == 7
    assert "loot:lurkers" not in game.options


def test_fleeing_goes_back_the_way_the_party_came():
    game = meet().play("attack:lurkers", "flee")
    assert (game.view.area, game.view.fighting) == ("1", False)


def test_fight_on_plays_until_someone_is_in_danger():
    game = meet(then=1, answers={"brace": "no"}, alert=True).play("attack:lurkers", "fight-on")
    assert pluck(game) == [4, 6]
    assert "strike" in game.options


def test_the_game_is_lost_when_nobody_is_left():
    game = meet(then=1, answers={"brace": "no"}, alert=True).play(
        "attack:lurkers", *["strike"] * 10
    )
    assert (game.view.over, game.options) == ("lost", {})


def test_a_warning_shows_at_the_exit_that_leads_to_it():
    game = scene({}, {"groups": [lurkers(threat="overwhelming", warning="Huge bones lie here")]})
    assert game.view.exits[0].warned
    assert "Huge bones lie here." in game.story


def test_too_many_rests_bring_wanderers():
    game = scene({}, floor={"wanderers": [lurkers(attacks=True)]}).play("rest", "rest")
    assert not game.view.fighting
    assert game.play("rest").view.fighting


def test_running_from_a_patrol_is_no_way_to_go_on_resting():
    game = scene({}, {}, {}, floor={"wanderers": [lurkers(attacks=True)]})
    game.play("go:east-1", "rest", "rest", "rest", "flee")
    assert game.view.area == "1"
    assert "rest" not in game.play("go:east-1").options
    assert "rest" in game.play("go:east-1").options


def test_guards_that_break_off_still_bar_the_way():
    game = meet(guards=True).play("attack:lurkers").run(fighting.end, "broke-off")
    assert game.view.facing is not None
