"""Small games for the tests of saving."""

import json

from tests.conformance.players import adventure
from tests.scenes import row
from undercroft.api import campaigns
from undercroft.api.playing import begin

FIRST_RULES = ("realms", "diceless", "d6")
"""Those of release 1, whose files are kept in tests/releases."""
RULES = (*FIRST_RULES, "bx")


def small(rules):
    return adventure(rules, rooms=4)


def quiet(rules):
    """Two empty rooms, so that the same choices are always on offer."""
    return row({}, {}, rules=rules, party=small(rules).party)


def start_in(library, campaign, adventure, name=None, seed=1, heroes=None, **options):
    """A game of the campaign that has this name, as the front ends start one."""
    saga = campaigns.called(library, campaign, adventure)
    return library.start(begin(adventure, seed, heroes, saga), name, saga, **options)


def end(game, ending="withdrew"):
    """By the referee's word, in one change, unless it is over already."""
    with game.changing() as play:
        if not play.view.over:
            play.rule(json.dumps({"do": "end", "ending": ending}))
        while play.runner.questions:
            play.choose(play.prompt().choices[0].id)
