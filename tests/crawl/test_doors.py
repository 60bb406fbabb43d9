import pytest

from tests.crawl.pluck_scenes import KEY, do, lurkers, pluck, scene, thing


@pytest.mark.parametrize("kind", ["stuck", "locked"])
def test_a_shut_door_looks_like_any_other_until_it_is_tried(kind):
    plain, shut = scene({}, {}, links=[{"kind": "door"}]), scene({}, {}, links=[{"kind": kind}])
    assert list(shut.options) == list(plain.options)
    assert shut.view.chart() == plain.view.chart()
    shut.play("go:east-1")
    assert shut.view.area == "1"
    assert shut.view.exits[0].barrier == kind
    assert "go:east-1" not in shut.options


def test_a_door_that_resists_force_and_picks_can_still_be_battered_down():
    game = scene({}, {}, links=[{"kind": "locked"}], dice=[1, 1])
    game.play("go:east-1", "pick:east-1", "force:east-1")
    assert not {"pick:east-1", "force:east-1", "go:east-1"} & set(game.options)
    before = game.state.minutes
    game.play("batter:east-1")
    assert game.state.minutes == before + 30
    assert game.play("go:east-1").view.area == "2"


def test_only_its_key_opens_a_sealed_door():
    hook = thing("hook", on_search=[do("gain", items=["key"])])
    game = scene({"features": [hook]}, {}, links=[{"kind": "sealed", "keys": ["key"]}], items=[KEY])
    assert not [
        option for option in game.options if option.endswith("east-1") and "listen" not in option
    ]
    game.play("search:hook", "go:east-1")
    assert game.view.area == "2"
    assert "with the iron key" in game.story


@pytest.mark.parametrize(("move", "woken"), [("force:east-1", True), ("pick:east-1", False)])
def test_forcing_a_door_wakes_the_next_room_and_picking_it_does_not(move, woken):
    game = scene({}, {"groups": [lurkers(asleep=True)]}, links=[{"kind": "locked"}], dice=[6])
    game.play("go:east-1", move, "go:east-1")
    assert game.view.facing.aware is woken


def test_a_failed_listen_sounds_like_an_empty_room():
    def heard(room, face):
        game = scene({}, room, links=[{"kind": "door"}], dice=[face]).play("listen:east-1")
        return game.story.splitlines()[-1]

    noisy = {"groups": [lurkers(sound="Dice rattle")]}
    assert heard(noisy, 6).endswith("Dice rattle.")
    assert heard(noisy, 1) == heard({}, 6)


def test_a_secret_door_is_found_by_a_good_search_or_by_searching_the_right_thing():
    room = {"features": [thing("tapestry", on_search=[do("reveal", links=["l1"])])]}
    game = scene(room, {}, links=[{"kind": "secret"}], dice=[1]).play("search")
    assert "go:east-1" not in game.options
    assert "go:east-1" in game.play("search:tapestry").options
    assert (
        "go:east-1" in scene(room, {}, links=[{"kind": "secret"}], dice=[6]).play("search").options
    )


def test_a_one_way_door_shuts_behind_the_party():
    game = scene({}, {}, links=[{"kind": "one-way"}]).play("go:east-1", "go:west-1")
    assert game.view.area == "2"
    assert not game.view.exits[0].passable


def test_a_trapdoor_hurts_everyone_and_cannot_be_climbed():
    game = scene({}, {}, links=[{"kind": "trapdoor", "direction": "down"}]).play("go:down-1")
    assert pluck(game) == [9, 9]
    assert game.view.exits == []


@pytest.mark.parametrize("forceable", [True, False])
def test_a_blocked_retreat_can_be_forced_only_if_the_adventure_says_so(forceable):
    slam = {"id": "t", "on": "enter", "effects": [do("close", link="l1", forceable=forceable)]}
    game = scene({}, {"triggers": [slam]}).play("go:east-1")
    assert "go:west-1" not in game.options
    assert ("batter:west-1" in game.options) is forceable
