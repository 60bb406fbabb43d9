"""The Adventurers' Guild: training, hired help, incomes and the Philosopher's Stone."""

from __future__ import annotations

from collections.abc import Callable

from undercroft import limits
from undercroft.crawl.toolkit import Move, PartyChanged, Phrase, Used, party
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import HIRELINGS, PRICES, STORY, WEAPONS
from undercroft.rulesets.realms.events import Did, Won
from undercroft.rulesets.realms.fight.state import Delve
from undercroft.rulesets.realms.kit import finds
from undercroft.rulesets.realms.kit.gear import (
    STONE,
    Armour,
    MagicItem,
    Weapon,
    forbids,
    listed_name,
)
from undercroft.rulesets.realms.kit.money import GOLD
from undercroft.rulesets.realms.party import creation, experience, levels
from undercroft.rulesets.realms.party.decisions import PlayerDecisions
from undercroft.rulesets.realms.town import legacies

SUBJECT = Phrase("adventurers-guild")
MOST_HIRELINGS = 2


def moves(delve: Delve) -> list[Move]:
    coins, offered = delve.state.coins, []

    def offer(
        verb: str,
        act: Callable[[Delve, Adventurer], None],
        hero: Adventurer,
        detail: str | int = "",
        *,
        final: bool = False,
    ) -> None:
        about = (hero.name, detail)
        offered.append(
            Move(
                f"{verb}:{hero.id}",
                verb,
                about,
                SUBJECT,
                who=hero.id,
                final=final,
                act=act,
                args=(hero,),
            )
        )

    own = [hero for hero in delve.able() if not hero.hired]
    for hero in own:
        if delve.house["training"] and experience.is_due(delve, hero) and coins >= _fee(hero):
            offer("train", _train, hero, _fee(hero))
        if hero.race == "elf":
            offer("change-career", change_career, hero, _other_career(hero))
        if hero.seat and len(hero.ingredients) == len(STORY["ingredients"]):
            offer("make-stone", _make_stone, hero)
        if hero.owns("stone") and not hero.stone_spent:
            offer("transmute", _transmute, hero)
        if len(own) > 1 and legacies.may_retire_early(delve, hero):
            offer("retire", legacies.retire, hero, final=True)
    hired = [hero for hero in delve.able() if hero.hired]
    for hireling in hired if own else ():
        offered.append(
            Move(
                f"dismiss:{hireling.id}",
                "dismiss",
                (hireling.name,),
                SUBJECT,
                costs=(hireling.id,),
                final=True,
                act=_dismiss,
                args=(hireling,),
            )
        )
    if len(hired) < MOST_HIRELINGS and len(delve.living()) < limits.PARTY:
        offered += (
            Move(
                f"hire:{job}",
                "hire",
                (job, kind.wage, hiring_fee(job)),
                SUBJECT,
                act=hire,
                args=(job,),
            )
            for job, kind in HIRELINGS.items()
            if coins >= hiring_fee(job)
        )
    return offered


def _fee(hero: Adventurer) -> int:
    return PRICES["training"] * hero.level


def _train(delve: Delve, hero: Adventurer) -> None:
    delve.state.coins -= _fee(hero)
    delve.table.tell(Did("guild-paid", hero.name, count=_fee(hero)))
    experience.level_up(delve, hero)


def _other_career(elf: Adventurer) -> str:
    return "warrior" if elf.career == "wizard" else "wizard"


def change_career(delve: Delve, elf: Adventurer) -> None:
    """What the new career forbids is put by, and taken out again on changing back."""
    elf.career = "warrior" if elf.career == "wizard" else "wizard"
    elf.other_levels = elf.level - elf.other_levels
    delve.table.tell(Did("new-career", elf.name, elf.career, elf.career_level))
    arms = [
        weapon for weapon in (elf.weapon, *elf.spares) if not forbids("elf", elf.career, weapon)
    ]
    best = max(
        arms,
        key=lambda w: (w.favourite, w.plus, w.value, not WEAPONS[w.kind].scholarly),
        default=STONE,
    )
    if best != elf.weapon:
        elf.wield(best)
    suits = [suit for suit in (elf.armour, elf.put_by) if suit]
    suits.sort(key=finds.protection, reverse=True)
    elf.armour = next((suit for suit in suits if not forbids("elf", elf.career, suit)), None)
    if elf.armour:
        suits.remove(elf.armour)
    elf.put_by = suits[0] if suits else None
    if elf.career == "wizard":
        elf.paired, elf.rank = False, "back"
        if not elf.focus:
            elf.flasks += 3
            levels.choose_focus(elf, PlayerDecisions(delve.table, elf))


def hiring_fee(job: str) -> int:
    """A week's wage, and the gear that the party must provide."""
    kind = HIRELINGS[job]
    return kind.wage + Weapon(kind.weapon).value + (Armour(kind.armour).value if kind.armour else 0)


def hire(delve: Delve, job: str) -> None:
    kind, table = HIRELINGS[job], delve.table
    names = creation.unused_names("human", [hero.name for hero in delve.state.heroes])
    hireling = Adventurer(
        id="",
        name=names[table.roll("name", 1, len(names), audience=())[0] - 1],
        hired=True,
        career="hireling",
        job=job,
        level=kind.hit_dice,
        hit_points=sum(table.roll("hit points", kind.hit_dice)),
        weapon=Weapon(kind.weapon),
        armour=Armour(kind.armour) if kind.armour else None,
        rank="front" if kind.armour else "back",
        age=20,
    )
    delve.state.coins -= hiring_fee(job)
    party.enlist(delve, hireling)
    table.tell(Won("hired", hireling.name, job, hiring_fee(job)))


def _dismiss(delve: Delve, hireling: Adventurer) -> None:
    hireling.status = "retired"
    delve.table.tell(PartyChanged(hireling.name, "leaves"))


def collect_income(delve: Delve, hero: Adventurer) -> None:
    """Tithes are 3d6 x 10 gold a month, and tuition fees 2d6 x 10."""
    if months := min(hero.months_owed, 1200):
        dice = 2 if hero.seat == "university" else 3
        coins = sum(delve.table.roll("income", dice * months, who=hero.id)) * 10 * GOLD
        delve.state.coins += coins
        hero.months_owed = 0
        delve.table.tell(Won("income", hero.name, hero.seat, coins))


def _make_stone(delve: Delve, wizard: Adventurer) -> None:
    wizard.ingredients, wizard.made_stone = [], True
    wizard.wonders.append(MagicItem("stone", level=wizard.level))
    delve.table.tell(Won("stone", wizard.name, wizard.seat))


def _transmute(delve: Delve, hero: Adventurer) -> None:
    coins = sum(delve.table.roll("gold", 3, who=hero.id)) * 10 * GOLD
    delve.state.coins += coins
    hero.stone_spent = True
    hero.wonders.append(MagicItem("elixir"))
    delve.table.tell(Won("transmutes", hero.name, count=coins))
    delve.table.tell(Used(listed_name("stone")))
