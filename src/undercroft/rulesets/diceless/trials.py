"""Tests without dice: the right talent passes, and anyone else chooses what to pay."""

from typing import NamedTuple

from undercroft import english
from undercroft.adventure.vocabulary import ATTRIBUTE_OF, BANDS, AreaRule, Band, Skill
from undercroft.crawl import clock, meeting, surroundings
from undercroft.crawl.events import Used
from undercroft.crawl.protocol.trials import Prospect, Trial, Trials
from undercroft.engine.choices import Option, Question
from undercroft.rulesets.diceless import enemy, kit, wounds
from undercroft.rulesets.diceless.adventurer import TURN, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import TALENTS
from undercroft.rulesets.diceless.events import Did, Suffered
from undercroft.rulesets.diceless.skirmish import Dive, Skirmish

PRICES = (0, 1, 2, 3, 4, 6)
"""In wounds, for each band."""
DIE_TO_BEAT = (0, 4, 5, 6, 6, 6)
TALENT_BANDS = 3
SILVER_A_WOUND = 10
TURNS_A_WOUND = 6
SEARCH_TURNS = 4
NOT_ALERT = 2 / 3

TALENTS_FOR: dict[Skill, tuple[str, ...]] = {
    skill: tuple(name for name, talent in TALENTS.items() if skill in talent.skills)
    for skill in ATTRIBUTE_OF
}


class Footing(NamedTuple):
    """How one character stands with a test."""

    step: int
    """The band that it comes to for them, as an index."""
    hero: Adventurer
    talent: str
    tool: Gear | None


def price_of(band: Band) -> int:
    return PRICES[BANDS.index(band)]


def social(skill: Skill) -> bool:
    return (ATTRIBUTE_OF[skill] == "charisma" and skill != "mettle") or skill in (
        "trading",
        "speaking",
    )


class Prices(Trials[Adventurer, Skirmish]):
    def prospect(self, delve: Dive, trial: Trial) -> Prospect[Adventurer] | None:
        heroes = delve.able()
        if not heroes:
            return None
        match trial.purpose:
            case "listen":
                return Prospect(heroes[0])
            case "search":
                cunning = next((hero for hero in heroes if hero.has("Cunning")), None)
                turns = 1 if cunning else SEARCH_TURNS
                return Prospect(cunning or heroes[0], note=english.duration(turns * TURN))
            case "sneak":
                quiet = all(_creeps(delve, hero, trial) for hero in delve.present())
                return Prospect(heroes[0], NOT_ALERT, _armour_note(heroes)) if quiet else None
            case "steal":
                thief = next((hero for hero in heroes if _thieving(hero)), None)
                if thief is None:
                    return None
                return Prospect(thief, NOT_ALERT, f"{thief.name}, {_thieving(thief)}")
        footing = min((_footing(delve, trial, hero) for hero in heroes), key=_promise)
        if trial.purpose == "pick" and not footing.talent:
            return None
        return Prospect(footing.hero, _chance(delve, footing), _note(delve, trial, footing))

    def attempt(self, delve: Dive, trial: Trial, hero: Adventurer) -> bool:
        match trial.purpose:
            case "listen":
                return True
            case "search":
                if hero.has("Cunning"):
                    delve.table.tell(Used("Cunning"))
                else:
                    clock.spend(delve, (SEARCH_TURNS - 1) * TURN)
                return True
            case "sneak" | "steal":
                return _unnoticed(delve, trial, hero)
        foe = surroundings.facing(delve) if trial.purpose == "improvise" else None
        if foe and foe.alert:
            delve.table.tell(Did("not-fooled", foe.name))
            return False
        if (
            trial.group
            and trial.group.mind == "foreign"
            and meeting.understands(delve, trial.group)
        ):
            delve.table.tell(Used("Linguist"))
        step, _, talent, tool = _footing(delve, trial, hero)
        if talent in TALENTS:
            kit.ready_for(delve, hero, talent)
            delve.table.tell(Used(talent))
        if talent or tool:
            delve.table.tell(
                Did(
                    "talent" if talent else "tool", hero.name, talent or (tool.name if tool else "")
                )
            )
        if step == 0:
            return True
        if delve.house["dice"]:
            (face,) = delve.table.roll(trial.skill, who=hero.id)
            passed = face >= DIE_TO_BEAT[step]
            delve.table.tell(Did("rolled-well" if passed else "rolled-ill", hero.name, count=face))
            return passed
        return _pay(delve, trial, hero, PRICES[step])


def _promise(footing: Footing) -> tuple[int, bool, int]:
    return footing.step, not footing.talent, -footing.hero.room


def _footing(delve: Dive, trial: Trial, hero: Adventurer) -> Footing:
    skill, attribute = trial.skill, ATTRIBUTE_OF[trial.skill]
    step = BANDS.index(trial.band) - trial.edge
    talent = next((name for name in TALENTS_FOR[skill] if _applies(delve, hero, name, skill)), "")
    for condition in hero.conditions:
        if condition.name == "gifted" and condition.skill == skill:
            talent = talent or "a sudden gift"
        elif condition.name == "dulled" and condition.skill == skill:
            talent, step = "", step + 1
        else:
            step += condition.name == "cursed" or _HAMPERS.get(condition.name) == attribute
    if social(skill) and (group := surroundings.facing(delve)):
        step -= f"understood/{group.id}" in delve.world.marks
    if delve.area.rules:
        step += sum(delve.ruled(rule) for rule, hampered in _RULES if hampered == attribute)
        step -= delve.ruled("weightless") and attribute in ("agility", "physique")
    tool = None if talent else kit.tool_for(delve, hero, skill)
    if talent:
        # Charm gets better terms, but those who bar the way still expect something.
        step -= TALENT_BANDS - (trial.purpose == "parley")
    step -= tool is not None
    return Footing(max(0, min(step, len(BANDS) - 1)), hero, talent, tool)


_HAMPERS = {
    "hindered": "agility",
    "marked": "charisma",
    "hungry": "physique",
    "shrunk": "physique",
    "enlarged": "coordination",
}
_RULES: tuple[tuple[AreaRule, str], ...] = (
    ("no-sight", "acumen"),
    ("no-hearing", "charisma"),
    ("no-touch", "coordination"),
    ("slow", "agility"),
)


def _applies(delve: Dive, hero: Adventurer, talent: str, skill: Skill) -> bool:
    if not hero.has(talent):
        return False
    if talent == "Gregarious":
        return not (delve.world.marks.get("oathbroken") or hero.condition("marked"))
    return skill != "lockpicking" or any(h.holding("lock-pick") for h in delve.present())


def _chance(delve: Dive, footing: Footing) -> float | None:
    if footing.step == 0:
        return 1.0
    return (7 - DIE_TO_BEAT[footing.step]) / 6 if delve.house["dice"] else None


def _note(delve: Dive, trial: Trial, footing: Footing) -> str:
    step, hero, talent, tool = footing
    parts = [f"{hero.name}, {talent}"] if talent else [f"with the {tool.name}"] if tool else []
    if talent in TALENTS and TALENTS[talent].unarmoured and hero.armoured:
        parts.append("armour off")
    if step and not delve.house["dice"]:
        bribe = _bribe(delve, trial, PRICES[step])
        cost = f"{bribe} silver" if bribe else english.counted(PRICES[step], "wound")
        parts.append(f"costs {cost} or the like")
    return "; ".join(parts)


def _bribe(delve: Dive, trial: Trial, price: int) -> int:
    """What people want in place of wounds. Those who bar the way ask it of everyone."""
    if trial.purpose == "parley" or (trial.purpose == "improvise" and surroundings.facing(delve)):
        return price * SILVER_A_WOUND * len(delve.present())
    return price * SILVER_A_WOUND if social(trial.skill) else 0


def _pay(delve: Dive, trial: Trial, hero: Adventurer, price: int) -> bool:
    state, options = delve.state, []
    bribe = _bribe(delve, trial, price)
    patient = (
        ATTRIBUTE_OF[trial.skill] in ("intellect", "acumen", "coordination")
        or trial.skill == "lifting"
    )
    spares = [gear for gear in hero.gear if gear.key != "backpack" and gear.value >= 3 * price - 3]
    spare = min(spares, key=lambda gear: gear.value, default=None)
    minutes = price * TURNS_A_WOUND * TURN
    if bribe and state.coins >= bribe:
        options.append(Option("silver", "pay-silver", (bribe,)))
    if not bribe and hero.room >= price:
        options.append(
            Option(
                "wounds", "pay-wounds", (hero.name, price), note=f"{hero.room - price} left after"
            )
        )
    if not bribe and patient and price <= 3:
        options.append(Option("time", "pay-time", (minutes,)))
    if spare and (not bribe or spare.value >= bribe):
        options.append(
            Option(
                "gear", "pay-gift" if bribe else "pay-gear", (hero.name, spare.name, spare.value)
            )
        )
    if hero.skill_points:
        options.append(Option("point", "pay-point", (hero.name,)))
    options.append(Option("fail", "pay-nothing"))
    chosen = "fail"
    if len(options) > 1:
        chosen = delve.table.ask(Question("price", options, (hero.name, trial.skill), hero.id)).id
    match chosen:
        case "silver":
            state.coins -= bribe
            delve.table.tell(Did("paid", count=bribe))
        case "wounds":
            hero.earn("sacrifice")
            wounds.wound(delve, hero, price)
        case "time":
            delve.table.tell(Did("toiled", hero.name, count=minutes))
            clock.spend(delve, minutes)
            meeting.noise(delve)
        case "gear" if spare:
            hero.earn("sacrifice")
            hero.part_with(spare)
            delve.table.tell(Suffered("lost", hero.name, spare.name))
        case "point":
            hero.skill_points -= 1
            delve.table.tell(Did("by-skill", hero.name))
        case _:
            delve.table.tell(Did("beyond", hero.name))
    return chosen != "fail"


def _creeps(delve: Dive, hero: Adventurer, trial: Trial) -> bool:
    """Anyone can creep past sleepers, or where nothing can be heard."""
    if hero.condition("invisible") or hero.condition("shrunk"):
        return True
    dulled = hero.condition("dulled")
    if hero.condition("enlarged") or (dulled and dulled.skill == "stealth"):
        return False
    gifted = hero.condition("gifted")
    talented = hero.has("Stealthy") or bool(gifted and gifted.skill == "stealth")
    return talented or trial.band == "easy" or delve.ruled("no-hearing")


def _thieving(hero: Adventurer) -> str:
    if hero.condition("invisible"):
        return "invisible"
    return next((talent for talent in ("Pickpocket", "Stealthy") if hero.has(talent)), "")


def _armour_note(heroes: list[Adventurer]) -> str:
    return "armour off" if any(hero.armoured for hero in heroes) else ""


def _unnoticed(delve: Dive, trial: Trial, hero: Adventurer) -> bool:
    """A third of foes are alert, and nobody knows which. Only the uncanny see the invisible."""
    creepers = delve.able() if trial.purpose == "sneak" else [hero]
    unseen = all(creeper.condition("invisible") for creeper in creepers)
    if not unseen:
        kit.strip(delve, creepers)
    group = trial.group
    if group is None:
        return True
    if unseen:
        band = enemy.read(group)[0]
        return band.nature == "living" and "watchful" not in band.specials
    if group.alert:
        return False
    talent = "Stealthy" if trial.purpose == "sneak" else _thieving(hero)
    if any(creeper.has(talent) for creeper in creepers):
        delve.table.tell(Used(talent))
    return True
