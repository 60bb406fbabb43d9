"""Setting a fight up, and what is offered and shown while it lasts."""

from undercroft import english
from undercroft.adventure.contents import Creatures, Group
from undercroft.crawl.toolkit import (
    Battle,
    Combat,
    Foe,
    Limits,
    Move,
    Opening,
    Phrase,
    name_all,
    surroundings,
)
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.bestiary import Block
from undercroft.rulesets.diceless.events import Fought
from undercroft.rulesets.diceless.exploring import avoiding_fights
from undercroft.rulesets.diceless.fight import (
    cover,
    enemy,
    flight,
    furniture,
    intents,
    lighting,
    manoeuvres,
    rounds,
    specials,
)
from undercroft.rulesets.diceless.fight.improvised import DicelessStunts
from undercroft.rulesets.diceless.fight.manoeuvres import SUBJECT
from undercroft.rulesets.diceless.fight.state import (
    Delve,
    DicelessFight,
    FoeKind,
    SeenBattle,
    standing,
)
from undercroft.rulesets.diceless.magic import potions
from undercroft.rulesets.diceless.perils import wounds
from undercroft.rulesets.diceless.records import DicelessRecords

MOST_REINFORCEMENTS = 3


class DicelessCombat(Combat[Adventurer, DicelessFight, DicelessRecords]):
    stunts = DicelessStunts()

    def begin(self, delve: Delve, group: Group, opening: Opening) -> None:
        band, plan = enemy.read(group)
        surprised = opening.surprised
        forewarned = opening.edge or avoiding_fights.appraisal(delve.state.heroes, group.name)
        if surprised == "foes" and ("wily" in band.specials or "watchful" in band.specials):
            delve.table.tell(Fought("expected", group.name))
            surprised = None
        elif surprised is None and "ambush" in band.specials and not forewarned:
            delve.table.tell(Fought("ambush", group.name))
            surprised = "party"
        lanterns = "rivals" in band.specials
        dark = opening.dark and not lanterns
        aimless = delve.ruled("no-missiles") or delve.ruled("no-sight") or dark
        fight = delve.state.fight = DicelessFight(
            group=group.id,
            kinds=[
                _kind(kind, block) for kind, block in zip(band.members, band.blocks, strict=True)
            ],
            length=plan.rounds,
            bonus=list(plan.bonus) or [0],
            specials=list(band.specials),
            nature=band.nature,
            movement=band.movement,
            fury=plan.fury,
            blast=plan.blast,
            carrier=plan.carrier,
            feet=opening.feet,
            surprised=surprised or "",
            in_range=surprised != "party" and not aimless,
            long_view=(opening.lit or lanterns or bool(delve.house["volleys-in-the-dark"]))
            and opening.feet >= cover.BOW_FEET,
            personas=plan.personas,
        )
        if group.leader and not fight.gang:
            fight.kinds[0].called = group.leader
        _handicap(delve, fight, group)
        if opening.edge:
            delve.table.tell(Fought("edge", group.name))
            if fight.length > enemy.LONGEST_WEAK:
                rounds.weaken(delve, fight)
            else:
                fight.length = 1
        avoiding_fights.size_up(delve, group)
        specials.terrify(delve, fight)
        intents.declare(delve, fight)

    def moves(self, delve: Delve, fight: DicelessFight) -> list[Move]:
        if not standing(delve):
            flee = Move("flee", "flee", (), SUBJECT, act=rounds.abandon, args=(fight,))
            return [manoeuvres.leaving(delve, flee)]
        price = flight.price(delve, fight)
        flee = Move("flee", "flee", (), SUBJECT, price, act=flight.flee, args=(fight,))
        attack = Move("attack", "fight-round", (), SUBJECT, act=rounds.fight_round, args=(fight,))
        if rounds.futile(delve, fight):
            attack.note, attack.tags = Phrase("futile"), ("futile",)
        return [
            attack,
            manoeuvres.leaving(delve, flee),
            *potions.moves(delve, fighting=True),
            *(() if attack.tags else furniture.moves(delve, fight)),
            *manoeuvres.moves(delve, fight),
        ]

    def forced(self, delve: Delve, fight: DicelessFight) -> Move | None:
        """A referee's ruling can leave nobody to fight."""
        if standing(delve) or any(hero.condition("terrified") for hero in delve.able()):
            return None
        return Move("collapse", "flee", act=rounds.collapse, args=(fight,))

    def battle(self, delve: Delve, fight: DicelessFight) -> Battle:
        words = delve.rules.narrator.words
        signs = tuple(name for name in specials.SIGNS if name in fight.specials)
        foes = [
            Foe(
                str(number),
                words(Phrase("several", (kind.called, kind.count)))
                if kind.count > 1
                else english.capital(kind.called),
                kind.name,
                health="hurt" if fight.round > 1 else "unhurt",
                conditions=tuple(words(specials.SIGNS[name]) for name in signs if number == 1),
                count=kind.count,
                intent=words(intents.of(fight)) if number == 1 else "",
            )
            for number, kind in enumerate(fight.kinds, 1)
        ]
        guess = avoiding_fights.appraisal(delve.state.heroes, delve.site.groups[fight.group].name)
        note = words(Phrase("judged", (guess,))) if guess else ""
        return SeenBattle(
            fight.round,
            foes,
            note=note,
            strength=guess,
            signs=signs,
            weight=intents.weight(fight),
            each_round=fight.each_round,
            chased=flight.chase(delve, fight) == "caught",
            again=fight.group in delve.records.fled,
        )

    def alarm(self, delve: Delve, fight: DicelessFight) -> int | None:
        if not (heroes := standing(delve)):
            return None
        room = sum(hero.wounds_left for hero in heroes)
        lost = len(delve.state.heroes) - len(heroes)
        return lost + (room <= 3 * len(heroes)) + max(0, 6 + 3 * fight.fury - room)

    def numbers(self, fight: DicelessFight) -> dict[str, dict[str, int]]:
        shared = {"rounds_left": fight.length - fight.fought, "bonus_wounds_left": sum(fight.bonus)}
        return {str(n): {**shared, "how_many": kind.count} for n, kind in enumerate(fight.kinds, 1)}

    def limits(self, name: str) -> Limits:
        return Limits(most=1000)

    def set_number(
        self, delve: Delve, fight: DicelessFight, foe: str, name: str, value: int
    ) -> None:
        if name == "bonus_wounds_left":
            fight.bonus = [1] * value
        elif name == "rounds_left":
            fight.length = fight.fought + value
            if not value:
                rounds.win(delve, fight)
        elif value:
            fight.kinds[int(foe) - 1].count = value
        else:
            self.remove_foe(delve, fight, foe)

    def add_foe(self, delve: Delve, fight: DicelessFight, kind: Creatures) -> None:
        """A newcomer brings its specials, one more round and half its bonus."""
        (monster,) = enemy.Band.of([kind]).blocks
        fight.kinds.append(_kind(kind, monster))
        fight.specials += (
            s for s in monster.specials if s not in (*fight.specials, "missile-proof")
        )
        fight.length += 1
        fight.bonus.append(monster.damage_bonus // 2)

    def remove_foe(self, delve: Delve, fight: DicelessFight, foe: str) -> None:
        if len(fight.kinds) == 1:
            rounds.win(delve, fight)
        else:
            del fight.kinds[int(foe) - 1]
            fight.length = max(fight.fought + 1, fight.length - 1)


def _kind(creatures: Creatures, block: Block) -> FoeKind:
    return FoeKind(creatures.name, name_all(creatures), creatures.count, block.blows, block.falls)


def _handicap(delve: Delve, fight: DicelessFight, group: Group) -> None:
    """What the place, and the party's own doings, add to the fight or take from it."""
    tell, heroes, records = delve.table.tell, standing(delve), delve.records
    if delve.ruled("no-sight") and not any(hero.has("Nocturnal") for hero in heroes):
        tell(Fought("half-blind"))
        fight.length += 1
    seeing = sum(hero.has("Nocturnal") for hero in heroes)
    light = surroundings.light(delve)
    if lighting.lanterns(fight) and light != "lit":
        tell(Fought("lanterns", fight.kinds[0].called))
    elif light == "darkvision" and 2 * seeing < len(heroes):
        tell(Fought("few-eyes"))
        fight.length += 1
    if delve.ruled("no-large-weapons") and not any(rounds.usable_weapons(delve, h) for h in heroes):
        tell(Fought("cramped"))
        fight.length += 1
    if "mist" in fight.specials and lighting.in_daylight(delve):
        lighting.scorch(delve, fight)
    if (trips := records.trips) and group.id in delve.site.home:
        tell(Fought("reinforced"))
        fight.bonus[-1] += min(trips, MOST_REINFORCEMENTS) * -(-len(heroes) // 3)
    fight.bonus[0] += avoiding_fights.vengeance(delve, group)
    if records.unwatched:
        records.unwatched = False
        tell(Fought("unwatched"))
        fight.surprised, fight.in_range = "party", False
        fight.bonus[0] += len(heroes)
    for hero in heroes:
        if hero.condition("cursed") and hero.wounds_left:
            tell(Fought("unlucky", hero.name))
            wounds.wound(delve, hero, 1)
