"""The crawl's way in to town, replacements and endings."""

from undercroft.adventure.contents import Group, Item
from undercroft.crawl.toolkit import Move, Phrase, Price, Stream, Town, clock, yes_or_no
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import PRICES, RACES, WEAPONS, ConditionName
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.kit import burden, outfitting
from undercroft.rulesets.realms.kit.gear import Weapon
from undercroft.rulesets.realms.magic import heal
from undercroft.rulesets.realms.party import creation, experience
from undercroft.rulesets.realms.party.decisions import Asked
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
        _offer_cures(delve)
        for elf in [hero for hero in delve.living() if hero.race == "elf"]:
            player = Asked(delve.table, elf)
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
    coins, offered = delve.state.coins, []
    for hero in delve.present():
        for treatment, ills in _TREATMENTS.items():
            if coins >= (price := PRICES[treatment]) and any(map(hero.condition, ills)):
                key, about, args = f"{treatment}:{hero.id}", (hero.name, price), (hero, treatment)
                offered.append(
                    Move(
                        key,
                        treatment,
                        about,
                        HEALER,
                        target=hero.as_target,
                        price=Price(price, "coins"),
                        act=_treat,
                        args=args,
                    )
                )
    for body in heal.bodies(delve):
        if coins >= (price := PRICES["raising"] * body.level):
            about = (body.name, price)
            offered.append(
                Move(
                    f"raise:{body.id}",
                    "raise",
                    about,
                    HEALER,
                    target=body.as_target,
                    price=Price(price, "coins"),
                    act=_raise,
                    args=(body,),
                )
            )
    return offered


def _offer_cures(delve: Delve) -> None:
    price = PRICES["cure"]
    for hero in filter(health.is_sick, delve.living()):
        question = yes_or_no("last-cure", (hero.name, price), hero.id, standing=False)
        if delve.state.coins >= price and delve.table.confirm(question):
            _treat(delve, hero, "cure")


def _treat(delve: Delve, hero: Adventurer, treatment: str) -> None:
    delve.state.coins -= PRICES[treatment]
    delve.table.tell(Did("healer-paid", hero.name, count=PRICES[treatment]))
    health.cure(delve, hero, *_TREATMENTS[treatment])


def _raise(delve: Delve, body: Adventurer) -> None:
    price = PRICES["raising"] * body.level
    delve.state.coins -= price
    delve.table.tell(Did("healer-paid", body.name, count=price))
    heal.revive(delve, body)
