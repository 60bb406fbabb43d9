import pytest

import undercroft
from tests.scenes import Scene, row
from undercroft.adventure.proof import prove
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.engine.streams import Stream


@pytest.mark.parametrize("name", ["realms", "diceless", "d6", "bx"])
def test_locked_doors_are_generated_and_some_party_can_pick_them(name):
    adventures = [undercroft.generate(rules=name, seed=seed) for seed in range(6)]
    locked = [link for made in adventures for link in made.links if link.kind == "locked"]
    assert len(locked) >= 3
    assert not any(prove(made).faults for made in adventures)

    rules, door = find_ruleset(name), locked[0].model_dump(include={"kind", "band", "name", "keys"})
    parties = (rules.characters.ready_made(Stream(n), 6, 1, rules.house({})) for n in range(10))
    scenes = (Scene(rules, row({}, {}, links=[door]), party, then=3) for party in parties)
    assert any("pick:east-1" in scene.play("go:east-1").options for scene in scenes)
