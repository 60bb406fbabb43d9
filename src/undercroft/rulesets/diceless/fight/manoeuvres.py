"""What can be done in a fight besides trading blows."""

from typing import Literal

from undercroft.adventure.effects import Afflict
from undercroft.crawl.toolkit import (
    Move,
    Option,
    Phrase,
    Price,
    Question,
    Used,
    fighting,
    inventory,
    surroundings,
    torches,
)
from undercroft.rulesets.diceless.adventurer import WOUNDS, Adventurer, Gear
from undercroft.rulesets.diceless.bestiary import Nature
from undercroft.rulesets.diceless.events import Did, Fought, Suffered
from undercroft.rulesets.diceless.exploring import avoiding_fights
from undercroft.rulesets.diceless.fight import cover, enemy, lighting, rounds, specials
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight, held, standing
from undercroft.rulesets.diceless.magic import sorcery
from undercroft.rulesets.diceless.perils import wounds

SUBJECT = Phrase("the-fight")
LEADER_WOUNDS, LEADER_ROUNDS = 2, 3
MOST_BOLTS = 2
DEMON_SILVER, DEMON_FORFEIT = 300, 2
_Dose = Literal["holy-water", "poison"]
_DOSES: dict[_Dose, Nature] = {"holy-water": "undead", "poison": "living"}


def moves(delve: Delve, fight: DicelessFight) -> list[Move]:
    heroes, offered = standing(delve), []
    obstacle = rounds.futile(delve, fight)
    if fight.in_range and (shooter := _shooter(delve, fight)):
        about = (shooter[0].name, shooter[1].name)
        offered.append(
            Move(
                "volley",
                "volley",
                about,
                SUBJECT,
                who=shooter[0].id,
                means=shooter[1].key,
                act=_volley,
                args=(fight, *shooter),
            )
        )
    if cover.under_arrows(delve, fight) and cover.available(delve):
        offered.append(Move("cover", "cover", (), SUBJECT, act=_take_cover, args=(fight,)))
    if obstacle == "blind" and torches.can_light(delve):
        offered.append(Move("light", "strike-light", (), SUBJECT, act=_strike_light, args=(fight,)))
    if obstacle != "blind" and not delve.ruled("no-sight"):
        bolts = sorcery.castings(delve, "Lightning Bolt")
        offered += (sorcery.offer(bolt, _lightning, fight, verb="lightning") for bolt in bolts)
        illusions = sorcery.castings(delve, "Illusion") if "decoy" not in fight.spent else ()
        offered += (
            leaving(delve, sorcery.offer(spell, _vanish, fight, verb="vanish"))
            for spell in illusions
        )
    if not obstacle:
        offered += _doses(fight, heroes)
        offered += _changes_of_light(delve, fight, heroes)
        if fight.gang and delve.site.groups[fight.group].leader:
            offered += _strikes(delve, fight, heroes)
    if "bargains" in fight.specials and fight.round == 1 and "bargain" not in fight.spent:
        offered.append(Move("bargain", "bargain", (), SUBJECT, act=_bargain, args=(fight,)))
    if not obstacle and len(delve.able()) > 1:
        offered += (
            Move(
                f"sacrifice:{hero.id}",
                "sacrifice",
                (hero.name,),
                Phrase("a-heroic-death"),
                who=hero.id,
                default=delve.rules.narrator.words(Phrase("last-words")),
                costs=(hero.id,),
                final=True,
                act=_sacrifice,
                args=(fight, hero),
            )
            for hero in heroes
        )
    return offered


def leaving(delve: Delve, move: Move) -> Move:
    """A way out of the fight, which is the death of anyone who is held."""
    if left := held(delve):
        move.note = Phrase("left-to-be-eaten", (tuple(hero.name for hero in left),))
        move.costs, move.final = (*move.costs, *(hero.id for hero in left)), True
    return move


def _shooter(delve: Delve, fight: DicelessFight) -> tuple[Adventurer, Gear] | None:
    """A bow needs both hands and a long, lit view. A dart needs only surprise."""
    darts = fight.surprised == "foes" and fight.nature == "living"
    arrows = fight.long_view and not (delve.ruled("wet") or delve.ruled("no-large-weapons"))
    for hero in standing(delve):
        for gear in hero.gear if f"shot/{hero.id}" not in fight.spent else ():
            ready = (gear.key == "bow" and arrows and not hero.duty) or (
                gear.key == "blowgun" and darts
            )
            if ready and gear.charges and not gear.broken and hero.may_use(gear.key):
                return hero, gear
    return None


def _volley(delve: Delve, fight: DicelessFight, hero: Adventurer, weapon: Gear) -> None:
    fight.in_range = bool(delve.house["volleys-stack"])
    fight.once(f"shot/{hero.id}")
    weapon.charges -= 1
    foe = fight.kinds[0].called
    if "missile-proof" in fight.specials or rounds.futile(delve, fight):
        delve.table.tell(Fought("harmless", hero.name, foe))
    else:
        delve.table.tell(Fought("volley" if weapon.key == "bow" else "dart", hero.name, foe))
        rounds.weaken(delve, fight)


def _take_cover(delve: Delve, fight: DicelessFight) -> None:
    """The first flight lands all the same."""
    wounds.share_out(delve, specials.opening_shots(delve, fight), standing(delve))
    if standing(delve):
        cover.take(delve, fight)


def _changes_of_light(delve: Delve, fight: DicelessFight, heroes: list[Adventurer]) -> list[Move]:
    offered = []
    if shutter := lighting.shutter(delve, fight):
        about = (shutter.name,)
        offered.append(Move("daylight", "daylight", about, SUBJECT, act=_let_day_in, args=(fight,)))
    if lighting.lanterns(fight) and surroundings.light(delve) in ("torch", "darkvision"):
        for hero in [hero for hero in heroes if hero.has("Nocturnal")][:1]:
            offered.append(
                Move(
                    "lanterns",
                    "lanterns",
                    (hero.name,),
                    SUBJECT,
                    who=hero.id,
                    act=_darken,
                    args=(fight, hero),
                )
            )
    return offered


def _let_day_in(delve: Delve, fight: DicelessFight) -> None:
    delve.table.tell(Fought("unshuttered"))
    lighting.scorch(delve, fight)
    rounds.fight_round(delve, fight)


def _darken(delve: Delve, fight: DicelessFight, hero: Adventurer) -> None:
    """Blind, they are a rank weaker."""
    fight.once("lanterns")
    delve.table.tell(Used("Nocturnal"))
    delve.table.tell(Fought("darkened", hero.name, fight.kinds[0].called))
    torches.douse(delve)
    if not rounds.weaken(delve, fight):
        rounds.fight_round(delve, fight)


def _strike_light(delve: Delve, fight: DicelessFight) -> None:
    """It takes a round, under the foe's blows."""
    rounds.fight_round(delve, fight)
    if delve.able() and torches.can_light(delve):
        torches.light_torch(delve)
        if delve.state.fight:
            avoiding_fights.size_up(delve, delve.site.groups[fight.group])


def _lightning(delve: Delve, fight: DicelessFight, casting: sorcery.Casting) -> None:
    sorcery.cast(delve, casting)
    fight.once("sorcery")
    fight.bolts += 1
    name, foe = casting.hero.name, fight.kinds[0].called
    capped = delve.house["lightning-cap"] and fight.bolts > MOST_BOLTS
    if "missile-proof" in fight.specials or capped:
        delve.table.tell(Fought("harmless", name, foe))
    else:
        delve.table.tell(Fought("bolt", name, foe))
        if rounds.weaken(delve, fight):
            return
    rounds.fight_round(delve, fight)


def _vanish(delve: Delve, fight: DicelessFight, casting: sorcery.Casting) -> None:
    """An illusion covers a retreat, unless the foe sees through it."""
    sorcery.cast(delve, casting)
    fight.once("decoy")
    if enemy.sees_through_illusions(delve.site.groups[fight.group]):
        delve.table.tell(Did("not-fooled", fight.kinds[0].called))
        rounds.fight_round(delve, fight)
    else:
        delve.table.tell(Fought("vanished", fight.kinds[0].called))
        rounds.abandon(delve, fight)


def _doses(fight: DicelessFight, heroes: list[Adventurer]) -> list[Move]:
    offered = []
    for key, nature in _DOSES.items():
        if fight.nature != nature or key in fight.spent:
            continue
        for hero in heroes:
            if flask := hero.holding(key):
                args = (fight, hero, key, flask)
                offered.append(
                    Move(
                        f"use:{key}",
                        key,
                        (),
                        SUBJECT,
                        who=hero.id,
                        costs=(hero.id,),
                        means=key,
                        act=_dose,
                        args=args,
                    )
                )
                break
    return offered


def _dose(delve: Delve, fight: DicelessFight, hero: Adventurer, dose: _Dose, flask: Gear) -> None:
    fight.once(dose)
    hero.part_with(flask)
    delve.table.tell(Used(flask.article.name))
    delve.table.tell(Fought(dose, hero.name, fight.kinds[0].called))
    rounds.weaken(delve, fight)


def _strikes(delve: Delve, fight: DicelessFight, heroes: list[Adventurer]) -> list[Move]:
    leader, offered = fighting.leader_of(delve, delve.site.groups[fight.group]), []
    champions = {
        "wounds": max(heroes, key=lambda hero: hero.wounds_left),
        "point": max(heroes, key=lambda hero: hero.skill_points),
    }
    for price, hero in champions.items():
        if hero.wounds_left >= LEADER_WOUNDS if price == "wounds" else hero.skill_points:
            about, args = (hero.name, leader), (fight, hero, price)
            offered.append(
                Move(
                    f"leader:{price}",
                    f"leader-{price}",
                    about,
                    SUBJECT,
                    who=hero.id,
                    costs=(hero.id,),
                    price=Price(LEADER_WOUNDS, "health")
                    if price == "wounds"
                    else Price(1, "points"),
                    act=_strike,
                    args=args,
                )
            )
    return offered


def _strike(delve: Delve, fight: DicelessFight, hero: Adventurer, price: str) -> None:
    leader = fighting.leader_of(delve, delve.site.groups[fight.group])
    delve.table.tell(Fought("leader", hero.name, leader))
    hero.earn("sacrifice")
    if price == "point":
        hero.skill_points -= 1
    else:
        wounds.wound(delve, hero, LEADER_WOUNDS)
    fight.length = max(fight.fought + 1, fight.length - LEADER_ROUNDS)
    rounds.fight_round(delve, fight)


def _sacrifice(delve: Delve, fight: DicelessFight, hero: Adventurer, words: str) -> None:
    delve.table.tell(Suffered("martyr", hero.name, words))
    hero.skill_points, hero.martyred_on = 0, 1 + delve.records.floors
    wounds.die(delve, hero)
    rounds.win(delve, fight)


def _bargain(delve: Delve, fight: DicelessFight) -> None:
    """Whoever speaks for the party pays, and pays more than it is worth."""
    fight.once("bargain")
    hero = min(standing(delve), key=lambda hero: hero.forfeit)
    everyone = tuple(friend.id for friend in delve.present())
    options = [
        Option("refuse", "refuse"),
        Option("silver", "demon-silver", (DEMON_SILVER, hero.name), costs=everyone),
        Option("peace", "demon-peace", (hero.name,), costs=(hero.id,)),
    ]
    if hero.forfeit + DEMON_FORFEIT < WOUNDS:
        about = (hero.name, DEMON_FORFEIT)
        options.append(Option("healing", "demon-healing", about, costs=(hero.id,), final=True))
    chosen = delve.table.ask(Question("bargain", options, who=hero.id)).id
    delve.table.tell(Did("refused" if chosen == "refuse" else "bargained", hero.name))
    if chosen == "refuse":
        return
    if chosen == "healing":
        hero.forfeit += DEMON_FORFEIT
        for friend in delve.present():
            wounds.heal(delve, friend, friend.wounds)
    else:
        delve.rules.fortunes.afflict(delve, [hero], Afflict(condition="cursed"))
        if chosen == "silver":
            inventory.gain(delve, coins=DEMON_SILVER)
            delve.rules.fortunes.afflict(delve, delve.present(), Afflict(condition="marked"))
    rounds.end(delve, "routed")
