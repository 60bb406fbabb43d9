import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.web.tabletop import careful_bot, decision, den
from undercroft.adventure.contents import Feature
from undercroft.api import making
from undercroft.web.tables import live


def start_fight(host):
    assert host.choose("go:east-1").status_code == 200
    if not host.table.play.view.fighting:
        host.choose(next(option for option in host.options if option.startswith("attack")))
    while host.table.play.runner.questions:
        host.choose(host.options[0])
    assert host.table.play.view.fighting


def test_nothing_unseen_changes_a_byte_of_what_a_player_is_sent(server):
    hidden = {"id": "cache", "name": "a cache", "hidden": True, "glyph": "chest", "cell": (0, 0)}
    plain = den()
    rich = den(
        {"notes": "A secret", "features": [hidden]},
        {"name": "Lair"},
        {"name": "Vault"},
        {},
        monster="Ogre",
        count=1,
        links=[{}, {"kind": "secret"}],
        seed="another",
    )
    sent = []
    for seed, adventure in enumerate((plain, rich)):
        host = server.host(adventure, "person", seed=seed)
        guest = server.guest(host.key, "Mira", "1")
        pages = ("", "?view=map", "/journal", "/journal?download=true")
        texts = [guest.http.get(f"/games/{host.key}{page}").text for page in pages]
        seen = (texts, guest.sees(), guest.sees("?view=map"), host.sees("?view=map"))
        sent.append(str(seen).replace(guest.id, "her id"))
        host.http.delete(f"/library/game/{host.key}")
    assert sent[0] == sent[1]


def test_at_the_entrance_a_player_is_sent_no_other_room_monster_or_seed(server):
    adventure = making.generate(seed="a very secret seed", rooms=8)
    host = server.host(adventure, "person", seed="the dice seed")
    guest = server.guest(host.key, "Mira", "1")
    sent = json.dumps(guest.sees(), ensure_ascii=False) + guest.http.get(f"/games/{host.key}").text
    entered = host.table.play.view.entered
    assert set(re.findall(r'data-area=\\"(\w+)', sent)) == set(entered)
    secrets = [adventure.seed, host.table.play.runner.progress.seed, host.table.seating.invitation]
    for area in adventure.areas:
        if area.id not in entered:
            secrets += [
                area.read_aloud[:30],
                *(group.id for group in area.groups if "-" in group.id),
            ]
    assert [secret for secret in secrets if secret and secret in sent] == []


def test_a_player_cannot_look_through_the_referees_eyes(server, goblins):
    host = server.host(goblins, "person")
    guest = server.guest(host.key, "Mira", "1")
    socket = guest.socket()
    socket.recv(30)
    socket.send(json.dumps({"area": "3", "floor": 2}))
    host.must("chat", text="Hello")
    assert json.loads(socket.recv(30))["panels"].keys() == {"chat"}
    assert "This is room 3." in host.sees(area="3")["panels"]["room"]


def test_a_player_who_was_away_sees_the_same_map_floor_by_floor(server):
    host = server.host(making.generate(seed="away", rooms=3, floors=2, difficulty="easy"), "person")
    present, away = server.guest(host.key, "Mira", "1"), server.guest(host.key, "Tom", "2")
    socket, shown = present.socket(), {}
    for area in host.table.play.site.areas:
        host.rule("go", area=area)
    host.must("chat", text="Done")
    while "Done" not in shown.get("chat", ""):
        shown |= json.loads(socket.recv(30)).get("panels", {})
    assert away.sees()["panels"]["map"] == shown["map"]
    other = 3 - host.table.play.view.floor
    floors = [person.sees(floor=other)["panels"]["map"] for person in (present, away)]
    assert floors[0] == floors[1] != shown["map"]


def test_the_invitation_seats_and_open_question_survive_a_restart(server, goblins):
    host = server.host(goblins, "person")
    guest = server.guest(host.key, "Mira", "1")
    start_fight(host)
    host.rule("roll", skill="climbing", band="easy", heroes=["1"])
    before, invitation = guest.sees(), host.table.seating.invitation
    server.restart()
    assert guest.sees() == before
    assert before["fighting"]
    assert server.house.network.guest_url
    assert server.stranger().http.get(f"/games/{host.key}?invitation={invitation}").is_success
    assert guest.choose("no").status_code == 200


def test_a_seat_cannot_act_for_another(server, goblins):
    host = server.host(goblins, "person")
    mira, tom = server.guest(host.key, "Mira", "1"), server.guest(host.key, "Tom", "2")
    watcher = server.guest(host.key, "Ann", role="watcher")
    assert watcher.choose("go:east-1").status_code == 400
    assert tom.choose("withdraw").status_code == 400
    assert tom.order("type", text="give up", revision=tom.revision).status_code == 400
    host.rule("roll", skill="climbing", band="easy", heroes=["1"])
    revision = host.revision
    refused = [
        tom.choose("yes"),
        tom.choose("yes", character="1"),
        tom.order("type", text="yes", revision=revision),
        tom.order("assign", character="1", to=tom.id),
        tom.order("assign", character="3", to=mira.id),
        tom.order("dice", character="1", by_hand=True),
        tom.order("forget", answer="1/luck"),
        tom.order("rule", commands=[{"do": "end", "ending": "won"}]),
        tom.order("remove", guest=mira.id),
        tom.order("referee", kind="automatic"),
        *(tom.order(do) for do in ("rewind", "cancel", "invite", "close")),
    ]
    assert {reply.status_code for reply in refused} == {400, 403}
    assert (host.revision, host.table.characters(mira.id)) == (revision, ["1"])


def test_a_retried_request_and_a_double_click_act_once(server, goblins):
    host = server.host(goblins, "person")
    revision = host.revision
    replies = [host.choose("look", revision=revision, request=key) for key in ("a", "a", "b")]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
    assert host.revision == revision + 1
    gift = {"commands": [{"do": "give", "name": "a whistle"}], "request": "c"}
    host.must("rule", **gift)
    server.restart()
    host.must("rule", **gift)
    assert [thing.name for thing in host.table.play.view.pack] == ["A whistle"]


def test_players_who_are_asked_at_once_answer_in_any_order(server, goblins):
    host = server.host(goblins, "person")
    mira, tom = server.guest(host.key, "Mira", "1", "3"), server.guest(host.key, "Tom", "2")
    earlier = host.revision
    host.rule("roll", skill="climbing", band="easy", heroes=["1", "2", "3", "4"])
    asked = host.revision
    assert tom.choose("no", revision=earlier).status_code == 409
    host.rule("narrate", text="The wall is wet.")
    assert tom.choose("no", revision=asked).status_code == 200
    assert mira.choose("no", revision=asked).status_code == 200
    assert mira.choose("no", revision=asked).status_code == 409  # not for her second character
    assert host.choose("no", character="4").status_code == 200
    assert [q.who for q in host.table.play.runner.questions.values()] == ["3"]


def test_a_whisper_reaches_one_player(server, goblins):
    host = server.host(goblins, "person")
    mira, tom = server.guest(host.key, "Mira", "1"), server.guest(host.key, "Tom", "2")
    host.rule("narrate", text="Tom has the gem.", to=["1"])
    assert ["the gem" in str(person.sees()) for person in (host, mira, tom)] == [True, True, False]
    assert "the gem" not in tom.http.get(f"/games/{host.key}/journal?download=true").text


def test_a_whisper_that_nobody_or_somebody_else_would_get_is_not_said(server, goblins):
    host = server.host(goblins, "person")
    mira, tom = server.guest(host.key, "Mira", "1"), server.guest(host.key, "Tom")
    assert "nobody would hear" in host.order("tell", text="Psst", to="2").json()["error"]
    host.must("assign", character="1", to=tom.id)
    assert host.order("tell", text="Psst", to="1", player=mira.id).status_code == 409
    assert "Psst" not in str(host.sees())


def test_an_automatic_referee_keeps_secrets_from_the_host(server, goblins):
    host = server.host(goblins)
    assert "room 3" not in str(host.sees()) + host.http.get(f"/games/{host.key}").text
    assert host.order("rule", commands=[{"do": "reveal", "id": "3"}]).status_code == 403


def test_a_removed_player_is_cut_off_and_cannot_come_back(server, goblins):
    host = server.host(goblins)
    mira, tom = server.guest(host.key, "Mira", "1"), server.guest(host.key, "Tom", "2")
    socket, invitation = tom.socket(), host.table.seating.invitation
    socket.recv(30)
    host.must("remove", guest=tom.id)
    assert "removed" in json.loads(socket.recv(30))["farewell"][0]
    with pytest.raises(ConnectionClosed):
        socket.recv(30)
    assert tom.http.get(f"/games/{host.key}?invitation={invitation}").status_code == 403
    assert host.table.characters("host") == ["2", "3", "4"]
    mira.must("chat", text="Still here")


def test_bots_take_their_characters_turns(server, goblins, monkeypatch):
    monkeypatch.setattr(live, "BOT_PAUSE", 0)
    host = server.host(goblins)
    start_fight(host)
    socket = host.socket()
    for character in "1234":
        host.must("assign", character=character, to="bot")
    while json.loads(socket.recv(30))["fighting"]:
        pass
    assert host.table.play.view.battle is None


def test_a_guest_keeps_the_character_that_they_make(server, goblins):
    host = server.host(goblins, gather=True)
    mira, tom = server.guest(host.key, "Mira"), server.guest(host.key, "Tom")
    tom.choose("add:2").raise_for_status()
    mira.choose("create").raise_for_status()
    assert tom.options == []
    while host.table.play.runner.questions:
        options = mira.options
        mira.choose("done" if "done" in options else options[0]).raise_for_status()
    assert [host.table.characters(person.id) for person in (tom, mira)] == [["1"], ["2"]]
    assert {"begin", "drop:1"}.isdisjoint(mira.options)


def test_a_dead_characters_successor_goes_to_the_same_player(server, goblins):
    host = server.host(goblins, "person")
    mira = server.guest(host.key, "Mira", "1")
    host.rule("status", hero="1", status="dead")
    mira.choose("recruit:1").raise_for_status()
    while host.table.play.runner.questions:
        mira.choose(mira.options[0]).raise_for_status()
    assert host.table.characters(mira.id) == ["1", "5"]


def test_the_referee_rules_on_an_idea(server):
    pit = Feature(id="pit", name="the pit", kind="obstacle")
    host = server.host(den({"features": [pit]}, {}, {}), "person")
    mira = server.guest(host.key, "Mira", "2")
    mira.must("propose", text="lay the door across")
    mira.must("propose", text="vault it")
    first, second = (idea.n for idea in host.table.seating.ideas)
    host.must("judge", idea=second, verdict="test", skill="jumping", target="pit")
    assert mira.options == ["yes", "no"]
    mira.choose("no")
    assert "go:east-1" not in mira.options
    host.must("judge", idea=first, verdict="works", target="pit")
    assert "go:east-1" in mira.options
    assert "Lay the door across" in mira.sees()["journal"]


def test_a_rewind_takes_back_the_journal_too(server, goblins):
    host = server.host(goblins, "person")
    socket, before = server.guest(host.key, "Mira", "1").socket(), host.revision
    opening = json.loads(socket.recv(30))
    host.rule("reveal", id="3")
    assert "room 3" in json.loads(socket.recv(30))["told"]
    host.must("rewind", to=before)
    update = json.loads(socket.recv(30))
    assert update["journal"] == opening["journal"]
    assert update["panels"]["map"] == opening["panels"]["map"]


def test_a_player_types_in_real_dice(server, goblins):
    host = server.host(goblins, "person")
    mira = server.guest(host.key, "Mira", "1")
    mira.must("dice", character="1", by_hand=True)
    host.rule("roll", skill="climbing", band="easy", heroes=["1"])
    mira.choose("yes")
    assert mira.choose("dice", text="7 7 7").status_code == 400
    mira.choose("dice", text="6 5 4").raise_for_status()
    assert "rolled 6, 5, 4" in mira.sees()["journal"]


def test_on_paper_no_rules_run(server, goblins):
    host = server.host(goblins, "paper")
    mira = server.guest(host.key, "Mira", "1")
    assert mira.choose("go:east-1").status_code == 400
    host.rule("reveal", id="2")
    host.must("tally", who="1", wounds=3)
    seen = mira.sees()
    assert 'data-area="2"' in seen["panels"]["map"]
    assert "3 wounds" in seen["panels"]["party"]
    assert not host.table.play.view.fighting


@pytest.mark.parametrize("area", ["1", "2"])
def test_on_paper_hiding_a_room_takes_back_its_map_and_its_text(server, goblins, area):
    host = server.host(goblins, "paper")
    mira, text = server.guest(host.key, "Mira", "1"), f"This is room {area}."
    host.rule("reveal", id="2")
    socket = mira.socket()
    assert text in socket.recv(30)
    host.rule("hide", id=area)
    assert text not in json.loads(socket.recv(30))["journal"]
    seen = str(mira.sees()) + mira.http.get(f"/games/{host.key}/journal").text
    assert (f"oom {area}" in seen, f'data-area="{area}"' in seen) == (False, False)
    assert text in host.sees()["journal"]
    host.rule("reveal", id=area)
    assert mira.sees()["journal"].count(text) == 1


def test_the_table_rolls_dice_in_chat(server, goblins):
    host = server.host(goblins)
    host.must("chat", text="/roll 3d1+4")
    assert "3d1+4: 7" in host.sees()["panels"]["chat"]
    assert host.order("chat", text="/roll 3d6+").status_code == 400


def test_a_game_played_on_in_a_terminal_is_picked_up(server, goblins):
    host = server.owner(server.game(goblins))
    host.choose("look")
    game = server.library.resume(host.key)
    game.choose(" ".join(decision(careful_bot(game.play), game.play)))
    game.close()
    host.http.get(f"/games/{host.key}")
    assert host.sees()["revision"] == 2


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"{", b"\xff", b'{"do": "dance"}', b'{"do": "choose"}', b"[" * 5000],
    ids=range(7),
)
def test_a_malformed_order_gets_a_message(server, goblins, body):
    owner = server.owner()
    reply = owner.http.post(f"/games/{server.game(goblins)}", content=body)
    assert reply.status_code == 400
    assert "cannot make sense" in reply.json()["error"]


@pytest.mark.parametrize("name", ["", " \t", "x" * 31, "MIRA", "referee", "You"])
def test_a_name_must_be_short_and_the_guests_own(server, goblins, name):
    host = server.host(goblins)
    server.guest(host.key, "Mira")
    form = {"invitation": host.table.seating.invitation, "name": name}
    assert server.stranger().http.post(f"/games/{host.key}/seats", data=form).status_code == 400
