"""The proof states the crawl's rules again, without the dice. This holds the two together.

Each case is three rooms in a row, with one rule between the party and the last. Every line of play
is tried on the real crawl, with the best dice and the worst, and the proof must come to the same.
"""

from itertools import product
from typing import get_args

import pytest
from pluck import RULESET, Plucky

from tests.crawl.pluck_scenes import KEY, do, lurkers, thing
from tests.scenes import ScriptedDice, row
from undercroft.adventure.contents import Approach, Feature, Needs, Trigger
from undercroft.adventure.places import LinkKind
from undercroft.adventure.proof.search import LUCKY, SURE, Search
from undercroft.adventure.proof.steps import Steps
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Attitude
from undercroft.crawl.game import CRAWL, new_delve
from undercroft.crawl.view import View
from undercroft.engine.runner import Progress, Runner

OPEN, GAIN, FLAG = do("open", link="l2"), do("gain", items=["key"]), do("flag", flag="f")
TEST = {"skill": "climbing"}
TABLES = {
    "items": [KEY],
    "clues": [{"id": "clue", "text": "Push."}],
    "people": [{"id": "guide", "name": "Gil"}],
}
IDLE = ("withdraw", "look-around", "listen", "improvise", "town", "travel")
"""These get a party nowhere, or rest on a referee's ruling."""


def choices(model, field):
    return get_args(model.model_fields[field].annotation)


def lever(*effects, **approach):
    return thing("lever", approaches=[{"label": "Pull", "success": effects} | approach])


def box(*effects):
    return {"features": [thing("box", on_search=effects)]}


def case(second, first=None, link=None):
    return row(first or {}, second, {}, links=[{}, link or {}], **TABLES)


def sealed(second, first=None):
    return case(second, first, {"kind": "sealed"})


def doors():
    for kind in get_args(LinkKind):
        yield kind, case({}, link={"kind": kind})
        backwards = {"kind": kind, "a": "3", "b": "2", "direction": "west"}
        yield f"{kind} backwards", case({}, link=backwards | {"ends": ((8, 1), (6, 1))})
    for kind in ("sealed", "locked"):
        yield f"{kind} with its key", case({}, box(GAIN), {"kind": kind, "keys": ["key"]})
        yield f"{kind} with no key", case({}, link={"kind": kind, "keys": ["key"]})
    yield "secret revealed", case(box(do("reveal", links=["l2"])), link={"kind": "secret"})
    yield "carried past", sealed(box(do("move", area="3")))


def features():
    for kind, hidden in product(choices(Feature, "kind"), (False, True)):
        fields = {"kind": kind, "hidden": hidden}
        if kind == "trap":
            fields["approaches"] = [{"label": "Step over"}]  # `check` refuses a trap with none.
        name = f"{'hidden ' * hidden}{kind}"
        yield f"{name} in the way", case({"features": [thing("it", **fields)]})
        yield f"{name} searched", sealed({"features": [thing("it", on_search=[OPEN], **fields)]})
    yield "looked at", sealed({"features": [thing("it", on_look=[OPEN])]})
    yield "rewarded", sealed({"features": [lever() | {"reward": [OPEN]}]})
    hidden = thing("it", hidden=True, on_look=[OPEN])
    yield "revealed", sealed({"features": [hidden, lever(do("reveal", features=["it"]))]})
    bar = thing("bar", kind="obstacle")
    yield "removed", case({"features": [bar]}, box(do("remove", feature="bar")))
    prize = thing("it", hidden=True, kind="goal", reward=[OPEN])
    yield "removed, with no reward", sealed({"features": [prize]}, box(do("remove", feature="it")))
    yield "overcome from afar", case({"features": [bar]}, box(do("overcome", target="bar")))


def approaches():
    for ends, test, again in product(choices(Approach, "overcomes"), (None, TEST), (False, True)):
        bar = lever(overcomes=ends, test=test, repeatable=again) | {"kind": "obstacle"}
        yield f"ends {ends}{', tested' * bool(test)}{', again' * again}", case({"features": [bar]})
    yield "on success", sealed({"features": [lever(OPEN, test=TEST)]})
    yield "either way", sealed({"features": [lever(OPEN, test=TEST, failure=[OPEN])]})


NEEDS = {
    "items": (["key"], GAIN),
    "clues": (["clue"], do("learn", clue="clue")),
    "flags": (["f"], FLAG),
    "unless": (["f"], FLAG),
    "overcome": (["box"], do("overcome", target="box")),
    "people": (["guide"], do("join", person="guide")),
    "slain": (["g"], do("fight", group="g")),
    "living": (["g"], FLAG),
    "unbeaten": (["g"], FLAG),
    "trait": ("pole", do("gain", items=["pole"])),
    "coins": (1000, do("gain", coins=1000)),
    "examined": (True, FLAG),
}


def needs():
    pole = {"items": [KEY, {"id": "pole", "name": "a pole", "trait": "pole"}]}
    for field, met in product(Needs.model_fields, (True, False)):
        wanted, supply = NEEDS[field]
        rooms = box(*[supply] * met), {"features": [lever(OPEN, needs={field: wanted})]}, {}
        rooms[2]["groups"] = [lurkers(hidden=True)]
        adventure = row(*rooms, links=[{}, {"kind": "sealed"}], **TABLES | pole)
        yield f"needs {field}, {'supplied' if met else 'not supplied'}", adventure


def groups():
    dire = {"threat": "overwhelming"}
    for attitude, guards, threat in product(get_args(Attitude), (False, True), ({}, dire)):
        name = f"{'dire ' * bool(threat)}{attitude}{' guards' * guards}"
        yield name, case({"groups": [lurkers(attitude=attitude, guards=guards, **threat)]})
    yield "hidden foes", case({"groups": [lurkers(hidden=True, **dire)]})
    yield "foes keep the lever", sealed({"groups": [lurkers(**dire)], "features": [lever(OPEN)]})
    for field in ("on_greet", "reward", "loot"):
        yield f"foes' {field}", sealed({"groups": [lurkers(**{field: [OPEN]})]})
    for attacks in (False, True):
        foes = lurkers(approaches=[{"label": "Bow"}], attacks=attacks, alert=True, **dire)
        yield f"bowed to{', but they attack' * attacks}", case({"groups": [foes]})
    taunt = [{"label": "Taunt", "success": [do("fight", group="g")]}]
    yield "provoked", case({"groups": [lurkers(approaches=taunt, **dire)]})
    for guards in (False, True):
        foes = {"groups": [lurkers(guards=guards, **dire)]}
        for mood in get_args(Attitude):
            sway = do("sway", group="g", attitude=mood)
            yield f"{'guards' if guards else 'foes'} made {mood}", case(foes, box(sway))
    yield "dismissed", case(foes, box(do("dismiss", group="g")))
    friend = {"groups": [lurkers(hidden=True, attitude="friendly", on_greet=[OPEN])]}
    for area in "23":
        yield f"a friend sent to {area}", sealed(friend, box(do("send", group="g", area=area)))
    ambush = [{"id": "t", "on": "enter", "effects": [do("fight", group="g")]}]
    yield "ambushed", case({"groups": [lurkers(hidden=True, **dire)], "triggers": ambush})


def triggers():
    def trigger(on, *effects, **fields):
        return {"triggers": [{"id": "t", "on": on, "flag": "f", "effects": effects} | fields]}

    for on in choices(Trigger, "on"):
        yield f"on {on}", sealed(trigger(on, OPEN) | box(FLAG, do("noise")))
    yield "on a flag set elsewhere", sealed(trigger("flag", OPEN), box(FLAG))
    for again in (False, True):
        thrown = trigger("enter", do("move", area="1"), repeatable=again)
        yield f"thrown out {'always' if again else 'once'}", case(thrown)


CASES = dict(
    each for kind in (doors, features, approaches, needs, groups, triggers) for each in kind()
)
LURKING = "hidden obstacle in the way"
UNSURE = {
    # The proof knows nothing of the party's purse or gear, or of what it will choose to set off.
    "needs coins, supplied": "surely",
    "needs coins, not supplied": "never",
    "needs trait, not supplied": "never",
    "needs unless, supplied": "surely",
    # The beaten may run or be spared.
    "needs slain, supplied": "surely",
    # Nor of where it will be when something happens.
    "on noise": "surely",
    "on time": "surely",
    "on rest": "surely",
    "on a flag set elsewhere": "never",
}
"""What play shows, where the proof can say only "with luck"."""


def proved(adventure):
    steps = Steps(Site(adventure))
    search = Search(steps.steps, steps.start)
    for verdict, chance in (("surely", SURE), ("with luck", LUCKY)):
        if ("at", "3") in search.reach([steps.start], chance):
            return verdict
    return "never"


def played(adventure):
    if reaches(adventure, lucky=False):
        return "surely"
    return "with luck" if reaches(adventure, lucky=True) else "never"


def reaches(adventure, *, lucky):
    """An unlucky party fails at everything the first time, and beats only what can be beaten."""
    heroes = [Plucky(id="", name="Ash", pluck=1000)]
    start = runner_at(new_delve(Site(adventure), RULESET, heroes), 1).world
    queue, seen = [(start, frozenset())], set()
    for delve, tried in queue:
        if delve.state.area == "3":
            return True
        for move in CRAWL.moves(delve):
            # Nothing is hidden in the first room, and each search there doubles the lines of play.
            if move.verb in IDLE or (delve.state.area, move.id) == ("1", "search"):
                continue
            runner = runner_at(delve, 6 if lucky or move.id in tried else 1)
            runner.play(move.id, "")
            after = fought(runner, lucky)
            failed = tried | {move.id} if move.verb == "do" and not lucky else tried
            if after and (key := (situation(after), failed)) not in seen:
                seen.add(key)
                queue.append((after, failed))
    return False


def runner_at(delve, face):
    return Runner(CRAWL, delve, Progress("proof"), dice=ScriptedDice(then=face))


def fought(runner, lucky):
    """The game once any fight has been won, or None if it could not be."""
    while fight := runner.world.state.fight:
        if runner.world.site.groups[fight.group].threat == "overwhelming" and not lucky:
            return None
        blow = RULESET.tactics.fight(View(runner.world), runner.moves(), "reckless")
        runner = runner_at(runner.world, 6)
        runner.play(blow.id, "")
    return runner.world


def situation(delve):
    """All but the time, the party's health and how often it has been anywhere."""
    state, world = delve.state, delve.world
    sets = (world.attempted, world.examined, world.found, world.overcome, world.gone, world.aware)
    tables = (world.doors.items(), world.attitudes.items(), world.entered, world.fallen)
    return state.area, state.came_by, tuple(state.slipped), *map(frozenset, (*sets, *tables))


@pytest.mark.parametrize("name", [name for name in CASES if name not in (*UNSURE, LURKING)])
def test_the_proof_says_what_play_shows(name):
    assert proved(CASES[name]) == played(CASES[name])


@pytest.mark.parametrize("name", UNSURE)
def test_the_proof_promises_nothing_that_rests_on_the_party(name):
    assert (proved(CASES[name]), played(CASES[name])) == ("with luck", UNSURE[name])


def test_the_proof_counts_a_hidden_obstacle_before_it_is_revealed():
    assert (proved(CASES[LURKING]), played(CASES[LURKING])) == ("never", "surely")
