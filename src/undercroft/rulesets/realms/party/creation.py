"""Rolling up a character: scores, race, career, then all that follows from them."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Stream, Table
from undercroft.rulesets.realms import events
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import (
    ABILITIES,
    ARMOUR,
    CAREERS,
    KIT,
    PRICES,
    RACES,
    STORY,
    WEAPONS,
    Career,
    Race,
)
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.kit.gear import Armour, MagicItem, Weapon, forbids, ware_note
from undercroft.rulesets.realms.kit.money import PENCE_IN_SHILLING
from undercroft.rulesets.realms.party import levels
from undercroft.rulesets.realms.party.decisions import (
    ChoiceText,
    Decisions,
    PlayerDecisions,
    RandomDecisions,
)

STANDARD_KIT = [name for name, kind in KIT.items() if kind.standard]
_APTITUDE = 11
_NO_ARMOUR = "no armour"
_USUAL_WEAPON = {"warrior": "longsword", "priest": "mace", "wizard": "dagger"}
# The first four are human, since only humans can rise to the end of a ten-floor dungeon.
_LINE_UP: tuple[tuple[Race, Career, str], ...] = (
    ("human", "warrior", "longsword"),
    ("human", "priest", "mace"),
    ("human", "wizard", "dagger"),
    ("human", "warrior", "warhammer"),
    ("dwarf", "warrior", "axe"),
    ("elf", "warrior", "longbow"),
    ("halfling", "warrior", "dagger"),
    ("human", "priest", "morning star"),
    ("elf", "wizard", "dagger"),
    ("human", "warrior", "falchion"),
    ("human", "warrior", "halberd"),
    ("human", "priest", "warhammer"),
)


def step_by_step(table: Table, level: int, house: HouseRules, taken: Collection[str]) -> Adventurer:
    player = PlayerDecisions(table)
    scores = []
    for ability in ABILITIES:
        scores.append(player.dice(ability, 3))
        table.tell(events.ScoreRolled(ability, scores[-1]))
    table.tell(Did("level-caps"))
    races = [race for race in RACES if RACES[race].highest_level >= level]
    race = player.pick("race", races, _show_race, *scores)
    career = player.pick("career", RACES[race].careers, partial(_show_career, race), *scores)
    player.name = player.word("character-name", unused_names(race, taken))
    hero = beginner(player.name, race, career, scores, player, house)
    if career == "warrior":
        hero.age = _choose_age(hero, player)
    own = hero.pence
    if career != "wizard":
        hero.pence += _savings(level) * PENCE_IN_SHILLING
    table.tell(events.StartedOut(hero.name, hero.hit_points, hero.age, _shillings(hero)))
    equip(hero, player, _USUAL_WEAPON[career])
    hero.pence = min(hero.pence, own)  # savings are for armour alone
    table.tell(Did("money-left", hero.name, count=_shillings(hero)))
    for _ in range(1, level):
        levels.rise(hero, player, house)
    return hero


def _choose_age(hero: Adventurer, player: PlayerDecisions) -> int:
    """A warrior may set out at any age short of retirement. These are ten or so of them."""
    retires = RACES[hero.race].retires
    ages = range(hero.age, retires, max(1, retires // 60) * 5)
    return int(player.pick("age", [str(age) for age in ages]))


def _show_race(race: Race) -> ChoiceText:
    kind = RACES[race]
    careers = english.listed(kind.careers, "or")
    return ChoiceText("race", (careers, kind.highest_level), "; ".join(kind.traits))


def _show_career(race: Race, career: Career) -> ChoiceText:
    kind = CAREERS[career]
    return ChoiceText(f"career-{career}", (RACES[race].hit_points or kind.hit_points, kind.prime))


def _show_ware(prices: Mapping[str, int], name: str) -> ChoiceText:
    return (
        ChoiceText("priced", (prices[name],), ware_note(name)) if name in prices else ChoiceText()
    )


def beginner(
    name: str,
    race: Race,
    career: Career,
    scores: Sequence[int],
    decisions: Decisions,
    house: HouseRules,
) -> Adventurer:
    """A first-level character, with starting money and nothing bought yet."""
    hero = Adventurer(id="", name=name, race=race, career=career)
    hero.might, hero.agility, hero.understanding, hero.luck = scores
    if race == "dwarf":
        hero.might += 2
    hero.hit_points = levels.base_hit_points(hero) + decisions.dice("hit points", 1)
    hero.pence = decisions.dice("starting money", 2) * 10 * PENCE_IN_SHILLING
    hero.background = decisions.word("background", STORY["backgrounds"])
    hero.virtue = decisions.word("virtue", STORY["virtues"])
    hero.flaw = decisions.word("flaw", STORY["flaws"])
    graduate(hero, house)
    if career == "wizard":
        levels.choose_focus(hero, decisions)
    return hero


def graduate(hero: Adventurer, house: HouseRules) -> None:
    """The age and the small things with which the Guild sends a character out."""
    schooled_until = CAREERS[hero.career].schooled_until
    hero.age = max(16, schooled_until - hero.understanding) if schooled_until else 15
    if hero.career == "priest":
        hero.herbs = hero.pots = 4
    elif hero.career == "wizard":
        hero.flasks = 3
    if not house.get("small-gear"):
        hero.kit = list(STANDARD_KIT)


def equip(hero: Adventurer, decisions: Decisions, preferred: str) -> None:
    """Spend their money on a weapon, armour and a shield, in that order."""

    def buy(topic: str, prices: dict[str, int], *otherwise: str) -> str:
        purse = _shillings(hero)
        wares = [name for name, price in prices.items() if price <= purse]
        bought = decisions.pick(topic, [*wares, *otherwise], partial(_show_ware, prices), purse)
        hero.pence -= prices.get(bought, 0) * PENCE_IN_SHILLING
        return bought

    weapons = {
        name: WEAPONS[name].price
        for name in sorted(WEAPONS, key=lambda name: name != preferred)
        if WEAPONS[name].price and not forbids(hero.race, hero.career, Weapon(name))
    }
    hero.weapon = Weapon(buy("first-weapon", weapons))
    kind = WEAPONS[hero.weapon.kind]
    if hero.career == "wizard" or kind.missile:
        hero.rank = "back"
    if hero.career == "wizard":
        return
    suits = {name: ARMOUR[name].price for name in reversed(ARMOUR)}
    if (suit := buy("first-armour", suits, _NO_ARMOUR)) != _NO_ARMOUR:
        hero.armour = Armour(suit)
    extras = {}
    if not kind.two_handed and hero.armour_takes_shield:
        extras["a shield"] = PRICES["shield"]
    if kind.light and hero.career == "warrior":
        second = {"a second weapon": kind.price}
        extras = second | extras if hero.race == "halfling" else extras | second
    extra = buy("off-hand", extras, "nothing")
    hero.shield, hero.paired = extra == "a shield", extra == "a second weapon"


def ready_made(stream: Stream, size: int, level: int, house: HouseRules) -> list[Adventurer]:
    party: list[Adventurer] = []
    for place in range(size):
        race, career, weapon = _LINE_UP[place % len(_LINE_UP)]
        if RACES[race].highest_level < level:
            race = "human"
        taken = [hero.name for hero in party]
        party.append(recruit(stream, race, career, level, house, taken, weapon, _savings(level)))
    if size == 1:
        party[0].wonders += [MagicItem("medicine", level=level)] * 2
    return party


def recruit(
    stream: Stream,
    race: Race,
    career: Career,
    level: int,
    house: HouseRules,
    taken: Collection[str] = (),
    weapon: str = "",
    savings: int = 0,
) -> Adventurer:
    """Applicants are rolled 3d6 in order until one suits the career and can afford armour."""
    guild = RandomDecisions(stream)
    name = stream.pick(unused_names(race, taken))
    weapon = weapon or _USUAL_WEAPON[career]
    nimble = career == "warrior" and (WEAPONS[weapon].missile or WEAPONS[weapon].light)
    prime = ABILITIES.index("agility" if nimble else CAREERS[career].prime)
    scores = [0] * len(ABILITIES)
    while scores[prime] < _APTITUDE:
        scores = [stream.dice(3) for _ in ABILITIES]
    hero = beginner(name, race, career, scores, guild, house)
    while _shillings(hero) < 50:
        hero = beginner(name, race, career, scores, guild, house)
    if career != "wizard":
        hero.pence += savings * PENCE_IN_SHILLING
    equip(hero, guild, weapon)
    for _ in range(1, min(level, hero.highest_level(bool(house.get("past-ten"))))):
        levels.rise(hero, guild, house)
    hero.age += hero.level - 1
    if career == "wizard":
        hero.ingredients = list(STORY["ingredients"][: max(0, hero.level - levels.HERO_LEVEL)])
    return hero


def unused_names(race: Race, taken: Collection[str]) -> list[str]:
    names = RACES[race].names
    return [name for name in names if name not in taken] or [
        f"{name} {len(taken)}" for name in names
    ]


def usual_armour(level: int) -> str:
    """What a fighting character of this level can be expected to have bought."""
    if level >= 8:
        return "full plate"
    return "half plate" if level >= 3 else "mail" if level == 2 else "leather"


def _savings(level: int) -> int:
    return 0 if level == 1 else ARMOUR[usual_armour(level)].price


def _shillings(hero: Adventurer) -> int:
    return hero.pence // PENCE_IN_SHILLING
