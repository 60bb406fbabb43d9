"""Leaving a fight, and the chase that follows."""

from typing import Literal

from undercroft.crawl.toolkit import Phrase, Used, clock
from undercroft.rulesets.diceless.adventurer import TURN
from undercroft.rulesets.diceless.events import Fought
from undercroft.rulesets.diceless.exploring import hunting
from undercroft.rulesets.diceless.fight import cover, rounds, specials
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight, standing
from undercroft.rulesets.diceless.perils import wounds

PACE, QUICK_TIME = 120, 240
"""Feet in a turn."""
TURNS_OF_BREATH = 5
MONSTERS_SEE = 240
LIMPING = 2
"""Someone with no more wounds than this in hand cannot keep up quick time."""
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


def chase(delve: Delve, fight: DicelessFight) -> Literal["", "drawn-off", "slammed", "caught"]:
    """What would come of running now, unless the foe is simply left behind."""
    heroes, state = standing(delve), delve.state
    if any(hero.condition("quickened") for hero in heroes):
        return "drawn-off"
    slow = burdened(delve) or any(hero.wounds_left <= LIMPING for hero in heroes)
    if outruns(PACE if slow else QUICK_TIME, fight.movement):
        return ""
    link = delve.site.links.get(state.came_by or "") if state.phase == "dungeon" else None
    door = link is not None and link.kind not in ("opening", "stairs", "trapdoor")
    stopped = door and not any(special in fight.specials for special in _NO_DOOR_STOPS)
    return "slammed" if stopped else "caught"


def price(delve: Delve, fight: DicelessFight) -> Phrase:
    if cover.pinned(fight):
        return Phrase("free-from-cover")
    return Phrase("two-rounds-wounds" if chase(delve, fight) == "caught" else "a-rounds-wounds")


def flee(delve: Delve, fight: DicelessFight) -> None:
    """It costs this round's wounds, and another round's if the foe catches up."""
    tell, foe = delve.table.tell, fight.kinds[0].called
    if cover.pinned(fight):
        tell(Fought("crawl-away"))
        rounds.abandon(delve, fight)
        return
    tell(Fought("turn-tail"))
    count = specials.opening_shots(delve, fight) + rounds.round_wounds(delve, fight)
    if delve.state.phase != "dungeon":
        tell(Fought("open-road"))
        count += len(standing(delve)) // 2
    if "wily" in fight.specials:
        tell(Fought("cut-off", foe))
        count += 1
    outcome = chase(delve, fight)
    if outcome == "drawn-off":
        runner = next(hero for hero in standing(delve) if hero.condition("quickened"))
        tell(Used("Stimulant"))
        tell(Fought("drawn-off", runner.name, foe))
    elif outcome:
        tell(Fought(outcome, foe))
    if fight.group in delve.site.home:
        delve.records.fled.append(fight.group)
    if outcome in ("", "drawn-off"):
        hunting.shake_off(delve, fight.group)
    if outcome == "caught":
        count += fight.each_round + sum(fight.bonus[:1])
    shares = wounds.share_out(delve, count, standing(delve))
    specials.follow_wounds(delve, fight, shares, last=True)
    rounds.abandon(delve, fight)
    if delve.able() and not delve.state.over:
        clock.spend(delve, TURN)
