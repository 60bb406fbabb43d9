"""What the players and the referee are each shown of a story."""

from tests.stories import mystery
from tests.web.tabletop import den


def told(truth="cook", **story):
    """The mystery, with a Realms party and a friendly goblin who walks a round."""
    plain = den({}, {})
    nan = {"id": "g", "name": "the porter", "folk": "raiders", "attitude": "friendly"}
    nan["members"] = [{"name": "Goblin", "singular": "goblin", "plural": "goblins"}]
    room = {"groups": [nan | {"round": ["2", "4"]}]}
    return mystery(truth, story=story, second=room, rules="realms", party=plain.party)


def test_notes_has_the_question_the_evidence_the_people_and_the_time(server):
    host = server.host(told())
    host.choose("go:east-1")
    seen = host.sees()
    for words in ("Who took it?", "Ash clears the abbot.", "Nan", "at least 9 hours in hand"):
        assert words in seen["panels"]["notes"]
    assert not any(word in str(seen) for word in ("cook", "The light fails", "Wax"))


def test_a_referee_on_paper_lets_time_pass_and_picks_the_ending(server):
    host = server.host(told(), "paper")
    mira = server.guest(host.key, "Mira", "1")
    host.rule("wait", minutes=15)
    rulings = host.sees()["panels"]["rulings"]
    assert "In 9 hours and 45 minutes" in rulings and "in 4, on patrol" in rulings
    assert "The light fails" not in str(mira.sees())
    host.rule("wait", minutes=600)
    assert "The light fails." in mira.sees()["journal"]
    host.rule("end", ending="won", id="cleared")
    assert "The best ending" in mira.sees()["panels"]["choices"]


def test_the_referee_reads_room_numbers_and_not_their_markup(server):
    step = {"id": "dusk", "minutes": 600, "sign": "Dusk.", "text": "Nan goes to the gate ([[4]])."}
    ending = {"id": "cleared", "rank": "best", "when": "They wait in [[3]].", "text": "Good."}
    host = server.host(told(clock=[step], endings=[ending]), "person")
    rulings = host.sees()["panels"]["rulings"]
    assert "Nan goes to the gate (4)." in rulings and "They wait in 3." in rulings
