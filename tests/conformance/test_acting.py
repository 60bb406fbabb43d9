"""A dungeon that acts can be played, saved and resumed under every rule set."""

import pytest

from tests.conformance.players import adventure, at_random
from tests.scenes import Scene
from tests.stories import astir
from undercroft.api.playing import begin
from undercroft.crawl.moves import fighting, reactions
from undercroft.crawl.playthrough import Playthrough
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.engine.streams import Stream

pytestmark = pytest.mark.parametrize("name", ruleset_names())


def test_a_game_that_is_resumed_at_every_move_is_the_same_game(name):
    kept = begin(astir(adventure(name), steps=(5, 20)), 1)
    resumed, player = begin(kept.site.adventure, 1), at_random(Stream("acting"))
    for _ in range(60):
        if kept.view.over:
            break
        choice = player(kept)
        for play in (kept, resumed):
            play.choose(choice)
        assert [e.text for e in kept.collect()] == [e.text for e in resumed.collect()]
        saved = resumed.snapshot()
        resumed = Playthrough.restore(kept.site, kept.rules, saved, kept.revision, distrust=True)
    assert kept.delve.world.steps and kept.delve.world == resumed.delve.world


@pytest.mark.parametrize(
    ("outcome", "slain"), [("won", True), ("spared", False), ("routed", False)]
)
def test_a_leader_is_slain_only_in_a_fight_to_the_death(name, outcome, slain):
    made = adventure(name)
    group = next(group for area in made.areas for group in area.groups)
    game = Scene(find_ruleset(name), made, None, then=3).run(reactions.provoke, group, "foes")
    game.run(fighting.end, outcome)
    assert (group.id in game.state.world.slain) == slain
