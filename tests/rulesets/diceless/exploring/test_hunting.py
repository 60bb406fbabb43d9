"""The fights that a party does not choose: hunters, prowlers, and what follows blood."""

from dataclasses import replace

import pytest

from tests.rulesets.diceless.staging import (
    apprentice,
    brief,
    fight,
    finish,
    foes,
    hero,
    meeting,
    scene,
    wounds,
)
from undercroft.adventure.contents import Group
from undercroft.crawl import clock, events
from undercroft.crawl.protocol.stocking import Order
from undercroft.engine.streams import Stream
from undercroft.rulesets.diceless import RULESET
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.stocking import menace


def pair(**sheet):
    return [hero("Bjorn", **sheet), hero("Eld", **sheet)]


def hunters(kind="Zealots", **fields):
    return foes(kind, plan={"hunts": True}, id="pack", name="the pack", **fields)


def wanderers(**plan):
    plan |= {"role": "wanderer", "ordered": 3}
    return {"wanderers": [foes("Zealots", plan=plan, id="strays", name="the strays")]}


def attackers(game):
    return [event.name for event in game.events(events.FightBegan)]


def wait(game, minutes):
    for _ in range(minutes):
        if not game.state.fight:
            game.run(clock.spend, 1)
    return game


def test_a_fierce_foe_adds_to_every_round_and_shows_it():
    group = foes("Zealots", 3, [1], plan={"fury": 2})
    game = fight(pair(), group)
    assert game.view.battle.strength == "fierce"
    assert sum(wounds(finish(game))) == enemy.cost(group) == 3 * 3 + 1
    assert "Wounds by round: 4, 3, 3." in RULESET.reference.stat_lines(group)[0]


@pytest.mark.parametrize(("taken", "price"), [(7, 1), (8, 2)])
def test_someone_near_death_cannot_outrun_a_walking_foe(taken, price):
    game = fight([hero(wounds=taken), hero("Eld")], foes("Zealots", 6))
    assert ("two rounds" in game.options["flee"].note) == (price == 2)
    game.play("flee", "take:2")
    assert wounds(game) == [taken, price]


def test_hunters_attack_on_sight_where_others_would_not_have_noticed():
    assert attackers(meeting(pair(), hunters())) == ["the pack"]
    assert attackers(meeting(pair(), foes("Zealots"))) == []


def test_hunters_come_to_a_fight_and_follow_the_party_from_it():
    rooms = {}, {"groups": [foes("Zealots", 1)]}, {}, {"groups": [hunters()]}
    game = finish(scene(pair(), *rooms).play("go:east-1", "attack:foes")).play("go:west-1")
    assert attackers(wait(game, 30)) == ["the foes", "the pack"]
    assert game.state.area == "1"


@pytest.mark.parametrize(("kind", "fights"), [("Zealots", 1), ("Bats", 2)])
def test_hunters_give_up_only_when_they_are_outrun(kind, fights):
    game = meeting([hero()], hunters(kind)).play("flee")
    assert len(attackers(wait(game, 30))) == fights


@pytest.mark.parametrize(("taken", "attacked"), [(5, []), (7, ["the strays"])])
def test_wanderers_follow_blood_to_a_camp_and_onto_the_road(taken, attacked):
    def hurt():
        return scene(pair(wounds=taken), {}, {}, floor=wanderers(), answers={"watch": "1"})

    assert attackers(hurt().play("town")) == attacked
    assert attackers(hurt().play("rest")) == attacked


def test_prowlers_come_after_so_many_new_places():
    game = scene(pair(), {}, {}, {}, {}, floor=wanderers(prowls=3))
    assert not attackers(game.play("go:east-1", "go:west-1", "go:east-1"))
    assert attackers(game.play("go:east-1")) == ["the strays"]


def test_an_illusion_fools_a_group_once_and_a_fierce_one_never():
    game = meeting([apprentice()], foes("Zealots")).play("cast:illusion:1")
    assert not game.view.facing
    assert "cast:illusion:1" not in game.play("go:west-1", "go:east-1").options
    fierce = foes("Zealots", plan={"fury": 1})
    assert meeting([apprentice()], fierce).play("cast:illusion:1").state.fight


def test_each_grade_comes_after_the_party_harder_than_the_last():
    briefs = [replace(brief(4), difficulty=grade) for grade in ("easy", "fair", "hard", "deadly")]
    costs = [menace.wanderers_share(each) for each in briefs]
    assert costs == sorted(set(costs))
    assert (menace.hunters(briefs[0], 4), menace.prowling(briefs[0])) == (0, 0)
    assert menace.prowling(briefs[1]) > menace.prowling(briefs[2]) > menace.prowling(briefs[3])


@pytest.mark.parametrize("role", ["ordinary", "finale", "wanderer", "wayside"])
def test_no_pressure_makes_an_unannounced_foe_more_than_a_fresh_party_can_bear(role):
    pressed = replace(brief(4), difficulty="deadly", pressure=6)
    for seed in range(10):
        met = RULESET.stocking.muster(Stream(seed), pressed, Order("raiders", "equal", role=role))
        group = Group(id="g", name="them", folk="raiders", members=met.members, numbers=met.numbers)
        assert enemy.cost(group) <= 40
