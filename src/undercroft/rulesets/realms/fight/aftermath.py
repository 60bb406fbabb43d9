"""How a battle ends: victory, flight, a stand-off or defeat."""

from undercroft.adventure.effects import MoveTo
from undercroft.crawl.toolkit import Outcome, fighting, party, quarter
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import Did, Fought, Suffered
from undercroft.rulesets.realms.exploring import vampires
from undercroft.rulesets.realms.fight import monsters, theft
from undercroft.rulesets.realms.fight.state import Creature, Delve, RealmsFight
from undercroft.rulesets.realms.kit import burden
from undercroft.rulesets.realms.kit.gear import STONE
from undercroft.rulesets.realms.perils import health
from undercroft.rulesets.realms.perils.conditions import FOR_THE_BATTLE, helpless
from undercroft.rulesets.realms.trials import checks


def decided(delve: Delve, fight: RealmsFight) -> bool:
    """End the battle if one side has nobody left."""
    for hero in delve.state.heroes:
        if hero.status == "up" and not hero.waiting:
            break
    else:
        _defeat(delve, fight)
        return True
    for creature in fight.creatures:
        if (creature.status == "up" or creature.status == "down") and not creature.ally:
            return False
    if walled := [creature for creature in fight.creatures if creature.status == "walled"]:
        for creature in walled:
            creature.status = "up"
        delve.table.tell(Fought("round-the-wall"))
        return False
    _victory(delve, fight)
    return True


def _victory(delve: Delve, fight: RealmsFight) -> None:
    foes = [creature for creature in fight.creatures if not creature.ally]
    fallen = [foe for foe in foes if foe.status == "dead"]
    theft.recover_stash(delve, fight.group)
    escaped = any("vampire" in foe.block.specials and foe.status == "fled" for foe in foes)
    if escaped:
        vampires.escaped(delve, fight.group)
    outcome: Outcome = "won" if (fallen or escaped) and not fight.loot_lost else "routed"
    if outcome == "won" and _spare(delve, fight, fallen):
        outcome = "spared"
    close(delve, fight, outcome)


def _spare(delve: Delve, fight: RealmsFight, fallen: list[Creature]) -> bool:
    """A foe who was only knocked out can be asked what lies next door."""
    talkers = [
        foe
        for foe in fallen
        if foe.block.mind == "speaks" and foe.block.body == "living" and not foe.gone
    ]
    return bool(talkers) and quarter.given(delve, fight, talkers[-1].name)


def break_off(delve: Delve, fight: RealmsFight) -> None:
    """Foes that have been hurt lose heart. Guards, and those that have not, outlast the party."""
    shaken = any(creature.wounds for creature in fight.creatures if not creature.ally)
    lying_low = all(hero.condition("hiding") for hero in delve.able())
    if shaken and not lying_low and not delve.site.groups[fight.group].guards:
        close(delve, fight, "broke-off")
    else:
        delve.table.tell(Did("stalemate"))
        close(delve, fight, "fled")


def flight_is_free(delve: Delve, fight: RealmsFight) -> bool:
    """Guards keep their post, and the slow cannot follow."""
    if fight.walled or delve.site.groups[fight.group].guards:
        return True
    return "slow" not in fight.rules and not _pursuers(fight)


def _pursuers(fight: RealmsFight) -> list[Creature]:
    hobbled = "slow" in fight.rules
    return [f for f in fight.foes() if (hobbled or not f.block.slow) and not helpless(f)]


def flee(delve: Delve, fight: RealmsFight) -> None:
    """Everyone runs, carrying the fallen. A failed Agility check costs one parting attack."""
    delve.table.tell(Fought("flight"))
    if not flight_is_free(delve, fight):
        pursuers = _pursuers(fight)
        help = -2 if delve.records.overloaded else 0
        for hero in delve.able():
            if not pursuers:
                break
            if not _gets_clear(hero) and not checks.check(delve, hero, "agility", help):
                monsters.blow(delve, fight, pursuers.pop(0), hero)
    if delve.able():
        close(delve, fight, "fled")
    else:
        _defeat(delve, fight)


def _gets_clear(hero: Adventurer) -> bool:
    return any(c.name in ("flying", "invisible", "hiding", "hasted") for c in hero.conditions)


def _defeat(delve: Delve, fight: RealmsFight) -> None:
    down = delve.present()
    chief, robbers = fight.creatures[0].block, delve.house["defeat"]
    merciful = robbers == "everybody" or (robbers, chief.family) == ("bandits", "bandit")
    if not down or not merciful or f"robbed/{fight.group}" in delve.world.attempted:
        # Friends who were waiting elsewhere come too late.
        for hero in down:
            party.bury(delve, hero)
        close(delve, fight, "lost")
        return
    delve.world.attempted.add(f"robbed/{fight.group}")
    theft.stash(delve, fight.group, delve.state.coins)
    delve.state.coins = 0
    delve.world.pack[:] = [item for item in delve.world.pack if item.kind in ("key", "quest")]
    for hero in down:
        health.wake(hero)
        # No fence will touch a weapon with a name.
        named = [weapon for weapon in (hero.weapon, *hero.spares) if weapon.favourite]
        hero.weapon, hero.armour = hero.weapon if hero.weapon.favourite else STONE, None
        hero.spares = [weapon for weapon in named if weapon != hero.weapon]
        hero.wonders = [wonder for wonder in hero.wonders if wonder.kind == "ring"]
        hero.shield = hero.paired = False
    delve.table.tell(Suffered("robbed"))
    delve.state.came_by = None
    close(delve, fight, "fled")
    if delve.inside not in (None, entrance := delve.site.adventure.entrance):
        delve.apply((MoveTo(area=entrance),))


def close(delve: Delve, fight: RealmsFight, outcome: Outcome) -> None:
    for creature in fight.creatures:
        if creature.status == "dead" and delve.able():
            theft.recover(delve, creature)
        elif creature.status != "fled" and fight.group in delve.site.home:
            theft.stash(delve, fight.group, theft.takings(creature))
    for hero in delve.state.heroes:
        if hero.conditions:
            hero.conditions = [
                c for c in hero.conditions if c.until or c.name not in FOR_THE_BATTLE
            ]
        if hero.id in fight.stepped_up:
            hero.rank = "back"
        if hero.status == "down":
            health.wake_or_die(delve, hero)
    if delve.able():
        burden.strength_changed(delve)
    checks.luck_returns(delve, "battle")
    fighting.end(delve, outcome)
