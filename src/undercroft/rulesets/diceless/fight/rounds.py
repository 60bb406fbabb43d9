"""The combat round: victory is living to the end of a fight whose length nobody knows."""

from typing import Literal

from undercroft.crawl.toolkit import Outcome, Phrase, Used, fighting, quarter, surroundings
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.events import Beaten, Diced, Exchange, Fought, Suffered
from undercroft.rulesets.diceless.exploring import hunting
from undercroft.rulesets.diceless.fight import cover, intents, lighting, specials
from undercroft.rulesets.diceless.fight.enemy import LONGEST_AVERAGE, LONGEST_WEAK, strength
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight, held, standing
from undercroft.rulesets.diceless.perils import wounds

DIE_TO_BEAT = {"weak": 4, "average": 5, "strong": 6}


def fight_round(delve: Delve, fight: DicelessFight) -> None:
    fight.in_range = False
    count = specials.opening_shots(delve, fight)
    if cover.pinned(fight):
        delve.table.tell(Fought("break-cover"))
        count += 1
    _narrate(delve, fight)
    if obstacle := futile(delve, fight):
        delve.table.tell(Fought(obstacle, fight.kinds[0].called))
    elif not specials.deceived(delve, fight):
        fight.fought += 1
        specials.prolong(delve, fight)
        if surroundings.light(delve) == "darkvision":
            delve.table.tell(Used("Nocturnal"))
    breaks_off = "breaks-off" in fight.specials and fight.length - 1 == fight.fought > 1
    last = breaks_off or fight.fought >= fight.length
    suffer(delve, fight, count + round_wounds(delve, fight, last=last), last=last)
    if not standing(delve):
        collapse(delve, fight, foe_beaten=last)
    elif last:
        win(delve, fight, "routed" if breaks_off else "won")
    else:
        fight.round += 1
        intents.declare(delve, fight)


def round_wounds(delve: Delve, fight: DicelessFight, *, last: bool = False) -> int:
    """One wound and this round's part of the bonus. The last round brings all that is left."""
    due = len(fight.bonus) if last else 1
    count = sum(fight.bonus[:due])
    del fight.bonus[:due]
    if fight.surprised != "foes" or fight.round > 1:
        count += fight.each_round
    if delve.house["dice"] and count:
        heroes = standing(delve)
        hero = heroes[(fight.round - 1) % len(heroes)]
        (face,) = delve.table.roll("round", who=hero.id)
        escapes = face >= DIE_TO_BEAT[strength(fight.length)]
        delve.table.tell(Diced("unhurt" if escapes else "hurt", hero.name, face))
        return 0 if escapes else count
    return count


def suffer(delve: Delve, fight: DicelessFight, count: int, *, last: bool) -> None:
    specials.burn(delve, fight)
    shares = wounds.share_out(delve, count, standing(delve))
    specials.follow_wounds(delve, fight, shares, last=last)


def futile(delve: Delve, fight: DicelessFight) -> Literal["", "blind", "bodiless", "silver-only"]:
    """Why the party's blows do nothing, if they do nothing."""
    if surroundings.light(delve) == "dark" and not lighting.lanterns(fight):
        return "blind"
    if "sorcery" not in fight.spent:
        if "bodiless" in fight.specials:
            return "bodiless"
        if "silver-only" in fight.specials and not delve.with_trait("silver"):
            return "silver-only"
    return ""


def weaken(delve: Delve, fight: DicelessFight) -> bool:
    """Lower what is left of the foe's strength by a rank. True if that ends the fight."""
    left = fight.length - fight.fought
    if left > LONGEST_WEAK:
        fight.length = fight.fought + (LONGEST_AVERAGE if left > LONGEST_AVERAGE else LONGEST_WEAK)
    elif fight.gang:
        fight.length = fight.fought + 1
    else:
        win(delve, fight)
        return True
    return False


def win(delve: Delve, fight: DicelessFight, outcome: Outcome = "won") -> None:
    foe = fight.kinds[0]
    delve.table.tell(Beaten(foe.called, foe.count > 1, foe.falls))
    if outcome == "won" and _one_yields(delve, fight):
        last = delve.rules.narrator.words(Phrase("the-last-of", (foe.called,)))
        outcome = "spared" if quarter.given(delve, fight, last) else "won"
    end(delve, outcome)


def _one_yields(delve: Delve, fight: DicelessFight) -> bool:
    """The last of a gang of living speakers always does."""
    speaks = delve.site.groups[fight.group].mind == "speaks" and fight.nature == "living"
    return speaks and fight.gang and delve.anyone_able() and not quarter.will_stand(delve, fight)


def collapse(delve: Delve, fight: DicelessFight, *, foe_beaten: bool = False) -> None:
    """Nobody is left to fight."""
    if foe_beaten and delve.able():
        win(delve, fight)
    else:
        abandon(delve, fight)


def abandon(delve: Delve, fight: DicelessFight) -> None:
    """Whoever is still held is eaten."""
    for hero in held(delve):
        delve.table.tell(Suffered("eaten", hero.name, fight.kinds[0].called))
        wounds.die(delve, hero)
    end(delve, "fled" if delve.able() else "lost")


def end(delve: Delve, outcome: Outcome) -> None:
    for hero in delve.state.heroes:
        hero.appraisal = None
        if hero.conditions:
            hero.shed("held", "terrified")
    fighting.end(delve, outcome)
    if outcome != "fled" and delve.anyone_able() and not delve.state.over:
        hunting.overhear(delve)


def _narrate(delve: Delve, fight: DicelessFight) -> None:
    heroes = standing(delve)
    turn = fight.round - 1 + len(delve.world.gone)
    hero, foe = heroes[turn % len(heroes)], fight.kinds[(fight.round - 1) % len(fight.kinds)]
    called, several = foe.called, foe.count > 1
    if fight.personas and foe is fight.kinds[0]:
        called, several = fight.personas[(fight.round - 1) % len(fight.personas)] + ",", False
    scenery = surroundings.features(delve) if fight.round % 3 == 2 else ()
    delve.table.tell(
        Exchange(
            fight.round,
            hero.name,
            _weapon(delve, hero, fight.round),
            called,
            several,
            foe.blows[turn % len(foe.blows)],
            scenery[turn % len(scenery)].name if scenery else "",
        )
    )


def usable_weapons(delve: Delve, hero: Adventurer) -> list[str]:
    cramped = delve.ruled("no-large-weapons")
    return [
        gear.key
        for gear in hero.gear
        if (article := gear.article).kind == "weapon"
        and not (gear.broken or (cramped and article.large))
        and hero.may_use(gear.key)
        and hero.has_hands_for(gear)
    ]


def _weapon(delve: Delve, hero: Adventurer, round_: int) -> str:
    weapons = usable_weapons(delve, hero) or ["shield"] * bool(hero.holding("shield"))
    return weapons[(round_ - 1) % len(weapons)] if weapons else ""
