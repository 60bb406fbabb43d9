import pytest

from tests.rulesets.realms.staging import place, warrior
from undercroft.adventure.effects import Camp
from undercroft.crawl import consequences


@pytest.mark.parametrize(
    ("race", "tags", "sleeps"),
    [("elf", ["herbs", "magic"], False), ("human", ["herbs", "magic"], True), ("elf", [], True)],
)
def test_an_elf_is_proof_against_enchanted_sleep_but_not_against_nightfall(race, tags, sleeps):
    room = {"features": [{"id": "poppies", "name": "the poppies", "tags": tags}]}
    scene = place([warrior(), warrior(name="Ilse", race=race)], room, {})
    scene.run(consequences.apply, [Camp()])
    assert (scene.state.minutes >= 8 * 60) == sleeps
    assert ("no hold on Ilse" in scene.story) != sleeps
