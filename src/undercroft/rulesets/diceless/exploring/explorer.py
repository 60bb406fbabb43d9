"""Exploring: five-minute turns, quick time, the torch and the map."""

from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import Exploring, Means, Move, Used, clock, surroundings
from undercroft.rulesets.diceless.adventurer import TURN, WATER_DAYS, Adventurer
from undercroft.rulesets.diceless.events import Did, Sensed, Won
from undercroft.rulesets.diceless.exploring import (
    avoiding_fights,
    hunting,
    insight,
    sneaking,
    solutions,
)
from undercroft.rulesets.diceless.fight import enemy, flight
from undercroft.rulesets.diceless.fight.state import Delve, DicelessFight
from undercroft.rulesets.diceless.magic import potions
from undercroft.rulesets.diceless.party import advancement, arrangements, kit
from undercroft.rulesets.diceless.records import DicelessRecords
from undercroft.rulesets.diceless.trials import stealth

TORCH_TURNS = 12


class DicelessExploring(Exploring[Adventurer, DicelessFight, DicelessRecords]):
    turn_minutes = TURN
    torch_minutes = TORCH_TURNS * TURN

    def moves(self, delve: Delve, facing: Group | None) -> list[Move]:
        if facing:
            return [
                *avoiding_fights.moves(delve, facing),
                *sneaking.moves(delve, facing),
                *insight.moves(delve, facing),
                *potions.moves(delve),
            ]
        return [
            *solutions.moves(delve),
            *insight.moves(delve, None),
            *potions.moves(delve),
            *advancement.moves(delve),
            *arrangements.moves(delve),
        ]

    def solutions(self, delve: Delve) -> list[Move]:
        return solutions.moves(delve)

    def means(self, delve: Delve) -> list[Means[Adventurer]]:
        return solutions.means(delve)

    def walking_minutes(self, delve: Delve, feet: int) -> int:
        records, heroes = delve.records, delve.able()
        pace = flight.QUICK_TIME if records.running else flight.PACE
        if all(hero.condition("quickened") for hero in heroes):
            return -(-feet * TURN // (2 * pace))
        minutes = -(-feet * TURN * (1 + flight.burdened(delve)) // pace)
        if records.running:
            records.winded += minutes
        # One person cannot hold both torch and pen, and so stops to draw.
        return minutes + (len(heroes) == 1 and self.mapping(delve))

    def entered(self, delve: Delve, first: bool) -> None:
        records, heroes = delve.records, delve.able()
        for hero in delve.state.heroes:
            hero.frail = bool(delve.house["tenth-wound-kills"])
        records.unwatched = False
        avoiding_fights.forget(delve)
        kit.share_duties(delve)
        if records.winded >= flight.TURNS_OF_BREATH * TURN:
            records.winded = 0
            delve.table.tell(Did("winded"))
            clock.spend_turn(delve)
        refill(delve)
        hunting.follow(delve)
        if first:
            if surroundings.light(delve) == "darkvision":
                delve.table.tell(Used("Nocturnal"))
            if seer := next((hero for hero in heroes if hero.has("Inspired")), None):
                insight.sense_evil(delve, seer)
            _see_lanterns(delve)
            hunting.prowl(delve)

    def size_up(self, delve: Delve, group: Group) -> None:
        avoiding_fights.size_up(delve, group)

    def new_floor(self, delve: Delve) -> None:
        records = delve.records
        records.floors, records.trips = records.floors + 1, 0
        advancement.award(delve)

    def judged(self, delve: Delve, group: str) -> str:
        return avoiding_fights.appraisal(delve.state.heroes, group)

    def noticed(self, delve: Delve, group: Group) -> bool:
        """Being alert shows only when someone tries to slip by, or it would give itself away."""
        if stealth.hidden(delve, group):
            return False
        # In an unlit room a torch shows, and so does a party that is groping along without one.
        # Rivals see no better in the dark than the party does.
        light, (band, plan) = surroundings.light(delve), enemy.read(group)
        specials = band.specials
        blundering = light == "torch" or (light == "dark" and "rivals" not in specials)
        return blundering or plan.hunts or "watchful" in specials

    def attacks(self, delve: Delve, group: Group) -> bool:
        return hunting.attacks(delve, group)

    def can_carry_light(self, delve: Delve) -> bool:
        return any(not hero.condition("held") for hero in delve.able())

    def mapping(self, delve: Delve) -> bool:
        records = delve.records
        return not (records.running or records.unmapped)

    def toll(self, delve: Delve, group: Group) -> int:
        return avoiding_fights.toll(delve, group)


def _see_lanterns(delve: Delve) -> None:
    """Rivals need light, and in an unlit place it gives them away."""
    for _, way in surroundings.ways(delve, delve.state.area):
        groups = [
            group
            for area in way.ahead
            if not area.lit and area.id not in delve.world.entered
            for group in insight.lurking(delve, area)
            if not group.asleep and "rivals" in enemy.read(group)[0].specials
        ]
        if groups:
            delve.table.tell(Sensed("lanterns", thing=way.heading))


def refill(delve: Delve) -> None:
    thirsty = [hero for hero in delve.present() if hero.water < WATER_DAYS]
    if thirsty and insight.watered(delve, delve.area):
        for hero in thirsty:
            hero.water = WATER_DAYS
        delve.table.tell(Won("water"))
