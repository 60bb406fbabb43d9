"""What a playtest leaves out, for speed, changes no game."""

import gc

import pytest

from tests.conformance.players import adventure
from undercroft.adventure.contents import Item
from undercroft.adventure.site import Site
from undercroft.crawl.game import CRAWL
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.crawl.view import View
from undercroft.engine.caching import cached_by_identity
from undercroft.playtesting import runs
from undercroft.rulesets.d6.tactics import upkeep as d6_upkeep
from undercroft.rulesets.diceless.tactics import upkeep as diceless_upkeep
from undercroft.rulesets.realms.tactics import upkeep as realms_upkeep


@pytest.mark.parametrize("style", ["careful", "reckless", "greedy", "talker"])
@pytest.mark.parametrize("level", [1, 7])
@pytest.mark.parametrize("name", ruleset_names())
def test_a_bot_that_reads_every_option_at_every_move_plays_the_same(
    name, level, style, monkeypatch
):
    site = Site(adventure(name, 3, level=level, difficulty="hard"))
    series = runs.Series(site, find_ruleset(name), style, "short cuts")

    def played():
        return [(run, runner.told) for run, runner in map(series.run, range(4))]

    quickly = played()
    monkeypatch.setattr(runs, "LazyOffers", CRAWL.moves)
    monkeypatch.setattr(View, "situation", property(lambda view: object()))
    monkeypatch.setattr(d6_upkeep, "_is_idle", lambda *_: False)
    monkeypatch.setattr(diceless_upkeep, "_is_idle", lambda *_: False)
    monkeypatch.setattr(realms_upkeep, "_is_urgent", lambda *_: True)
    monkeypatch.setattr(realms_upkeep, "_may_heal", lambda *_: True)
    monkeypatch.setattr(View, "learnt", property(lambda view: object()))
    assert played() == quickly


@pytest.mark.parametrize("name", ruleset_names())
def test_a_run_that_is_worded_for_a_replay_is_the_same_run(name):
    series = runs.Series(Site(adventure(name, 3)), find_ruleset(name), "careful", "short cuts")
    for number in range(3):
        (quick, bare), (worded, full) = series.run(number), series.run(number, disposable=False)
        assert (quick, bare.world.state) == (worded, full.world.state)
        assert len(bare.told) < len(full.told)


def test_a_thing_is_worked_out_once_for_each_object_and_not_for_its_successor():
    asked = []

    @cached_by_identity
    def shouted(item):
        asked.append(item.name)
        return item.name.upper()

    for name in ("key", "lamp", "rope"):
        item = Item(id="1", name=name)
        assert shouted(item) == shouted(item) == name.upper()
        del item
        gc.collect(0)
    assert asked == ["key", "lamp", "rope"]
