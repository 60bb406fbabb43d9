import pytest

from tests.rulesets.diceless.staging import fight, foes, hero
from undercroft.adventure.contents import Item


@pytest.mark.parametrize(
    ("fed", "coins", "pack", "burning"),
    [("goods:1", 40, 0, False), ("silver", 0, 1, False), ("endure", 40, 1, True)],
)
def test_a_blob_can_be_fed_treasure(fed, coins, pack, burning):
    game = fight([hero()], foes("Blobs", count=1))
    game.state.coins = 40
    game.state.world.pack.append(Item(id="cup", name="a gold cup", kind="goods", value=50))
    state = game.refresh().play("attack", fed).state
    assert (state.coins, len(state.world.pack), bool(state.fight.burning)) == (coins, pack, burning)


@pytest.mark.parametrize(("kind", "stopped"), [("Demons", False), ("Bats", True)])
def test_no_slammed_door_holds_a_demon(kind, stopped):
    game = fight([hero()], foes(kind, count=1), links=[{"kind": "door"}]).play("flee")
    assert ("You slam the door" in game.story) == stopped
    assert ("You cannot outrun" in game.story) != stopped
