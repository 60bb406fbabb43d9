"""Making adventurers: ready-made, step by step, or from a paper sheet."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.adventure.vocabulary import Trait
from undercroft.crawl.protocol.characters import Blank, Characters, Meter, Sheet, Supplies
from undercroft.engine.choices import Option, Question, free_text
from undercroft.engine.streams import Stream
from undercroft.errors import RuleError
from undercroft.rulesets.diceless import wounds
from undercroft.rulesets.diceless.adventurer import MOST_ITEMS, WOUNDS, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import ARTICLES, PEOPLE, PICKS, SPELLS, TALENTS
from undercroft.rulesets.diceless.fight.state import Dive, Skirmish

KIT = ("backpack", "bedroll", "rope")
TALENTS_AT_START, PICKS_AT_START = 3, 2
TORCHES, RATIONS, POCKET_MONEY = 6, 7, 5
TALENT_COST = 7
POINTS_A_LEVEL = 2


def equipped(
    name: str, talents: Sequence[str], picks: Sequence[str], *, apprentice: bool = False
) -> Adventurer:
    return Adventurer(
        id="",
        name=name,
        talents=["Bookish"] if apprentice else list(talents),
        apprentice=apprentice,
        gear=[Gear.new(key) for key in (*picks, *KIT)],
        rank="front" if "armour" in picks or "shield" in picks else "back",
    )


def in_role(
    place: int, name: str, pick: Callable[[Sequence[str]], str], *, apprentice: bool
) -> Adventurer:
    """The character who stands `place`th in a ready-made party."""
    if apprentice:
        hero = equipped(name, (), (pick(("quarterstaff", "dagger")), "mirror"), apprentice=True)
    else:
        role = PEOPLE.roles[place % len(PEOPLE.roles)]
        hero = equipped(name, [pick(t) for t in role.talents], [pick(p) for p in role.picks])
    hero.story = pick(PEOPLE.apprentice_stories if apprentice else PEOPLE.stories)
    return hero


def unused_name(heroes: Sequence[Adventurer]) -> str:
    taken = {hero.name for hero in heroes}
    names = PEOPLE.names[len(heroes) * 7 % len(PEOPLE.names) :] + PEOPLE.names
    return next((n for n in names if n not in taken), f"{names[0]} {len(heroes) + 1}")


class Adventurers(Characters[Adventurer, Skirmish]):
    blanks = (
        Blank("name", "Name", example="Maud"),
        Blank("calling", "Calling", ("adventurer", "apprentice")),
        Blank(
            "talents", "Three talents (none for an apprentice)", example="Frugal, Healthy, Mighty"
        ),
        Blank("picks", "Two items", example="armour, axe"),
        Blank("wounds", "Wounds taken", example="0"),
        Blank("skill_points", "Skill points", example="0"),
        Blank("gender", "Gender"),
        Blank("story", "Story"),
    )

    def ready_made(
        self, stream: Stream, size: int, level: int, house: HouseRules
    ) -> list[Adventurer]:
        party = []
        stories = stream.shuffled(PEOPLE.stories)
        sorcery = house.get("apprentices", True) and stream.chance(0.6)
        for place, name in enumerate(stream.shuffled(PEOPLE.names)[:size]):
            hero = in_role(place, name, stream.pick, apprentice=bool(sorcery) and place % 6 == 3)
            hero.id = english.slug(name)
            hero.story = hero.story if hero.apprentice else stories[place]
            hero.skill_points = POINTS_A_LEVEL * (level - 1)
            party.append(hero)
        return party

    def create(self, delve: Dive, level: int) -> Adventurer:
        ask = delve.table.ask
        name = ask(free_text("name", unused_name(delve.state.heroes))).text[:60]
        callings = [Option(calling, calling) for calling in ("adventurer", "apprentice")]
        apprentice = bool(
            delve.house["apprentices"]
            and ask(Question("calling", callings, (name,))).id == "apprentice"
        )
        hero = equipped(name, (), (), apprentice=apprentice)
        while not apprentice and len(hero.talents) < TALENTS_AT_START:
            hero.talents.append(choose_talent(delve, hero, None))
        picks: list[str] = []
        while len(picks) < PICKS_AT_START:
            options = [
                Option(key, "named", (ARTICLES[key].name,), note=ARTICLES[key].text)
                for key in PICKS
                if hero.may_use(key) and key not in picks
            ]
            picks.append(ask(Question("pick", options, (name,))).id)
        hero = equipped(name, hero.talents, picks, apprentice=apprentice)
        stories = PEOPLE.apprentice_stories if apprentice else PEOPLE.stories
        story = stories[len(delve.state.heroes) % len(stories)]
        hero.story = ask(free_text("story", story, (name,))).text
        hero.skill_points = POINTS_A_LEVEL * (level - 1)
        return hero

    def from_paper(self, paper: Mapping[str, str], house: HouseRules) -> Adventurer:
        name = paper.get("name", "").strip()
        if not name:
            raise RuleError("A character needs a name.")
        calling = paper.get("calling", "").strip().lower() or "adventurer"
        if calling not in ("adventurer", "apprentice"):
            raise RuleError(f"{name}: the calling is adventurer or apprentice, not {calling!r}.")
        talents = _named(name, paper.get("talents", ""), {t: t for t in TALENTS}, "talent")
        picks = _named(name, paper.get("picks", ""), {ARTICLES[k].name: k for k in PICKS}, "item")
        if len(picks) > PICKS_AT_START:
            raise RuleError(f"{name}: a character chooses two items, not {len(picks)}.")
        hero = equipped(name, talents, picks, apprentice=calling == "apprentice")
        hero.talents = talents or hero.talents
        hero.wounds = _figure(name, paper, "wounds")
        hero.skill_points = _figure(name, paper, "skill_points")
        hero.gender, hero.story = paper.get("gender", "").strip(), paper.get("story", "").strip()
        self.vet(hero, house)
        if barred := [ARTICLES[key].name.lower() for key in picks if not hero.may_use(key)]:
            raise RuleError(f"{name}: an apprentice may not use {english.listed(barred, 'or')}.")
        return hero

    def vet(self, hero: Adventurer, house: HouseRules) -> None:
        if fault := _fault(hero, house):
            raise RuleError(f"{hero.name}: {fault}.")

    def outfit(self, hero: Adventurer) -> Supplies:
        return Supplies(POCKET_MONEY, TORCHES, RATIONS)

    def sheet(self, hero: Adventurer, house: HouseRules) -> Sheet:
        linguist = "Linguist" in hero.talents
        sections = [
            ("Talents", [f"{name}: {TALENTS[name].text}" for name in hero.talents]),
            ("Spells, a wound each", list(SPELLS) if hero.apprentice else []),
            ("Gear", [_listed(gear) for gear in hero.gear]),
            ("Story", [hero.story] if hero.story else []),
        ]
        stats = [
            ("Wounds", f"{hero.wounds} of {hero.most_wounds}"),
            ("Skill points", str(hero.skill_points)),
            ("Water", english.counted(hero.water, "day")),
            ("Languages", "Common and most others" if linguist else "Common"),
            ("Carrying", f"the {hero.duty}" if hero.duty else ""),
            ("Spells last", english.counted(hero.spell_turns, "turn") if hero.apprentice else ""),
            ("Gender", hero.gender),
        ]
        conditions = [f"{c.name} ({c.skill})" if c.skill else c.name for c in hero.conditions]
        return Sheet(
            "Sorcerer's apprentice" if hero.apprentice else english.listed(hero.talents),
            [Meter("Wounds left", hero.room if hero.living else 0, hero.most_wounds)],
            [stat for stat in stats if stat[1]],
            [section for section in sections if section[1]],
            conditions + ["armour off"] * hero.stripped,
        )

    def traits(self, delve: Dive, hero: Adventurer) -> Collection[Trait]:
        traits = {trait for gear in hero.gear if not gear.broken for trait in gear.article.traits}
        for name in (*hero.talents, *(condition.name for condition in hero.conditions)):
            if name in TALENTS and hero.has(name):
                traits.update(TALENTS[name].traits)
        if hero.condition("enlarged"):
            traits.add("strong")
        if hero.apprentice:
            traits.update(("arcane", "sorcery"))
        return traits

    def numbers(self, hero: Adventurer) -> dict[str, int]:
        return {"wounds": hero.wounds, "skill_points": hero.skill_points, "water": hero.water}

    def set_number(self, delve: Dive, hero: Adventurer, name: str, value: int) -> None:
        setattr(hero, name, max(0, value))
        if name == "wounds" and hero.living and hero.wounds > hero.most_wounds:
            wounds.die(delve, hero)


def choose_talent(delve: Dive, hero: Adventurer, who: str | None) -> str:
    options = [
        Option(name, "named", (name,), note=talent.text)
        for name, talent in TALENTS.items()
        if name not in hero.talents
    ]
    return delve.table.ask(Question("talent", options, (hero.name,), who)).id


def _fault(hero: Adventurer, house: HouseRules) -> str:
    if hero.apprentice and not house.get("apprentices", True):
        return "apprentices are not allowed in this game. Turn on the house rule apprentices"
    if hero.apprentice and hero.talents != ["Bookish"]:
        return "an apprentice has the Bookish talent and no other"
    if not hero.apprentice and len(set(hero.talents)) < max(TALENTS_AT_START, len(hero.talents)):
        return "an adventurer has at least three talents, all different"
    for talent in hero.talents:
        if talent not in TALENTS:
            return f"there is no talent called {talent!r}. Use {english.listed(TALENTS, 'or')}"
    for gear in hero.gear:
        if fault := gear_fault(gear):
            return fault
    if len(hero.gear) > MOST_ITEMS:
        return f"nobody can carry more than {MOST_ITEMS} items"
    if min(hero.wounds, hero.skill_points, hero.water, hero.forfeit, hero.spell_turns - 1) < 0:
        return "no figure on the sheet may be negative, and spells last at least a turn"
    if hero.living and (hero.wounds > WOUNDS + 5 or hero.forfeit >= WOUNDS):
        return f"nobody lives with {hero.wounds + hero.forfeit} wounds"
    return ""


def gear_fault(gear: Gear) -> str:
    if gear.key not in ARTICLES:
        return f"there is no item called {gear.key!r}. Use {english.listed(ARTICLES, 'or')}"
    powers = {"ring": TALENTS, "scroll": SPELLS}.get(gear.key)
    if powers and gear.power not in powers:
        return f"a {gear.key} holds one of {english.listed(powers, 'or')}, not {gear.power!r}"
    most = {"magic-armour": 3, "magic-shield": 2}.get(gear.key, 0)
    if not 0 <= gear.bonus <= most or gear.charges < 0:
        return f"the bonus of {gear.article.name.lower()} is 0 to {most}, and no charge is negative"
    return ""


def _listed(gear: Gear) -> str:
    article, name = gear.article, english.capital(gear.name)
    if gear.broken:
        return f"{name} (broken)"
    if article.shots or article.charges:
        return f"{name} ({english.counted(gear.charges, 'shot' if article.shots else 'charge')})"
    return f"{name} (an alchemist's)" if gear.brewed else name


def _named(name: str, typed: str, known: Mapping[str, str], what: str) -> list[str]:
    spellings = {english.slug(label): key for label, key in known.items()}
    if what == "item":
        spellings |= {
            "armor": "armour",
            "staff": "quarterstaff",
            "lockpick": "lock-pick",
            "crossbow": "bow",
        }
    words = [word.strip() for word in re.split(r"[,;\n]|\band\b", typed) if word.strip()]
    for word in words:
        if english.slug(word) not in spellings:
            choices = english.listed(known, "or")
            raise RuleError(f"{name}: there is no {what} called {word!r}. Use {choices}.")
    return [spellings[english.slug(word)] for word in words]


def _figure(name: str, paper: Mapping[str, str], blank: str) -> int:
    typed = paper.get(blank, "").strip() or "0"
    most = WOUNDS if blank == "wounds" else 999
    if not re.fullmatch(r"[0-9]{1,3}", typed) or int(typed) > most:
        label = blank.replace("_", " ")
        raise RuleError(f"{name}: {label} must be a whole number from 0 to {most}, not {typed!r}.")
    return int(typed)
