"""What the place does to characters: traps, healing, spoilt gear, treasure and rest."""

from collections.abc import Sequence

from undercroft.adventure.contents import Group, Item
from undercroft.adventure.effects import Afflict, Cure, Harm, Heal, Spoil, Touch
from undercroft.crawl.toolkit import OPPOSITE_SIZE, Condition, Fortunes, describing, features

from . import bestiary, curses, dice, experience, health, pace, trials
from .adventurer import Adventurer
from .catalogue import GEAR, TABLES
from .state import BxFight, BxRecords, Delve, Did, Suffered, Won

_TOUCH_XP = 50


def harm_dice(harm: Harm, level: int) -> dice.Dice:
    return dice.read(TABLES.harm[harm.severity][min(2, (level - 1) // 2)])


def gear_of(item: Item) -> str:
    return name if isinstance(name := item.numbers.get("gear"), str) and name in GEAR else ""


def sleep(delve: Delve, hero: Adventurer) -> None:
    hero.spells = list(hero.prepared)
    if hero.hp < hero.most_hp and "restless" not in hero.figures.flags:
        health.restore(delve, hero, delve.table.roll("healing", 1, 3)[0])


class BxFortunes(Fortunes[Adventurer, BxFight, BxRecords, str]):
    rest_minutes = 9 * pace.HOUR

    def harm(self, delve: Delve, heroes: Sequence[Adventurer], harm: Harm) -> None:
        """Light harm is a price, and leaves at least 1 hit point."""
        damage, save = harm_dice(harm, delve.floor.level), TABLES.save_against[harm.cause]
        for hero in heroes:
            if not (harm.avoidable and health.saves(delve, hero, save, 0, harm.cause)):
                amount = damage.roll(delve.table, "damage")
                amount = min(amount, hero.hp - 1) if harm.severity == "light" else amount
                if amount <= 0 or (harm.cause == "fall" and delve.ruled("weightless")):
                    delve.table.tell(Did("unharmed", hero.name))
                else:
                    health.hurt(delve, hero, amount, harm.cause, damage.number)

    def heal(self, delve: Delve, heroes: Sequence[Adventurer], heal: Heal) -> None:
        healing = dice.read(TABLES.healing[heal.severity])
        for hero in (hero for hero in heroes if hero.hp < hero.most_hp):
            health.restore(delve, hero, healing.roll(delve.table, "healing"))

    def spoil(self, delve: Delve, heroes: Sequence[Adventurer], spoil: Spoil) -> None:
        for hero in heroes:
            kit = [name for name in hero.gear if GEAR[name].kind == "kit" and GEAR[name].price]
            if spoil.gear != "kit":
                health.impose(delve, [hero], TABLES.brings[spoil.gear])
            elif kit:
                hero.drop(lost := min(kit, key=lambda name: GEAR[name].price))
                delve.table.tell(Suffered("loses", hero.name, lost))
            else:
                delve.table.tell(Did("nothing-to-lose", hero.name))

    def touch(self, delve: Delve, touch: Touch) -> None:
        hero, rumours = delve.foremost(), delve.site.adventure.story.rumours
        if touch.what == "flaw" and not trials.roll(delve, hero, trials.check(hero, "mettle")):
            self.afflict(delve, [hero], Afflict(condition="cursed", minutes=pace.HOUR))
        elif touch.what == "gift":
            features.uncover(delve)
            delve.world.edges.update(feature.id for feature in delve.area.features)
        elif touch.what == "tie" and (
            unheard := [r for r in rumours if r not in delve.world.clues]
        ):
            describing.learn(delve, unheard[0])
        elif touch.what == "magic" and (casters := [h for h in delve.able() if h.kind.magic]):
            hero, names = casters[0], experience.spells_of(casters[0], 1)
            hero.gear += (f"scroll of {names[delve.table.roll('spell', 1, len(names))[0] - 1]}",)
            delve.table.tell(Won("carries", hero.name, f"a {hero.gear[-1]}"))
        hero.xp += _TOUCH_XP
        delve.table.tell(Won("xp", hero.name, count=_TOUCH_XP))

    def afflict(self, delve: Delve, heroes: Sequence[Adventurer], afflict: Afflict) -> None:
        for hero in heroes:
            hero.shed(OPPOSITE_SIZE.get(afflict.condition, afflict.condition))
        super().afflict(delve, heroes, afflict)

    def cure(self, delve: Delve, heroes: Sequence[Adventurer], cure: Cure) -> None:
        names = {each for name in cure.conditions for each in (name, *TABLES.kindred.get(name, ()))}
        for hero, condition in [(h, c) for h in heroes for c in h.conditions if c.name in names]:
            self.recover(delve, hero, condition)

    def recover(self, delve: Delve, hero: Adventurer, condition: Condition[str]) -> None:
        if hero.living and condition.name == "envenomed" and condition.until <= delve.state.minutes:
            delve.table.tell(Suffered("kill", hero.name))
            health.kill(delve, hero)
        elif hero.living:
            super().recover(delve, hero, condition)
            if condition.name == "curse-bound":
                hero.gear = tuple(name for name in hero.gear if not GEAR[name].seems)
            health.wake(delve, hero)

    def receive(self, delve: Delve, item: Item) -> bool:
        """It goes to whoever can use it and has the fewest magic things of its kind."""
        if not (name := gear_of(item)) or not delve.present():
            return False

        def claim(hero: Adventurer) -> tuple[int, ...]:
            alike = sum(
                GEAR[own].kind == GEAR[name].kind and not GEAR[own].price for own in hero.gear
            )
            misplaced = (hero.rank == "front") == (GEAR[name].kind in ("bow", "kit"))
            useless = GEAR[name].kind == "shot" and (GEAR[name].like or name) not in hero.shoots
            return useless or not hero.kind.may_use(name), hero.hired, alike, misplaced

        hero = min(delve.present(), key=claim)
        delve.table.tell(Won("carries", hero.name, item.name))
        curses.bestow(delve, hero, name)
        if GEAR[name].shoots:
            hero.load()
        return True

    def enriched(self, delve: Delve, coins: int, items: Sequence[Item]) -> None:
        delve.records.haul += coins
        delve.records.xp += coins + sum(item.value for item in items if item.kind == "goods")

    def overcame(self, delve: Delve, group: Group, how: str) -> None:
        """Those who are outwitted count as defeated. A fight makes its own count."""
        if how == "wits" and group.attitude == "hostile":
            delve.records.xp += sum(bestiary.stats_of(k).xp * k.count for k in group.members)

    def time_passes(self, delve: Delve, minutes: int) -> None:
        if not delve.state.fight:
            health.shake_off(delve)
        for hero in delve.state.heroes:
            if "ring of regeneration" in hero.gear and hero.living:
                health.restore(delve, hero, 6 * minutes)
            if hero.conditions and hero.living and (infection := hero.condition("infected")):
                curses.fester(delve, hero, infection, minutes)

    def rest(self, delve: Delve, count: int) -> bool:
        for hero in delve.present():
            if delve.state.rations:
                delve.state.rations -= 1
                self.cure(delve, [hero], Cure(conditions=("hungry",)))
            elif not hero.condition("hungry"):
                self.afflict(delve, [hero], Afflict(condition="hungry"))
            sleep(delve, hero)
        delve.records.rested = delve.records.checked = delve.state.minutes
        safe = pace.behind_a_door(delve) or delve.house["wanderers"] == "never"
        return not safe and pace.in_secret(delve, "wanderers", [count])
