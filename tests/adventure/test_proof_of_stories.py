"""Each verdict on the clock is held to what a bot can do on the real crawl after that step."""

import pytest
from pluck import RULESET, Plucky

from tests.crawl.pluck_scenes import KEY, do, lurkers, thing
from tests.scenes import row
from tests.stories import mystery
from undercroft.adventure.proof import prove
from undercroft.adventure.site import Site
from undercroft.crawl.game import new_delve
from undercroft.engine.streams import Stream
from undercroft.playtesting.bot import Bot
from undercroft.playtesting.runs import bot_runner, play_out

TAKE = {"label": "Take it", "success": [do("goal")]}
GAIN = do("gain", items=["key"])
DIRE = {"threat": "overwhelming", "warning": "Bones.", "attacks": True, "alert": True}
BOX = {"features": [thing("box", kind="container", approaches=[{"label": "Open"}], reward=[GAIN])]}
SHUT = do("close", link="l1", forceable=False)


def timed(*effects, first=None, second=None, ways=(TAKE,), sealed=False):
    last = {"features": [thing("prize", kind="goal", approaches=ways)]}
    clock = [{"id": "bell", "minutes": 0, "sign": "It tolls.", "effects": effects}]
    links = [{}, {"kind": "sealed", "keys": ["key"]} if sealed else {}]
    return row(first or {}, second or {}, last, links=links, items=[KEY], story={"clock": clock})


def change(*effects):
    return {"changes": [{"flag": "bell", "effects": effects}]}


EARLY = TAKE | {"needs": {"unless": ["bell"]}}
LATE = TAKE | {"label": "Dive for it", "needs": {"flags": ["bell"]}}
CASES = {
    "a jammed door": (True, timed(do("close", link="l1"))),
    "a blocked door": (False, timed(SHUT)),
    "a door blocked by a change": (False, timed(second=change(SHUT))),
    "a door blocked and opened": (True, timed(SHUT, do("open", link="l1"))),
    "the key left alone": (True, timed(first=BOX, sealed=True)),
    "the key removed": (False, timed(do("remove", feature="box"), first=BOX, sealed=True)),
    "its box dealt with": (False, timed(do("overcome", target="box"), first=BOX, sealed=True)),
    "the key removed and its door opened": (
        True,
        timed(do("remove", feature="box"), do("open", link="l2"), first=BOX, sealed=True),
    ),
    "its bearer gone": (
        False,
        timed(do("dismiss", group="g"), second={"groups": [lurkers(loot=[GAIN])]}, sealed=True),
    ),
    "a horror sent": (
        False,
        timed(do("send", group="g", area="2"), first={"groups": [lurkers(hidden=True, **DIRE)]}),
    ),
    "a horror turned": (
        False,
        timed(
            do("sway", group="g", attitude="hostile"),
            second={"groups": [lurkers(attitude="neutral", **DIRE)]},
        ),
    ),
    "only an early way": (False, timed(ways=[EARLY])),
    "an early way and a late one": (True, timed(ways=[EARLY, LATE])),
}


def is_won(adventure):
    """By a party that can beat whatever is not overwhelming, and takes on nothing that is."""
    delve = new_delve(Site(adventure), RULESET, [Plucky(id="", name="Ash", pluck=1000)])
    bot = Bot(RULESET.tactics, "careful", Stream(1))
    runner = bot_runner(delve, bot, "1")
    play_out(runner, bot)
    met = (g for g in runner.world.site.groups.values() if f"met/{g.id}" in delve.world.attempted)
    return runner.world.state.over == "won" and all(g.threat != "overwhelming" for g in met)


@pytest.mark.parametrize("name", CASES)
def test_the_proof_of_the_clock_says_what_play_shows(name):
    sound, adventure = CASES[name]
    faults = prove(adventure).faults
    assert (not faults, is_won(adventure)) == (sound, sound)
    assert all(fault.startswith('Clock step "bell": after it') for fault in faults)


def test_a_step_may_not_shut_a_party_in_a_side_room():
    clock = [{"id": "dusk", "minutes": 600, "sign": "Dusk.", "effects": [SHUT | {"link": "l4"}]}]
    assert prove(mystery(story={"clock": clock})).faults == (
        'Clock step "dusk": after it, a party in area 5 has no sure route to the goal '
        "or a way out.",
    )


def ending(name, rank, **needs):
    return {"id": name, "rank": rank, "text": "It ends.", "needs": needs or None}


def with_fits(*fits):
    clues = [clue.model_dump() for clue in mystery().clues]
    return mystery(clues=[clues[0] | {"fits": fits}, *clues[1:]])


SPOILT = {"triggers": [{"id": "ash", "on": "enter", "effects": [do("learn", clue="ash")]}]}
SPOILT["triggers"][0]["effects"].append(do("flag", flag="dusk"))
FAULTS = {
    "it rules out the truth": with_fits("rats"),
    'Conclusion "abbot": no evidence that can be found rules it out': with_fits("cook", "abbot"),
    'Clue "ash": it is evidence, and cannot be found': mystery(second={"triggers": []}),
    'the clue "the-secret" cannot be had on its terms': mystery(second=SPOILT),
    # Four rooms, each with ten minutes of business and a minute to cross each way.
    "it takes about 48 minutes to earn": mystery(
        story={"clock": [{"id": "dusk", "minutes": 45, "sign": "Dusk."}]}
    ),
    'the ending "a" comes first': mystery(
        story={"endings": [ending("a", "poor"), ending("b", "best", unless=["dusk"])]}
    ),
    "none of them is the best": mystery(story={"endings": [ending("a", "poor")]}),
    "a win may get none": mystery(story={"endings": [ending("a", "best", unless=["dusk"])]}),
    "said to be in area 4, but their group is in area 2": mystery(
        story={"cast": [{"id": "nan", "name": "Nan", "area": "4", "group": "g"}]}
    ),
    "its round has area 5": mystery(
        second={"groups": [lurkers(round=["2", "5"])]}, links=[{}, {}, {}, {"kind": "secret"}]
    ),
    'it needs "key", which nothing gives': timed(ways=[TAKE, LATE | {"needs": {"items": ["key"]}}]),
    'nothing sets the flag "f"': mystery(second={"changes": [{"flag": "f", "text": "Wet."}]}),
    'there is no conclusion "elves"': with_fits("elves"),
}


def test_a_whole_story_is_sound():
    assert prove(mystery()).faults == ()


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_in_a_story_is_named(words):
    assert words in " ".join(prove(FAULTS[words]).faults)


def test_a_party_that_pays_a_group_behind_a_secret_door_knows_the_way_back():
    """The clock also sends that group where it can be met without finding the door."""
    purse = {"id": "purse", "name": "the purse", "on_search": [{"do": "gain", "items": ["coin"]}]}
    sign = {"id": "sign", "name": "the sign", "on_search": [{"do": "reveal", "links": ["l2"]}]}
    goal = {"id": "bell", "name": "the bell", "kind": "goal", "reward": [{"do": "goal"}]}
    pay = {
        "label": "Pay",
        "needs": {"items": ["coin"]},
        "success": [{"do": "lose", "items": ["coin"]}],
    }
    send = {"do": "send", "group": "g", "area": "1"}
    adventure = row(
        {"features": [purse]},
        {"features": [sign, goal | {"approaches": [{"label": "Ring"}]}]},
        {"groups": [lurkers(approaches=[pay])]},
        links=[{}, {"kind": "secret"}],
        goal="2",
        items=[{"id": "coin", "name": "a coin"}],
        story={"clock": [{"id": "late", "minutes": 60, "sign": "Steps.", "effects": [send]}]},
    )
    assert prove(adventure).faults == ()
