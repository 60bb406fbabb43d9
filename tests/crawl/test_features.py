from tests.crawl.pluck_scenes import KEY, do, pluck, scene, thing

PLATE = thing(
    "flagstone",
    kind="trap",
    seen="One flagstone is clean.",
    closer="It is a pressure plate.",
    sprung=[do("harm", severity="serious")],
    approaches=[{"label": "Step round it"}],
)
CHASM = thing(
    "chasm",
    kind="obstacle",
    tags=["gap"],
    reward=[do("gain", coins=5)],
    approaches=[
        {"label": "Jump", "test": {"skill": "jumping"}, "failure": [do("harm")]},
        {"label": "Rope across", "needs": {"trait": "rope"}, "success": [do("time", minutes=20)]},
        {"label": "Fly", "needs": {"trait": "arcane"}},
    ],
)


def test_an_unnoticed_trap_passes_for_scenery():
    harmless = thing("flagstone", seen=PLATE["seen"])
    trapped, plain = scene({"features": [PLATE]}, {}), scene({"features": [harmless]}, {})
    assert list(trapped.options) == list(plain.options)
    assert trapped.story == plain.story


def test_a_trap_springs_once_on_whoever_walks_in_front():
    game = scene({"features": [PLATE]}, {}).play("go:east-1", "go:west-1", "go:east-1")
    assert pluck(game) == [7, 10]


def test_turning_back_springs_no_trap():
    assert pluck(scene({}, {"features": [PLATE]}, {}).play("go:east-1", "go:west-1")) == [10, 10]


def test_a_noticed_trap_has_a_way_round_with_no_roll():
    game = scene({"features": [PLATE]}, {}).play("search:flagstone")
    assert "go:east-1" not in game.options
    game.play("do:flagstone:step-round-it", "go:east-1")
    assert (game.view.area, pluck(game)) == ("2", [10, 10])


def test_an_obstacle_leaves_only_the_way_back():
    game = scene({}, {"features": [CHASM]}, {}).play("go:east-1")
    assert [option for option in game.options if option.startswith("go:")] == ["go:west-1"]


def test_a_failed_approach_costs_something_and_leaves_the_others():
    game = scene({"features": [CHASM]}, {}, dice=[1]).play("do:chasm:jump")
    assert pluck(game) == [9, 10]
    assert [option for option in game.options if option.startswith("do:")] == [
        "do:chasm:rope-across"
    ]
    game.play("do:chasm:rope-across")
    assert game.state.coins == 5
    assert "go:east-1" in game.options


def test_an_edge_improves_the_chance_that_is_shown():
    hint = thing("scroll", on_look=[do("edge", target="chasm")])
    game = scene({"features": [hint, CHASM]}, {})
    assert game.options["do:chasm:jump"].chance == 4 / 6
    assert game.play("search:scroll").options["do:chasm:jump"].chance == 5 / 6


def test_an_approach_waits_for_its_item():
    niche = thing("niche", on_search=[do("gain", items=["key"])])
    unlock = {"label": "Unlock it", "needs": {"items": ["key"]}, "success": [do("goal")]}
    game = scene({"features": [niche, thing("casket", approaches=[unlock])]}, items=[KEY])
    assert "do:casket:unlock-it" not in game.options
    assert game.play("search:niche", "do:casket:unlock-it").view.over == "won"


def test_a_search_finds_a_hidden_cache_but_not_a_later_step_of_a_challenge():
    hidden = [thing("purse", hidden=True), thing("gulf", kind="obstacle", hidden=True)]
    game = scene({"features": hidden}, dice=[6]).play("search")
    assert [feature.name for feature in game.view.features] == ["the purse"]


def test_triggers_that_set_each_other_off_do_not_loop():
    def bounce(to):
        effects = [do("move", area=to)]
        return {"triggers": [{"id": to, "on": "enter", "effects": effects, "repeatable": True}]}

    assert scene(bounce("2"), bounce("1")).view.area == "1"


def test_a_timed_trigger_fires_when_its_minute_comes():
    bell = {"id": "bell", "on": "time", "minutes": 15, "effects": [do("say", text="A bell.")]}
    game = scene({}, {}, triggers=[bell], then=1).play("search")
    assert "A bell." not in game.story
    assert "A bell." in game.play("go:east-1", "search").story


def test_something_else_is_ruled_on_from_tags_and_cannot_be_tried_twice():
    game = scene({"features": [CHASM]}, {}, dice=[1, 6]).play("try", "wits", "break")
    assert "cannot see how" in game.story
    game.play("try", "wits", "cross")
    assert pluck(game) == [9, 10]
    assert "cross" not in game.play("try", "wits").options
    game.play("never-mind", "try", "rope", "cross")
    assert "go:east-1" in game.options


def test_a_patient_way_says_how_long_it_takes_and_a_blunder_does_not():
    hour = [do("time", minutes=60)]
    ways = [
        {"label": "Read", "manner": "careful", "success": hour},
        {"label": "Tug", "success": hour, "overcomes": "never"},
    ]
    options = scene({"features": [thing("book", kind="curiosity", approaches=ways)]}).options
    assert options["do:book:read"].note == "1 hour"
    assert not options["do:book:tug"].note
