"""When monsters have had enough. The book leaves it to the Game Master, so it is a saving throw."""

from undercroft.crawl.toolkit import quarter
from undercroft.rulesets.realms.events import Fought
from undercroft.rulesets.realms.fight import aftermath, theft
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.trials import checks

_FEW = 2


def breaks(delve: Delve, fight: RealmsFight) -> bool:
    """At the end of a round, and once in a battle. True if that is the end of it."""
    if fight.shaken or fight.trolls or fight.walled:
        return False
    standing = fight.foes()
    if not standing or not _losing(fight, standing):
        return False
    fight.shaken = True
    fearless = any(foe.block.mind == "mindless" or foe.block.body != "living" for foe in standing)
    if fearless or quarter.will_stand(delve, fight):
        return False
    if checks.saves(delve, standing[0]):
        delve.table.tell(Fought("steady"))
        return False
    fight.order = []
    if len(standing) > _FEW or standing[0].block.mind != "speaks":
        delve.table.tell(Fought("breaks"))
        for foe in standing:
            foe.status = "fled"
        aftermath.close(delve, fight, "routed")
        return True
    delve.table.tell(Fought("yields"))
    theft.recover_stash(delve, fight.group)
    for foe in standing:
        theft.recover(delve, foe)
        foe.coins, foe.goods, foe.wonders = 0, [], []
    spared = quarter.given(delve, fight, standing[0].name)
    aftermath.close(delve, fight, "spared" if spared else "won")
    return True


def _losing(fight: RealmsFight, standing: list[Creature]) -> bool:
    """Half their hit dice are down, or the only one has a quarter of its hit points."""
    dice = [creature.block.hit_dice for creature in fight.creatures if not creature.ally]
    if len(dice) == 1:
        return 4 * standing[0].hp <= standing[0].hit_points
    return 2 * sum(foe.block.hit_dice for foe in standing) <= sum(dice)
