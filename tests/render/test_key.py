from itertools import combinations
from types import SimpleNamespace
from typing import get_args

import pytest

from tests.adventure.sketches import cache, ogre, sketch
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import (
    Approach,
    Clue,
    Feature,
    Item,
    Needs,
    Person,
    Rule,
    Test,
    Trigger,
)
from undercroft.adventure.hints import with_hints
from undercroft.adventure.mentions import reworded
from undercroft.adventure.places import Area
from undercroft.adventure.site import Site
from undercroft.crawl.protocol.reference import Reference
from undercroft.render.key import Run, make_key, plain


class Echo(Reference):
    """Shows just what the key asked it for."""

    def listing(self):
        return {}

    def topics(self):
        return []

    def test(self, test, level):
        return f"{test.band} {test.skill}"

    def harm(self, harm, level):
        return f"{harm.severity} harm"

    def heal(self, heal, level):
        return f"{heal.severity} healing"

    def stat_lines(self, group):
        return [f"stats of {group.id}"]


RULES = SimpleNamespace(title="Echo", reference=Echo(), house=dict, house_rules=())


def entries(adventure):
    return {entry.id: entry for entry in make_key(Site(adventure), RULES).floors[0].entries}


def test_a_key_and_its_door_point_at_each_other():
    rooms = entries(sketch("1 2 3", "1-2 2-3:sealed:iron", rooms={"1": cache("iron")}))
    assert "the iron key (opens 3)" in rooms["1"].notes()
    assert Run("3", "area") in rooms["1"].bullets[0].text
    assert "the iron key (from 1)" in rooms["2"].notes()


def test_an_approach_has_its_needs_its_test_and_both_outcomes():
    climb = Approach(
        label="Climb across",
        needs=Needs(trait="rope"),
        test=Test(skill="climbing", band="difficult"),
        failure=[fx.Harm(severity="serious", cause="fall")],
        overcomes="always",
    )
    gap = Feature(id="gap", name="the gap", kind="obstacle", approaches=[climb])
    (detail,) = (
        entries(sketch("1 2", "1-2", rooms={"1": {"features": [gap]}}))["1"].bullets[0].details
    )
    assert plain(detail) == (
        "Climb across (needs rope): difficult climbing. Way clear. "
        "Fail: Serious harm from the fall. Way clear anyway."
    )


def test_creatures_come_first_with_their_stat_block():
    group = ogre(
        leader="Grub", attitude="neutral", guards=True, want="wants the box in [[2]]", toll=5
    )
    first = entries(
        sketch(
            "1 2",
            "1-2",
            rooms={"1": {**cache("x"), "groups": [group]}},
            items=[Item(id="x", name="a cup")],
        )
    )["1"].bullets[0]
    assert first.stats == ("stats of ogre",)
    assert plain(first.text).startswith("Grub, an ogre")
    assert "Wants the box in 2." in plain(first.text)
    assert Run("2", "area") in first.text
    assert "5 coins" in plain(first.details[-1])


def test_a_flag_is_told_as_the_deed_that_sets_it():
    pull = Approach(label="Pull the lever", success=[fx.SetFlag(flag="f-17")])
    wade = Approach(label="Wade", needs=Needs(flags=["f-17"]))
    rooms = {
        "1": {
            "features": [Feature(id="lever", name="the lever", approaches=[pull])],
            "triggers": [Trigger(id="t", on="flag", flag="f-17", effects=[fx.Noise()])],
        },
        "2": {
            "features": [Feature(id="sump", name="the sump", approaches=[wade])],
            "rules": [Rule(rule="no-magic", until="f-17")],
        },
    }
    key = entries(sketch("1 2", "1-2", rooms=rooms))
    assert "Pull the lever. Noisy. See 2." in key["1"].notes()
    assert "Wade (after “Pull the lever” in 1)" in key["2"].notes()
    assert "No magic works here. It ends after “Pull the lever” in 1." in key["2"].notes()
    assert "f-17" not in key["1"].notes() + key["2"].notes()


EFFECTS = [
    (fx.Send(group="id-ogre", area="1"), "The ogre in 2 goes to 1."),
    (fx.Remove(feature="bell"), "Nothing is left of the bell."),
    (fx.Delay(minutes=-60), "The clock is brought forward 1 hour."),
    (fx.Say(text="It tolls."), "It tolls."),
    (fx.Harm(cause="fire", who="party"), "Light harm from fire to everyone."),
    (fx.Heal(), "serious healing"),
    (
        fx.Afflict(condition="gifted", skill="climbing", minutes=90),
        "gifted in climbing tests for 1 hour and 30",
    ),
    (fx.Cure(conditions=["cursed"]), "cursed"),
    (fx.Gain(items=["id-cup"], coins=3, torches=1), "3 coins, 1 torch and a cup (worth 9 coins)"),
    (fx.Lose(items=["id-cup"], light=True), "the cup, and the torch goes out"),
    (fx.Spoil(gear="armour"), "armour"),
    (fx.Learn(clue="id-clue"), "(false; see 2): The ogre is shy."),
    (fx.Reveal(links=["1-2"]), "the secret door to the east"),
    (fx.MapOut(areas=["2"], notes={"2": "Gold"}), "“Gold” on 2"),
    (fx.Open(link="1-2"), "Opens the secret door"),
    (fx.Close(link="1-2", forceable=False), "for good"),
    (fx.MoveTo(area="2"), "ends up in 2"),
    (fx.PassTime(minutes=20), "20 minutes"),
    (fx.Camp(), "night"),
    (fx.Noise(), "Noisy"),
    (fx.Sway(group="id-ogre", attitude="friendly"), "The ogre in 2 is now friendly"),
    (fx.Fight(group="id-ogre", surprised="party"), "the ogre in 2, with the party surprised"),
    (fx.Dismiss(group="id-ogre"), "The ogre in 2 is gone"),
    (fx.Overcome(target="id-ogre"), "deals with the ogre in 2"),
    (fx.Edge(target="id-ogre"), "Edge against the ogre in 2"),
    (fx.Join(person="id-wat"), "Wat joins"),
    (fx.Leave(person="id-wat"), "Wat leaves"),
    (fx.Touch(what="flaw"), "weakness"),
    (fx.ReachGoal(), "goal is won"),
]


def told(effects, **feature):
    ring = Approach(label="Ring", success=effects)
    bell = Feature(id="bell", name="the bell", approaches=[ring], **feature)
    far = [Feature(id=name, name=f"the {name}") for name in ("boat", "ford")]
    rooms = {"1": {"features": [bell]}, "2": {"features": far}}
    return entries(sketch("1 2", "1-2", rooms=rooms))["1"].bullets[0]


def test_words_to_read_out_come_before_the_bookkeeping():
    (detail,) = told([fx.Gain(coins=2), fx.Say(text="It tolls."), fx.Gain(coins=3)]).details
    assert plain(detail) == "Ring. It tolls. Gain 5 coins."


def test_effects_of_one_sort_share_a_sentence():
    gifts = [fx.Afflict(condition="gifted", skill=skill) for skill in ("hide", "bluff")]
    (detail,) = told([fx.Edge(target="boat"), *gifts, fx.Edge(target="ford")]).details
    assert plain(detail) == (
        "Ring. Edge against the boat and the ford in 2."
        " One character is gifted in hide and bluff tests."
    )


def test_a_find_is_listed_once_with_its_figures_beside_it():
    names = {"comb": "a comb", "a": "a pearl", "b": "a pearl"}
    items = [Item(id=item, name=name, value=9) for item, name in names.items()]
    found = [fx.Say(text="In it you find a comb and a purse."), fx.Gain(items=list(names), coins=4)]
    box = Feature(id="box", name="the box", on_search=found)
    rooms = entries(sketch("1 2", "1-2", rooms={"1": {"features": [box]}}, items=items))
    assert plain(rooms["1"].bullets[0].text) == (
        "The box. If searched: In it you find a comb (worth 9 coins) and a purse."
        " Gain 4 coins and a pearl (worth 9 coins) × 2."
    )


def test_a_key_that_is_one_of_two_does_not_claim_to_open_the_door():
    rooms = entries(sketch("1 2 3", "1-2 2-3:sealed:iron:gold", rooms={"1": cache("iron")}))
    assert "the iron key (one of the keys to 3)" in rooms["1"].notes()


def test_a_reward_with_one_way_to_it_is_told_there():
    bullet = told([], reward=[fx.Gain(coins=9)])
    assert (plain(bullet.text), plain(bullet.details[0])) == ("The bell.", "Ring. Gain 9 coins.")


def test_several_creatures_want_and_fight_in_the_plural():
    one = ogre(want="wants a bed", reason="fights for fun")
    many = one.model_copy(update={"members": (one.members[0].model_copy(update={"count": 3}),)})
    for group, words in (
        (one, "Wants a bed. Fights for"),
        (many, "They want a bed. They fight for"),
    ):
        assert words in entries(sketch("1 2", "1-2", rooms={"1": {"groups": [group]}}))["1"].notes()


def test_a_band_s_wish_is_told_as_its_leader_s():
    one = ogre(leader="Grub", want="wants his brother")
    band = one.model_copy(update={"members": (one.members[0].model_copy(update={"count": 3}),)})
    notes = entries(sketch("1 2", "1-2", rooms={"1": {"groups": [band]}}))["1"].notes()
    assert "Grub wants his brother." in notes


def test_a_creature_that_only_lends_its_figures_says_so():
    for aloud, words in (("A statue stirs.", "(run as an ogre)"), ("An ogre stirs.", "(an ogre)")):
        rooms = {"1": {"groups": [ogre(name="the doorman")], "read_aloud": aloud}}
        assert words in entries(sketch("1 2", "1-2", rooms=rooms))["1"].notes()


def test_a_lesser_mystery_is_one_event_however_it_can_be_solved():
    rooms = {
        n: {"features": [Feature(id=f"f{n}", name="the note", on_look=[fx.Learn(clue=f"c{n}")])]}
        for n in "123"
    }
    triggers = [
        Trigger(id=a + b, on="enter", needs=Needs(clues=[a, b]), effects=[fx.Learn(clue="truth")])
        for a, b in combinations(("c1", "c2", "c3"), 2)
    ]
    clues = [Clue(id=name, text="Coiners.", kind="lore") for name in ("c1", "c2", "c3", "truth")]
    adventure = sketch("1 2 3", "1-2 2-3", rooms=rooms, clues=clues, triggers=triggers)
    (events,) = (s for s in make_key(Site(adventure), RULES).sections if s.title == "Events")
    assert [plain(bullet.text) for bullet in events.bullets] == [
        "With any two of the clues in 1–3. Coiners."
    ]


def test_a_trap_s_sign_is_in_the_text_to_read_aloud_and_a_hidden_thing_is_not():
    wire = Feature(id="wire", name="the dew", kind="trap", seen="Dew hangs in a row.")
    box = Feature(id="box", name="the box", hidden=True, seen="A box lies there.")
    rooms = {"1": {"features": [wire, box], "read_aloud": "A bare room."}}
    entry = entries(sketch("1 2", "1-2", rooms=rooms))["1"]
    assert entry.read_aloud == "A bare room. Dew hangs in a row."
    assert "Dew hangs" not in entry.notes()
    assert "A box lies there." in entry.notes()


def test_someone_who_joins_the_party_is_not_also_said_to_be_gone():
    hire = Approach(label="Hire", success=[fx.Join(person="grub"), fx.Dismiss(group="ogre")])
    shoo = Approach(label="Shoo", success=[fx.Dismiss(group="ogre")])
    grub = ogre(leader="Grub", attitude="friendly", approaches=[hire, shoo])
    people = [Person(id="grub", name="Grub")]
    room = entries(sketch("1 2", "1-2", rooms={"1": {"groups": [grub]}}, people=people))["1"]
    assert [plain(line) for line in room.bullets[0].details] == [
        "Hire. Grub joins the party.",
        "Shoo. Grub is gone.",
    ]


def test_the_deed_that_ends_a_rule_says_so():
    pull = Approach(label="Pull", success=[fx.SetFlag(flag="f")])
    nail = Feature(id="nail", name="the nail", approaches=[pull])
    rooms = {"1": {"features": [nail], "rules": [Rule(rule="no-magic", until="f")]}}
    notes = entries(sketch("1 2", "1-2", rooms=rooms))["1"].notes()
    assert "Pull. That is the end of “No magic works”." in notes


def test_no_kind_of_effect_is_left_untested():
    assert {type(effect) for effect, _ in EFFECTS} | {fx.SetFlag} == set(
        get_args(get_args(fx.Effect)[0])
    )


@pytest.mark.parametrize(("effect", "words"), EFFECTS, ids=[effect.do for effect, _ in EFFECTS])
def test_an_effect_is_told_in_words_and_never_by_id(effect, words):
    bell = Feature(
        id="bell", name="the bell", approaches=[Approach(label="Ring", success=[effect])]
    )
    adventure = sketch(
        "1 2",
        "1-2:secret",
        rooms={"1": {"features": [bell]}, "2": {"groups": [ogre(id="id-ogre")]}},
        items=[Item(id="id-cup", name="a cup", value=9)],
        clues=[Clue(id="id-clue", text="The ogre is shy.", about="id-ogre", true=False)],
        people=[Person(id="id-wat", name="Wat")],
    )
    notes = entries(adventure)["1"].notes()
    assert words in notes
    assert "id-" not in notes


def test_an_exit_leads_through_a_bare_passage_to_the_rooms_beyond():
    adventure = sketch("1 2 4 / . 3", "1-2 2-3:secret 2-4", rooms={"2": {"kind": "passage"}})
    key = entries(adventure)
    assert "2" not in key
    assert plain(key["1"].exits[0].text) == "East, door, and a passage to 3 (secret door) and 4."


def test_rooms_come_in_the_order_of_their_numbers():
    areas = [Area(id=name, cells=[(2 * n, 0)]) for n, name in enumerate(["10", "2", "1"])]
    assert list(entries(sketch("1", "", areas=areas))) == ["1", "2", "10"]


def test_brackets_that_name_no_area_stay_as_typed():
    notes = entries(sketch("1 2", "1-2", rooms={"1": {"notes": "See [[2]] and [[x]]."}}))[
        "1"
    ].notes()
    assert "See 2 and [[x]]." in notes


def test_a_clue_is_printed_once_in_a_room():
    ways = [Approach(label=label, success=[fx.Learn(clue="c")]) for label in ("Ask", "Bribe")]
    rooms = {"1": {"features": [Feature(id="f", name="the desk", approaches=ways)]}}
    adventure = sketch("1 2", "1-2", rooms=rooms, clues=[Clue(id="c", text="He lied.")])
    details = entries(adventure)["1"].bullets[0].details
    assert list(map(plain, details)) == ["Ask. Learn: He lied.", "Bribe. Learn as above."]


def test_a_hoards_coins_stand_beside_its_words_and_a_fee_is_called_one():
    hoard = [fx.Say(text="In it you find rent and tithes."), fx.Gain(coins=204, share=1)]
    assert plain(told(hoard).details[0]) == "Ring. In it you find rent and tithes (204 coins)."
    fee = fx.Gain(coins=50, fee=True)
    assert plain(told([fee]).details[0]) == "Ring. They earn their fee of 50 coins."


def test_conditions_and_items_are_named_in_rooms_and_defined_once_at_the_back(monkeypatch):
    monkeypatch.setattr(Echo, "upshot", lambda self, effect: "-2 to dance")
    found = [fx.Afflict(condition="hindered"), fx.Gain(items=["lamp"])]
    rooms = {n: {"features": [Feature(id=f"f{n}", name="the box", on_look=found)]} for n in "12"}
    items = [Item(id="lamp", name="a lamp", text="It burns blue.")]
    site = Site(sketch("1 2", "1-2", rooms=rooms, items=items))
    key = make_key(site, RULES)
    for entry in key.floors[0].entries:
        assert "One character is hindered. Gain a lamp." in entry.notes()
    assert [plain(bullet.text) for section in key.appendices for bullet in section.bullets] == [
        "A lamp (in 1 and 2). It burns blue.",
        "Hindered: -2 to dance.",
    ]
    card = make_key(site, RULES, loose_leaf=True).floors[0].entries[0].notes()
    assert "(-2 to dance)" in card and "burns blue" in card


def test_a_rooms_smell_is_printed_at_one_door_to_it():
    rooms = {name: {"sense": f"smell {name}"} for name in "1234"}
    adventure = reworded(with_hints(sketch("1 2 / 3 4", "1-2 1-3 2-4 3-4", rooms=rooms)))
    notes = " ".join(entry.notes() for entry in entries(adventure).values())
    assert [notes.count(f"Smell {name}") for name in "1234"] == [0, 1, 1, 1]
