"""A cost to a character waits for its player, and a rewind goes back to a person's action."""

import pytest

from tests.api.understanding.rooms import BRIDGE, place
from tests.web.tabletop import den
from tests.web.test_tables import start_fight
from undercroft.crawl.protocol.trials import Trial
from undercroft.web.tables import live


def ranks(host):
    return [hero.rank for hero in host.table.play.view.heroes]


@pytest.fixture
def asking(server, goblins):
    """Mira wants to move Tom's character to the other rank."""
    host = server.host(goblins)
    mira, tom = server.guest(host.key, "Mira", "1"), server.guest(host.key, "Tom", "2")
    before = ranks(host)
    mira.choose("ranks")
    mira.choose("2").raise_for_status()
    assert ranks(host) == before
    return host, mira, tom, host.table.request.n, before


def test_only_the_characters_player_can_agree_even_after_a_restart(server, asking):
    host, mira, tom, n, before = asking
    server.restart()
    assert "Do you agree?" in tom.sees()["panels"]["choices"]
    assert {p.order("consent", n=n, agree=True).status_code for p in (mira, host)} == {403}
    tom.must("consent", n=n, agree=True)
    assert [now != then for now, then in zip(ranks(host), before, strict=True)] == [0, 1, 0, 0]


def test_a_refusal_changes_nothing_and_is_told(asking):
    host, mira, tom, n, before = asking
    tom.must("consent", n=n, agree=False)
    assert (ranks(host), "says no" in mira.sees()["panels"]["chat"]) == (before, True)
    mira.choose("1").raise_for_status()
    assert ranks(host)[0] != before[0]


def test_the_hosts_refusal_is_not_got_round_by_taking_the_character(asking):
    host, mira, *_ = asking
    mira.choose("3")
    host.must("consent", n=host.table.request.n, agree=False)
    assert mira.order("assign", character="3", to=mira.id).status_code == 403
    mira.must("assign", character="4", to=mira.id)
    assert "as well" in host.sees()["panels"]["chat"]


def test_a_request_lapses_when_the_game_moves_on(asking):
    host, mira, tom, n, before = asking
    mira.choose("never-mind")
    mira.choose("split")
    assert tom.order("consent", n=n, agree=True).status_code == 409
    assert (ranks(host), any(h.waiting for h in host.table.play.view.heroes)) == (before, False)


def test_wounds_are_put_on_another_only_with_consent(server):
    host = server.host(den(rules="diceless", monster="Zombies"), "person")
    mira, tom = server.guest(host.key, "Mira", "1"), server.guest(host.key, "Tom", "2")
    start_fight(host)
    while "take:2" not in host.options:
        host.choose("attack" if "attack" in host.options else host.options[0]).raise_for_status()

    def left():
        return host.table.play.view.sheet(host.table.play.view.heroes[1]).meters[0].value

    before = left()
    mira.choose("take:2").raise_for_status()
    assert left() == before
    tom.must("consent", n=host.table.request.n, agree=True)
    assert left() < before


def test_typing_something_final_asks_first(server, goblins):
    host = server.owner(server.game(goblins))
    assert host.order("type", text="give up", revision=0).status_code == 428
    assert host.revision == 0
    host.must("type", text="give up", revision=0, sure=True)
    assert host.table.play.view.over == "withdrew"


def test_a_rewind_passes_over_typed_rolls_and_narration(server, goblins):
    host = server.host(goblins, "person")
    mira = server.guest(host.key, "Mira", "1")
    mira.must("dice", character="1", by_hand=True)
    host.rule("roll", skill="climbing", band="easy", heroes=["1"])
    mira.choose("yes")
    mira.choose("dice", text="6 5 4").raise_for_status()
    host.rule("narrate", text="The wall is wet.")
    offered = host.sees()["panels"]["rewind"]
    assert offered.count("Before “") == 2
    assert "The referee calls for a roll" in offered
    assert mira.order("type", text="undo", revision=mira.revision, sure=True).status_code == 403
    host.must("type", text="undo", revision=host.revision, sure=True)
    assert mira.options == ["yes", "no"]


def test_a_rewind_passes_over_bots_and_leaves_them_nothing_to_do(server, goblins, monkeypatch):
    monkeypatch.setattr(live, "BOT_PAUSE", 600)
    host = server.host(goblins)
    start_fight(host)
    table = host.table
    own = table.play.view.battle.turn
    for character in {"1", "2", "3", "4"} - {own}:
        host.must("assign", character=character, to="bot")
    before = table.play.delve.state
    host.choose(next(option for option in host.options if option.startswith("attack")))
    actions = 1
    while table.play.runner.questions and not table.bot_move():
        host.choose("no").raise_for_status()
        actions += 1
    assert table.play_bot()
    for _ in range(actions):
        host.must("rewind")
    assert (table.play.delve.state, table.bot_move()) == (before, None)


def test_words_that_cost_another_players_character_wait_for_that_player(server):
    host = server.host(place({"features": [BRIDGE]}, {}))
    mira = server.guest(host.key, "Mira", "1")
    play = host.table.play
    usual = play.rules.trials.prospect(play.delve, Trial("jumping", "difficult")).hero
    other = next(hero for hero in play.view.heroes if hero.id not in ("1", usual.id))
    mira.must("type", text=f"{other.name} jumps over the bridge", revision=0)
    if not mira.revision:
        mira.must("type", pick=0, revision=0)
    assert (host.table.request.waiting, host.table.request.costs) == (["host"], (other.id,))
    assert not any(key.startswith("try/") for key in host.table.play.delve.world.attempted)
