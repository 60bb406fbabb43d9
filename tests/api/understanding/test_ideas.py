import pytest

import undercroft
from tests.api.understanding.rooms import BRIDGE, TABLE, game, offered, peopled, place, told
from tests.crawl.pluck_scenes import do, thing
from undercroft.crawl.protocol.ruleset import ruleset_names

RUMOUR = {"id": "r", "kind": "rumour", "text": "The bell rang by itself at midnight."}
KEPT = {"id": "k", "kind": "secret", "text": "The cook stole the candlesticks."}


def confirmed(played, words):
    """It is never done unasked."""
    turn = played.say(words)
    assert not turn["did"] and turn["offered"][0]["id"].startswith("try ")
    return played.say("a")


def porters(rules="realms", **fields):
    story = {
        "rumours": ["first", "r"],
        "cast": [{"id": "nan", "name": "Nan Tibb", "role": "the laundress", "area": "3"}],
    }
    clues = [{"id": "first", "kind": "rumour", "text": "Hm."}, RUMOUR, KEPT]
    rooms = place({}, {}, {"name": "Laundry"}, rules=rules, story=story, clues=clues)
    return undercroft.Game(peopled(rooms, "1", **{"attitude": "neutral"} | fields), seed=1)


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_wedged_door_stays_shut_until_it_is_freed(rules):
    played = game(rules=rules)
    played.say("wedge the door")
    assert "go:east-1" not in offered(played)
    played.say("pull the wedge out")
    played.say("east")
    assert played.prompt()["area"] == "2"


@pytest.mark.parametrize("rules", ruleset_names())
def test_food_that_is_given_leaves_the_pack(rules):
    played = porters(rules)
    before = played._play.view.rations
    confirmed(played, "give them some food")
    assert played._play.view.rations == before - 1 and "taken gladly" in told(played)


@pytest.mark.parametrize("rules", ruleset_names())
def test_what_is_burnt_gives_up_what_it_hid_and_is_gone(rules):
    for seed in range(10):
        played = undercroft.Game(place({"features": [TABLE]}, {}, rules=rules), seed=seed)
        coins = played._play.view.coins
        confirmed(played, "set fire to the table")
        while "withdraw" not in offered(played):
            played.choose(offered(played)[0])
        if not played._play.view.features:
            assert played._play.view.coins != coins
            return
    pytest.fail("it never burns")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("burn the bridge", "you would have no way across"),
        ("burn the statue", "nothing in the statue that will burn"),
        ("burn the haystack", "You see no haystack here"),
        ("give the statue 99999 shillings", "You have not that much"),
    ],
)
def test_what_cannot_work_is_refused_in_the_fiction(words, why):
    heard = game({"features": [BRIDGE, thing("statue")]}, {}).understand(words)
    assert why in heard["reply"] and not heard["sure"]


def test_oddments_can_be_taken_once():
    played = game({"read_aloud": "A lantern and a lamp stand by a shirt and a fountain."}, {})
    torches = played._play.view.torches
    for thing_named in ("lantern", "lamp", "shirt", "shirts", "fountain"):
        played.choose(f"try take on:{thing_named}")
    assert played._play.view.torches == torches + 1
    assert [one.name for one in played._play.view.pack] == ["The shirt"]


def test_a_trap_that_is_handled_goes_off_and_one_that_is_poked_is_found():
    trap = thing("flagstone", kind="trap", sprung=[do("say", text="Darts!")])
    handled, poked = game({"features": [trap]}, {}), game({"features": [trap]}, {})
    handled.choose("try move on:flagstone")
    poked.choose("try poke on:flagstone")
    assert "Darts!" in told(handled)
    assert "It is a trap" in told(poked) and "Darts!" not in told(poked)


def test_a_try_for_another_character_waits_for_their_players_word():
    costs = set()
    for hero in "1234":
        played = game({"features": [BRIDGE]}, {})
        played.choose(f"try cross on:rope-bridge by:{hero}")
        costs |= {c.costs for c in played._play.prompt().choices if c.verb == "try-cost"}
    assert len(costs) == 3


def test_a_try_that_is_misspelt_changes_nothing():
    played = game()
    with pytest.raises(undercroft.UndercroftError, match="is not a try"):
        played.choose("try explode on:table")
    assert played._play.revision == 0


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("ask them about Nan", "Nan Tibb is the laundress"),
        ("ask the porters about the laundry", "You get the way to the Laundry"),
        ("what do you know about the bell?", "rang by itself"),
        ("ask them about the moon", "You get nothing on that"),
    ],
)
def test_people_tell_what_they_know(words, answer):
    played = porters()
    played.say(words)
    assert answer in told(played)


def test_people_keep_what_the_story_has_them_keep_and_enemies_tell_nothing():
    price = {"label": "Scrub the floor", "success": [do("learn", clue="k")]}
    played, enemy = porters(approaches=[price]), porters(attitude="hostile")
    played.say("ask them about the candlesticks")
    assert "Scrub the floor" in told(played) and "cook" not in told(played)
    enemy.say("ask them about Nan")
    assert "no answers" in told(enemy)


STORE = {"read_aloud": "A plank leans by a tall oak. A bell hangs over a coil of rope."}


@pytest.mark.parametrize(
    ("words", "idea"),
    [
        ("lay the plank across the bridge", "on:rope-bridge with:here:plank"),
        ("bang on the bell with the plank", "knock on:bell with:here:plank"),
        ("chalk my name on the plank", "write on:plank"),
    ],
)
def test_one_thing_is_used_on_another(words, idea):
    heard = game(STORE | {"features": [BRIDGE]}, {}).understand(words)
    assert any(idea in option for option in heard["options"])


def test_a_deed_is_told_in_the_players_words():
    played = game(STORE, {})
    name = played._play.view.heroes[0].name
    turn = played.say(f"{name} scratches our names on the plank")
    if not turn["did"]:
        played.say("a")
    assert "You scratch your names on the plank. The marks stand out" in told(played)


def test_what_is_taken_serves_as_a_tool():
    played = game(STORE, {})
    played.choose("try take on:rope")
    assert [item.trait for item in played._play.delve.world.pack] == ["rope"]


def test_a_climb_shows_what_lies_next_door():
    for seed in range(10):
        played = undercroft.Game(place(STORE, {}), seed=seed)
        played.choose("try climb on:oak")
        if "2" in played._play.delve.world.mapped:
            return
    pytest.fail("nobody ever gets up it")


def test_those_who_look_on_mind_a_theft_and_a_guard_fights_over_a_blaze():
    rooms = place(STORE, {})
    friends = undercroft.Game(peopled(rooms, "1", attitude="neutral", alert=True), seed=1)
    friends.choose("try take on:plank")
    assert "a sharp word from the porters" in told(friends)
    guards = undercroft.Game(peopled(rooms, "1", attitude="hostile"), seed=1)
    guards.choose("try burn on:plank with:fire")
    while guards._play.prompt().interrupts and not guards._play.view.fighting:
        guards.choose("no")
    assert guards._play.view.fighting
