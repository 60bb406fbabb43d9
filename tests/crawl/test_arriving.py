"""What is done for the party, and what is left as a choice."""

from tests.crawl.pluck_scenes import do, lurkers, scene, thing
from undercroft.crawl.folding import MOST_SHOWN, folded

CHEST = thing("chest", kind="container", closer="The hinges are outside.")
HAILING = {"greeting": "“Who goes there?”"}


def shown(game):
    moves = game.runner.moves()
    return [move.id for move in moves if move.id not in folded(moves, game.view)]


def test_a_free_look_comes_with_arriving_and_takes_no_time():
    game = scene({"features": [CHEST]})
    assert "The chest: The hinges are outside." in game.story
    assert (game.state.minutes, "look:chest" in shown(game)) == (0, False)


def test_a_look_that_has_a_price_is_left_as_a_choice():
    game = scene({"features": [CHEST | {"on_look": [do("harm")]}]})
    assert "hinges" not in game.story
    assert "look:chest" in shown(game)


def test_a_second_look_gives_nothing_twice():
    game = scene({"features": [CHEST | {"on_look": [do("gain", coins=3)]}]}).play("look:chest")
    assert game.state.coins == 3


def test_a_trap_is_not_noticed_for_nothing():
    trap = thing("slab", kind="trap", seen="One slab is clean.", closer="It sinks.")
    game = scene({"features": [trap]}, {})
    assert "It sinks." not in game.story
    assert "It sinks." in game.play("search:slab").story
    assert game.state.minutes == 5


def test_those_who_have_seen_the_party_speak_unasked_and_sleepers_are_left_asleep():
    assert "Who goes" in scene({"groups": [lurkers(alert=True, **HAILING)]}).story
    for mood in ("hostile", "friendly"):
        game = scene({"groups": [lurkers(asleep=True, attitude=mood, **HAILING)]})
        assert "Who goes" not in game.story
        assert "talk:lurkers" in shown(game)


def test_the_hungry_eat_if_there_is_food():
    game = scene({"features": [thing("fast", on_search=[do("afflict", condition="hungry")])]})
    game.play("search:fast")
    assert (game.state.rations, game.heroes[0].conditions) == (13, [])


def test_a_search_is_laid_out_only_where_there_is_a_cue():
    full = thing("urn", kind="curiosity", on_search=[do("gain", coins=1)])
    game = scene({"features": [CHEST, full]})
    assert {"search:chest", "search:urn", "search"} <= set(game.options)
    assert [option for option in shown(game) if option.startswith("search")] == ["search:urn"]


def test_the_walls_invite_a_search_only_if_there_is_a_sign_and_something_behind_them():
    tracks = thing("tracks", kind="curiosity", tags=["tracks"])

    def invites(kind, *things):
        return "search" in shown(scene({"features": things}, {}, links=[{"kind": kind}]))

    assert [invites("secret", tracks), invites("secret"), invites("door", tracks)] == [1, 0, 0]


def test_a_crowded_room_shows_eight_choices_and_its_way_on_is_one():
    jars = [thing(f"jar{n}", approaches=[{"label": "Open it"}]) for n in range(12)]
    assert len(choices := shown(scene({"features": jars}, {}))) == MOST_SHOWN
    assert "go:east-1" in choices


def test_a_sealed_door_says_so():
    key = {"id": "key", "name": "the key", "kind": "key"}
    game = scene({}, {}, links=[{"kind": "sealed", "name": "a door", "keys": ["key"]}], items=[key])
    assert "East, a door. It is sealed" in game.story


def test_a_risk_goes_with_the_captors():
    sly = {"label": "Slip him out", "test": {"skill": "stealth"}}
    sly["failure"] = [do("fight", group="g")]
    plain = {"label": "Untie him", "needs": {"overcome": ["g"]}}
    bribe = [{"label": "Bribe", "success": [do("dismiss", group="g")]}]

    def after_they_go(*ways):
        captive = thing("clerk", kind="curiosity", approaches=ways)
        captors = lurkers(attitude="neutral", approaches=bribe)
        game = scene({"features": [captive], "groups": [captors]})
        assert game.options["do:clerk:slip-him-out"].chance
        options = game.play("do:lurkers:bribe").options
        return {key: option.chance for key, option in options.items() if key.startswith("do:")}

    assert after_they_go(sly, plain) == {"do:clerk:untie-him": None}
    assert after_they_go(sly) == {"do:clerk:slip-him-out": None}


def test_what_has_come_about_is_no_longer_offered():
    def cure(label):
        return {"label": label, "overcomes": "never", "success": [do("flag", flag="cured")]}

    game = scene({"features": [thing("girl", approaches=[cure("Dose her"), cure("Bleed her")])]})
    assert "do:girl:bleed-her" not in game.play("do:girl:dose-her").options


def test_a_clue_that_is_earned_twice_brings_other_news():
    notes = [thing(name, on_search=[do("learn", clue="c")]) for name in ("page", "slate", "wall")]
    clues = [{"id": "c", "text": "He lied."}]
    game = scene({"features": notes}, {}, {"groups": [lurkers()]}, clues=clues)
    game.play("search:page", "search:slate")
    assert "You will find the lurkers in the Room 3" in game.story
    assert game.delve.world.mapped == {"3": "the lurkers"}
    assert "bears out what you had learnt: He lied." in game.play("search:wall").story
