"""Leaving a fight, and the chase that follows."""

from undercroft.crawl.toolkit import Used, clock
from undercroft.rulesets.diceless.adventurer import TURN
from undercroft.rulesets.diceless.events import Fought
from undercroft.rulesets.diceless.fight import cover, rounds, specials
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight, standing
from undercroft.rulesets.diceless.perils import wounds

PACE, QUICK_TIME = 120, 240
"""Feet in a turn."""
TURNS_OF_BREATH = 5
MONSTERS_SEE = 240
_NO_DOOR_STOPS = ("mighty", "bodiless", "mist")


def burdened(delve: Delve) -> bool:
    """Whether the party is down to half its pace."""
    carried = 0
    for hero in delve.present():
        if hero.condition("hindered"):
            return True
        carried += hero.status == "down"
    if carried and carried > sum(hero.has("Mighty") for hero in delve.able()):
        return True
    return delve.ruled("slow")


def outruns(pace: int, movement: int) -> bool:
    """Whether runners are out of sight before they must stop for breath."""
    return (pace - movement) * TURNS_OF_BREATH >= MONSTERS_SEE


def flee(delve: Delve, fight: DicelessFight) -> None:
    """It costs this round's wounds, and another round's if the foe catches up."""
    tell, foe = delve.table.tell, fight.kinds[0].called
    if cover.pinned(fight):
        tell(Fought("crawl-away"))
        rounds.abandon(delve, fight)
        return
    tell(Fought("turn-tail"))
    count = specials.opening_shots(delve, fight) + rounds.round_wounds(delve, fight)
    link = (
        delve.site.links.get(delve.state.came_by or "") if delve.state.phase == "dungeon" else None
    )
    door = link is not None and link.kind not in ("opening", "stairs", "trapdoor")
    if delve.state.phase != "dungeon":
        tell(Fought("open-road"))
        count += len(standing(delve)) // 2
    if "wily" in fight.specials:
        tell(Fought("cut-off", foe))
        count += 1
    if runner := next((hero for hero in standing(delve) if hero.condition("quickened")), None):
        tell(Used("Stimulant"))
        tell(Fought("drawn-off", runner.name, foe))
    elif not outruns(PACE if burdened(delve) else QUICK_TIME, fight.movement):
        if door and not any(special in fight.specials for special in _NO_DOOR_STOPS):
            tell(Fought("slammed", foe))
        else:
            tell(Fought("caught", foe))
            count += fight.each_round + sum(fight.bonus[:1])
    shares = wounds.share_out(delve, count, standing(delve))
    specials.follow_wounds(delve, fight, shares, last=True)
    rounds.abandon(delve, fight)
    if delve.able() and not delve.state.over:
        clock.spend(delve, TURN)
