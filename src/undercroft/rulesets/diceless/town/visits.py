"""The road, the inn and the people of the town; and how an adventure ends."""

from typing import get_args

from undercroft import english
from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import Legacy, Move, Phrase, Town, Used, clock, shops
from undercroft.rulesets.diceless.adventurer import DAY, WATER_DAYS, Adventurer
from undercroft.rulesets.diceless.events import (
    Gossiped,
    HadNoNews,
    Lodged,
    Sensed,
    Suffered,
    Townsperson,
    Won,
)
from undercroft.rulesets.diceless.exploring import hunting, insight
from undercroft.rulesets.diceless.fight import enemy
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight
from undercroft.rulesets.diceless.magic import potions
from undercroft.rulesets.diceless.party import advancement, creation, kit
from undercroft.rulesets.diceless.perils import ailments, fortunes
from undercroft.rulesets.diceless.records import DicelessRecords
from undercroft.rulesets.diceless.stocking import treasure
from undercroft.rulesets.diceless.town import market

ROAD_MINUTES = 4 * 60
NIGHT_AT_THE_INN = 1


class DicelessTown(Town[Adventurer, DicelessFight, DicelessRecords]):
    lingering = ailments.DISEASES
    trip_minutes = 2 * ROAD_MINUTES + DAY

    def journey(self, delve: Delve) -> Group | None:
        """Something waits on every leg but the first, unless a Trailblazer leads round it.

        Nothing hides a trail of blood, which the floor's wanderers follow out.
        """
        delve.records.legs += 1
        delve.records.hunters, delve.records.fled = [], []
        leg, wayside = delve.records.legs, delve.site.adventure.wayside
        clock.spend(delve, ROAD_MINUTES, burning=False)
        wanderers = delve.floor.wanderers
        if wanderers and delve.state.phase == "road-out" and hunting.bleeding(delve):
            delve.table.tell(Sensed("blood-trail"))
            return wanderers[leg % len(wanderers)]
        if guide := next((hero for hero in delve.able() if hero.has("Trailblazer")), None):
            delve.state.rations += len(delve.living())
            delve.table.tell(Used("Trailblazer"))
            delve.table.tell(Won("trailblazer", guide.name, count=len(delve.living())))
            return None
        return wayside[leg % len(wayside)] if wayside and leg > 1 else None

    def arrive(self, delve: Delve) -> None:
        for hero in delve.living():
            hero.water, hero.stripped, hero.duty = WATER_DAYS, False, ""
            hero.shed("hungry")

    def depart(self, delve: Delve) -> None:
        """Those below have had time to prepare."""
        delve.records.trips += 1
        kit.shed_load(delve)

    def moves(self, delve: Delve) -> list[Move]:
        offered = []
        if nights := _nights_needed(delve):
            bill = min(delve.state.coins, nights * NIGHT_AT_THE_INN * len(delve.living()))
            offered.append(shops.service("inn", (nights,), Phrase("inn"), bill, _stay, nights))
        offered += (
            Move(f"ask:{person}", f"ask-{person}", (), Phrase("inn"), act=_ask, args=(person,))
            for person in get_args(Townsperson)
            if f"asked/{person}/{delve.area.floor}" not in delve.world.attempted
        )
        return [*offered, *market.moves(delve), *potions.moves(delve), *advancement.moves(delve)]

    def asking_price(self, delve: Delve, price: int) -> int:
        return market.asking(delve, price)

    def died(self, delve: Delve, hero: Adventurer) -> None:
        """Their best magic thing stays where they fell, for some later party."""
        if treasures := [
            gear for gear in hero.gear if gear.article.magic and gear.article.kind != "potion"
        ]:
            gear = max(treasures, key=lambda gear: gear.value)
            hero.part_with(gear)
            item = treasure.item(gear).model_copy(
                update={"id": f"legacy-{english.slug(hero.name)}"}
            )
            story = f"{hero.name} carried it, and died in {delve.site.adventure.title}."
            delve.world.legacies.append(Legacy(item, story))

    def may_replace(self, delve: Delve, fallen: Adventurer) -> bool:
        return delve.state.phase == "town" and self.may_promote(delve, fallen)

    def may_promote(self, delve: Delve, fallen: Adventurer) -> bool:
        """A martyr's place stays empty until a whole floor has been played without them."""
        mourned = not fallen.martyred_on or delve.records.floors > fallen.martyred_on
        return bool(mourned or delve.house["replace-martyrs"])

    def newcomer(self, delve: Delve, fallen: Adventurer, hireling: Adventurer | None) -> Adventurer:
        heroes = delve.state.heroes
        return creation.in_role(
            heroes.index(fallen),
            creation.unused_name(heroes),
            lambda choices: choices[len(heroes) % len(choices)],
            apprentice=fallen.apprentice,
        )

    def ending(self, delve: Delve) -> None:
        """A fatal ailment does not end with the adventure: it is paid for, or it wins."""
        for hero in delve.living():
            if any(map(hero.condition, ailments.FATAL)):
                if potions.find(delve, "elixir"):
                    potions.drink(delve, hero, "elixir")
                elif delve.state.coins >= market.FATAL_CURE:
                    shops.pay(delve, market.FATAL_CURE, market.cure, hero)
                else:
                    hero.status = "retired"
                    delve.table.tell(Suffered("doomed", hero.name))
        # A game is not over while a question is open.
        ending, delve.state.over = delve.state.over, None
        sick = [hero for hero in delve.living() if any(map(hero.condition, ailments.DISEASES))]
        shops.offer_last_cures(delve, sick, market.COMMON_CURE, market.cure)
        delve.state.over = ending
        # A party that turns round at the door has not been on an adventure.
        if delve.state.over == "won" or len(delve.world.entered) > 1:
            advancement.award(delve)

    def between_adventures(self, hero: Adventurer) -> None:
        if not any(map(hero.condition, ailments.DISEASES)):
            hero.wounds = 0
        hero.water, hero.stripped, hero.duty = WATER_DAYS, False, ""
        hero.last_used, hero.deeds, hero.appraisal = {}, [], None


def _nights_needed(delve: Delve) -> int:
    """To mend all who can mend. The party will not lie abed while a friend is dying."""
    heroes = delve.living()
    nights = [
        max(hero.status == "down", -(-hero.wounds // (1 + hero.has("Healthy"))))
        for hero in heroes
        if hero.status == "down" or not any(map(hero.condition, ailments.NO_HEALING))
    ]
    dying = any(hero.condition(name) for hero in heroes for name in ailments.FATAL)
    return min(max(nights, default=0), 1 if dying else 15)


def _stay(delve: Delve, nights: int, bill: int) -> None:
    delve.table.tell(Lodged(nights, bill))
    clock.spend(delve, nights * DAY, burning=False)
    for hero in delve.living():
        fortunes.mend(delve, hero, nights)


def _ask(delve: Delve, person: Townsperson) -> None:
    """Each has something true to say about the floor that the party was last on."""
    floor = delve.area.floor
    delve.world.attempted.add(f"asked/{person}/{floor}")
    areas = [area for area in delve.site.adventure.areas if area.floor == floor]
    foes = [group for area in areas for group in insight.lurking(delve, area)]
    fact = ""
    if person == "innkeeper" and foes:
        kind = max(foes, key=enemy.cost).members[0]
        fact = english.some(kind.count, kind.singular, kind.plural)
    elif person == "veteran":
        traps = (f for area in areas for f in area.features if f.kind == "trap")
        if trap := next((f for f in traps if f.id not in delve.world.overcome), None):
            delve.world.edges.add(trap.id)
            fact = trap.name
    elif person == "sexton":
        fact = english.listed(
            dict.fromkeys(g.members[0].plural for g in foes if enemy.read(g)[0].nature == "undead")
        )
    delve.table.tell(Gossiped(person, thing=fact) if fact else HadNoNews(person))
