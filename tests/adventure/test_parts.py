"""The quick ways through an adventure give what the plain ones do."""

import pytest
from pydantic import BaseModel

import undercroft
from undercroft.adventure.parts import within
from undercroft.adventure.proof.clock import _Lapse, brought_by
from undercroft.adventure.proof.steps import Steps
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Worded


@pytest.fixture(scope="module")
def adventure():
    return undercroft.generate(seed=1, story="hatch")


def test_a_search_for_worded_parts_misses_none(adventure):
    assert within(adventure, Worded) == [p for p in within(adventure) if isinstance(p, Worded)]


def test_a_changed_copy_is_as_pydantic_makes_it(adventure):
    link, update = adventure.links[0], {"notes": "It creaks."}
    before = link.model_dump_json()
    ours, theirs = link.model_copy(update=update), BaseModel.model_copy(link, update=update)
    assert ours.__getstate__() == theirs.__getstate__()
    assert link.model_dump_json() == before != ours.model_dump_json()


def test_steps_that_are_kept_from_the_outset_are_those_that_would_be_made_afresh(adventure):
    site = Site(adventure)
    lapse, flags = _Lapse(Steps(site)), []
    assert adventure.story.steps
    for step in adventure.story.steps:
        for effect in brought_by(site, step):
            lapse.add(effect)
            flags += [effect.flag] if effect.do == "flag" else []
        aged = lapse.steps()
        assert aged.steps == Steps(aged.site, flags).steps
