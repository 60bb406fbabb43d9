"""The crawl's way in to town, replacements and endings."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from undercroft.adventure.contents import Group, Item
from undercroft.crawl.toolkit import Move, Phrase, Stream, Town, clock, shops
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import PRICES, RACES, WEAPONS, ConditionName
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.kit import burden, outfitting
from undercroft.rulesets.realms.kit.gear import Weapon
from undercroft.rulesets.realms.magic import heal
from undercroft.rulesets.realms.party import creation, experience
from undercroft.rulesets.realms.party.decisions import PlayerDecisions
from undercroft.rulesets.realms.perils import calendar, health
from undercroft.rulesets.realms.records import RealmsRecords
from undercroft.rulesets.realms.town import guild, legacies, market

ROAD_MINUTES = 4 * 60
NIGHT_MINUTES = 16 * 60
HEALER = Phrase("healer")
_TREATMENTS: dict[str, tuple[ConditionName, ...]] = {
    "cure": ("poisoned", "diseased", "hindered", "dulled"),
    "uncurse": ("cursed", "marked", "shrunk", "enlarged"),
}


class RealmsTown(Town[Adventurer, RealmsFight, RealmsRecords]):
    lingering = tuple(health.SICKNESS)
    trip_minutes = 2 * ROAD_MINUTES + NIGHT_MINUTES

    def journey(self, delve: Delve) -> Group | None:
        clock.spend(delve, ROAD_MINUTES, burning=False)
        return None

    def arrive(self, delve: Delve) -> None:
        delve.table.tell(Did("inn"))
        for hero in delve.present():
            health.restore(hero)
            health.cure(delve, hero, "hungry")
            guild.collect_income(delve, hero)
            _make_good(delve, hero)
        experience.take_stock(delve)

    def depart(self, delve: Delve) -> None:
        """The night is counted on leaving, so that the sick reach the healer first."""
        clock.spend(delve, NIGHT_MINUTES, burning=False)
        for hero in delve.present():
            hero.fatigue = 0
        if burden.reweigh(delve):
            delve.table.tell(Did("overloaded"))

    def moves(self, delve: Delve) -> list[Move]:
        return [*_healer(delve), *market.moves(delve), *guild.moves(delve), outfitting.REARRANGE]

    def price(self, delve: Delve, goods: Item) -> int:
        return market.haggle(delve, goods.value)

    def died(self, delve: Delve, hero: Adventurer) -> None:
        legacies.died(delve, hero)

    def may_replace(self, delve: Delve, fallen: Adventurer) -> bool:
        """At once, as the book advises, so that nobody sits out."""
        return True

    def newcomer(self, delve: Delve, fallen: Adventurer, hireling: Adventurer | None) -> Adventurer:
        """Of the party's level, with basic gear. The dead hand on their potions and the like."""
        level = max(fallen.level, delve.rules.characters.level(delve.living()))
        stream = Stream("newcomer", *delve.table.roll("newcomer", 6, audience=()))
        race = (
            fallen.race
            if fallen.status == "dead" and RACES[fallen.race].highest_level > level
            else "human"
        )
        career = "warrior" if hireling else fallen.career
        taken = [hero.name for hero in delve.state.heroes]
        savings = 0 if level == 1 else 40 if level == 2 else 320
        hero = creation.recruit(
            stream,
            "human" if hireling else race,
            career,
            level,
            delve.house,
            taken,
            savings=savings,
        )
        hero.pence = 0
        if fallen.status == "dead" and not fallen.lost:
            hero.wonders = [wonder for wonder in fallen.wonders if wonder.kind != "ring"]
            fallen.wonders = []
        return hero

    def recruited(self, delve: Delve, hero: Adventurer) -> None:
        legacies.note_recruit(delve, hero)

    def ending(self, delve: Delve) -> None:
        # Levels and retirement bring questions, and a game is not over while one is open.
        ending, delve.state.over = delve.state.over, None
        experience.take_stock(delve)
        legacies.ending(delve, won=ending == "won")
        sick = filter(health.is_sick, delve.living())
        shops.offer_last_cures(delve, sick, PRICES["cure"], partial(_treat, "cure"))
        for elf in [hero for hero in delve.living() if hero.race == "elf"]:
            player = PlayerDecisions(delve.table, elf)
            careers = sorted(RACES["elf"].careers, key=lambda career: career != elf.career)
            if player.pick("next-career", careers) != elf.career:
                guild.change_career(delve, elf)
        delve.state.over = ending

    def between_adventures(self, hero: Adventurer) -> None:
        """A month goes by."""
        health.restore(hero)
        hero.luck_checks = 0
        hero.wonders = [wonder for wonder in hero.wonders if wonder.kind != "ring"]
        if hero.career == "priest":
            hero.herbs = max(hero.herbs, 4)
        calendar.month_passes(hero)


def _make_good(delve: Delve, hero: Adventurer) -> None:
    """Small gear is taken for granted, and the Guild sends nobody out empty-handed."""
    if hero.hired:
        return
    if not delve.house["small-gear"]:
        hero.kit = list(dict.fromkeys([*creation.STANDARD_KIT, *hero.kit]))
    if WEAPONS[hero.weapon.kind].makeshift and not hero.spares:
        hero.weapon = Weapon("dagger" if hero.career == "wizard" else "club")
        delve.table.tell(Did("lent", hero.name, hero.weapon.kind))


def _healer(delve: Delve) -> list[Move]:
    offered = []

    def offer(verb: str, hero: Adventurer, fee: int, work: Callable[..., None]) -> None:
        if fee <= delve.state.coins:
            move = shops.service(f"{verb}:{hero.id}", (hero.name,), HEALER, fee, work, hero)
            move.target = hero.as_target
            offered.append(move)

    for hero in delve.present():
        for treatment, ills in _TREATMENTS.items():
            if hero.conditions and hero.suffers(ills):
                offer(treatment, hero, PRICES[treatment], partial(_treat, treatment))
    for body in heal.bodies(delve):
        offer("raise", body, PRICES["raising"] * body.level, _raise)
    return offered


def _treat(treatment: str, delve: Delve, hero: Adventurer, fee: int) -> None:
    delve.table.tell(Did("healer-paid", hero.name, count=fee))
    health.cure(delve, hero, *_TREATMENTS[treatment])


def _raise(delve: Delve, body: Adventurer, fee: int) -> None:
    delve.table.tell(Did("healer-paid", body.name, count=fee))
    heal.revive(delve, body)
