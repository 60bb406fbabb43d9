import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.adventure.sketches import cache, ogre, sketch
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature, Item, Needs, Test, Trigger
from undercroft.adventure.proof import prove, sure_order

CLIMB = Test(skill="climbing")


def faults(adventure):
    return "\n".join(prove(adventure).faults)


def holding(*features, **fields):
    return {"features": features, **fields}


def on_entering(*effects, id="fall"):
    return {"triggers": [Trigger(id=id, on="enter", effects=effects)]}


def obstacle(*approaches):
    return holding(Feature(id="gap", name="the gap", kind="obstacle", approaches=approaches))


def test_a_key_before_its_door_is_sound():
    adventure = sketch("1 2 4 / . 3", "1-2 2-3 2-4:sealed:iron", rooms={"3": cache("iron")})
    assert prove(adventure) == ((), ())
    order = sure_order(adventure)
    assert order.areas == ("1", "2", "3", "4")
    assert order.items == {"iron": 3}


def test_a_key_behind_its_own_door_is_rejected():
    found = faults(sketch("1 2 3", "1-2 2-3:sealed:iron", rooms={"3": cache("iron")}))
    assert "Area 3: cannot be reached" in found
    assert 'Link "2-3" from area 2 to 3 needs the key "iron", which is in area 3' in found


def test_two_keys_that_lock_each_other_away_are_rejected():
    rooms = {"2": cache("tin"), "3": cache("iron")}
    found = faults(sketch("2 1 3 / . 4", "1-2:sealed:iron 1-3:sealed:tin 1-4", rooms=rooms))
    assert "Areas 2 and 3: cannot be reached" in found
    assert '"iron"' in found
    assert '"tin"' in found


def test_a_key_in_a_walled_in_room_is_rejected():
    found = faults(sketch("1 3 2", "1-3:sealed:iron", rooms={"2": cache("iron")}))
    assert "Area 2: cannot be reached. No link leads there." in found
    assert "The goal, in area 3: it cannot be achieved" in found


def test_a_lock_that_can_be_forced_needs_no_key():
    assert not faults(sketch("1 2", "1-2:locked:iron", rooms={"2": cache("iron")}))


def test_a_secret_door_may_hide_a_room_but_not_the_goal():
    assert not faults(sketch("2 1 3", "1-2:secret 1-3"))
    assert 'Link "1-3" from area 1 to 3 is secret' in faults(sketch("2 1 3", "1-2 1-3:secret"))


def test_a_secret_door_that_is_revealed_needs_no_luck():
    plan = Feature(id="plan", name="the plan", on_look=[fx.Reveal(links=["1-2"])])
    assert not faults(sketch("1 2", "1-2:secret", rooms={"1": holding(plan)}))


def test_a_key_that_only_a_roll_finds_is_rejected():
    rooms = {"1": cache("iron", hidden=True)}
    assert "needs luck" in faults(sketch("1 2", "1-2:sealed:iron", rooms=rooms))


@pytest.mark.parametrize(
    ("fields", "sound"),
    [
        ({}, False),
        ({"overcomes": "always"}, True),
        ({"repeatable": True}, True),
        ({"failure": [fx.Overcome(target="gap")]}, True),
        ({"overcomes": "always", "needs": Needs(trait="rope")}, False),
        ({"overcomes": "always", "needs": Needs(coins=5)}, False),
    ],
)
def test_a_failed_test_must_leave_a_way_on(fields, sound):
    rooms = {"2": obstacle(Approach(label="Climb", test=CLIMB, **fields))}
    found = faults(sketch("1 2 3", "1-2 2-3", rooms=rooms))
    assert not found if sound else 'Obstacle "gap" in area 2' in found


def test_a_key_won_by_stealth_or_else_by_the_fight_that_follows_is_sure():
    steal = Approach(
        label="Fish it out",
        test=Test(skill="stealth"),
        success=[fx.Gain(items=["iron"])],
        failure=[fx.Fight(group="ogre")],
    )
    pot = Feature(id="pot", name="the pot", approaches=[steal])
    for loot, sound in (([fx.Gain(items=["iron"])], True), ([], False)):
        rooms = {"1": holding(pot, groups=[ogre(hidden=True, loot=loot)])}
        assert (not faults(sketch("1 2", "1-2:sealed:iron", rooms=rooms))) == sound


def test_a_chute_across_the_only_route_is_rejected():
    found = faults(sketch("1 2 3", "1-2:trapdoor 2-3"))
    assert found.startswith('Link "1-2", the trapdoor from area 1')
    assert "no sure route to a way out" in found


def test_a_chute_with_a_way_back_is_sound():
    assert not faults(sketch("1 2 / 3 4", "1-2:trapdoor 2-4 4-3 3-1"))


def test_a_chute_that_skips_the_key_is_rejected():
    ways = "1-2:trapdoor 2-4 4-3 1-3:sealed:iron"
    assert "trapdoor" in faults(sketch("1 2 / 3 4", ways, rooms={"1": cache("iron")}))


def test_a_party_past_a_sealed_door_is_known_to_hold_its_key():
    ways = "1-2:sealed:iron 2-3:one-way 3-5 5-4 4-2:sealed:iron"
    assert not faults(sketch("1 2 3 / . 4 5", ways, rooms={"1": cache("iron")}))


@pytest.mark.parametrize(("link", "lacking"), [("1-2", "a way out"), ("2-3", "the goal")])
def test_a_collapse_across_the_only_route_is_rejected(link, lacking):
    rooms = {"2": on_entering(fx.Close(link=link, forceable=False))}
    found = faults(sketch("1 2 3", "1-2 2-3", rooms=rooms))
    assert found.startswith('Area 2, trigger "fall"')
    assert f"no sure route to {lacking}" in found


def test_a_blocked_retreat_is_sound_if_it_can_be_forced_reopened_or_gone_round():
    jam, block = fx.Close(link="1-2"), fx.Close(link="1-2", forceable=False)
    lever = Feature(id="lever", name="the lever", on_search=[fx.Open(link="1-2")])
    assert not faults(sketch("1 2 3", "1-2 2-3", rooms={"2": on_entering(jam)}))
    rooms = {"2": on_entering(block), "3": holding(lever)}
    assert not faults(sketch("1 2 3", "1-2 2-3", rooms=rooms))
    assert not faults(sketch("1 2 / 3 4", "1-2 2-4 4-3 3-1", rooms={"2": on_entering(block)}))


def test_two_collapses_that_each_take_the_way_round_the_other_are_rejected():
    rooms = {
        "2": on_entering(fx.Close(link="1-2", forceable=False)),
        "3": on_entering(fx.Close(link="3-1", forceable=False), id="slide"),
    }
    assert "a way out" in faults(sketch("1 2 / 3 4", "1-2 2-4 4-3 3-1", rooms=rooms))


def test_an_offer_that_costs_the_only_key_is_rejected():
    offer = Approach(
        label="Drop it", needs=Needs(items=["iron"]), success=[fx.Lose(items=["iron"])]
    )
    rooms = {
        "1": cache("iron"),
        "2": holding(Feature(id="well", name="a well", approaches=[offer])),
    }
    assert 'feature "well"' in faults(sketch("1 2 3", "1-2 2-3:sealed:iron", rooms=rooms))


def pit(**fields):
    edge = Approach(label="Edge round it")
    own = {"closer": "The slab rocks.", "sprung": [fx.Harm()], "approaches": [edge], **fields}
    return {"2": holding(Feature(id="pit", name="the slab", kind="trap", **own))}


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({}, ""),
        ({"closer": ""}, "no sign"),
        ({"approaches": [Approach(label="Jump", test=CLIMB)]}, "no way round"),
        ({"sprung": [fx.MoveTo(area="3")]}, "in area 3 with no sure route"),
    ],
)
def test_a_trap_has_a_sign_and_a_way_round_and_strands_nobody(fields, fault):
    found = faults(
        sketch("1 2 4 / . 3", "1-2 2-4" + " 2-3" * ("sprung" not in fields), rooms=pit(**fields))
    )
    assert fault in found if fault else not found


def test_a_foe_too_strong_to_fight_is_announced_and_avoidable():
    def lair(room, **fields):
        return sketch(
            "1 2 4 / . 3",
            "1-2 2-3 2-4",
            rooms={room: {"groups": [ogre(threat="overwhelming", **fields)]}},
        )

    assert not faults(lair("3", warning="Gnawed bones."))
    assert "has no warning" in faults(lair("3"))
    assert "cannot be avoided" in faults(lair("2", warning="Gnawed bones."))
    assert not faults(lair("2", warning="Gnawed bones.", approaches=[Approach(label="Bow")]))


@pytest.mark.parametrize(("room", "sound"), [("1", True), ("3", False)])
def test_a_foe_that_needs_silver_comes_after_the_silver(room, sound):
    rooms = {"2": {"groups": [ogre(means=["silver"])]}, room: cache("knife")}
    knife = Item(id="knife", name="a silver knife", trait="silver")
    found = faults(sketch("1 2 3", "1-2 2-3", rooms=rooms, items=[knife]))
    assert not found if sound else "needs silver" in found


def test_a_need_for_a_flag_that_nothing_sets_is_rejected():
    ring = Approach(label="Ring", needs=Needs(flags=["dawn"]))
    rooms = {"1": holding(Feature(id="bell", name="the bell", approaches=[ring]))}
    assert 'nothing sets the flag "dawn"' in faults(sketch("1 2", "1-2", rooms=rooms))


def test_the_map_and_the_links_must_agree():
    sound = sketch("1 2", "1-2")
    turned = sound.links[0].model_copy(update={"direction": "north"})
    assert "leading north" in faults(sound.model_copy(update={"links": (turned,)}))
    breach = [*sound.areas[0].cells, (3, 0)]
    assert "open to area 2" in faults(sketch("1 2", "1-2", rooms={"1": {"cells": breach}}))
    apart = [*sound.areas[0].cells, (9, 9)]
    assert "one piece" in faults(sketch("1 2", "1-2", rooms={"1": {"cells": apart}}))


@pytest.mark.parametrize(
    "text",
    [
        "The key lies in None.",
        "None waits. It guards None and more.",
        "It wants {thing}.",
        "It wants the  back.",
        "It wants .",
        "Here is a ogre.",
        "A ogre sleeps.",
        "Here is an goblin.",
        "There are 1 goblins.",
        "See [[9]].",
    ],
)
def test_a_slip_in_the_text_is_a_fault(text):
    assert faults(sketch("1 2", "1-2", rooms={"1": {"notes": text}})).startswith("Area 1: its text")


@pytest.mark.parametrize(
    "text",
    [
        "None of them looks up. None dare.",
        "It takes an hour, a unicorn, a one-eyed cat and a once fine coat.",
        "There are 11 goblins, 1 glass and 1 compass. Floor 1 holds more.",
        "It trails off ... See [[2]].",
    ],
)
def test_good_english_is_no_slip(text):
    assert not faults(sketch("1 2", "1-2", rooms={"1": {"notes": text}}))


def test_two_rooms_may_not_read_alike():
    rooms = {room: {"read_aloud": "Dust."} for room in "12"}
    assert "Area 2: its read-aloud text is that of area 1" in faults(
        sketch("1 2", "1-2", rooms=rooms)
    )


@pytest.mark.parametrize("ways", ["1-3", "1-2 1-3:secret", "1-2:one-way 1-3"])
def test_what_an_imported_map_is_to_blame_for_is_a_warning(ways):
    assert faults(sketch("2 1 3", ways))
    verdict = prove(sketch("2 1 3", ways, layout="imported"))
    assert verdict.warnings
    assert not verdict.faults


def test_bad_stocking_of_an_imported_map_is_still_a_fault():
    assert faults(sketch("1 2", "1-2:sealed:iron", layout="imported", rooms={"2": cache("iron")}))


PAIRS = [("1", "2"), ("2", "3"), ("4", "5"), ("5", "6"), ("1", "4"), ("2", "5"), ("3", "6")]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["door", "door", "one-way", "back", "sealed", ""]), min_size=7, max_size=7
    ),
    st.sampled_from("123456"),
)
def test_the_proof_agrees_with_a_search_of_every_state(kinds, home):
    ways, states = [], networkx.DiGraph()
    for (a, b), kind in zip(PAIRS, kinds, strict=True):
        if kind == "back":
            a, b, kind = b, a, "one-way"
        if not kind:
            continue
        ways.append(f"{a}-{b}:{kind}" + ":iron" * (kind == "sealed"))
        for near, far in [(a, b)] if kind == "one-way" else [(a, b), (b, a)]:
            for keyed in (True,) if kind == "sealed" else (True, False):
                states.add_edge((near, keyed), (far, keyed))
    # The party may walk past the key, and come back for it if it can.
    states.add_edge((home, False), (home, True))
    start = ("1", False)
    states.add_node(start)

    def rooms_from(state):
        return {room for room, _ in networkx.descendants(states, state) | {state}}

    sound = len(rooms_from(start)) == 6 and all(
        {"1", "6"} <= rooms_from(state) for state in networkx.descendants(states, start)
    )
    items = [] if "sealed" in kinds else [Item(id="iron", name="the key")]
    adventure = sketch("1 2 3 / 4 5 6", " ".join(ways), rooms={home: cache("iron")}, items=items)
    assert (not faults(adventure)) == sound
