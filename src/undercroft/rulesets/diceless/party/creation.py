"""Making adventurers: ready-made, or step by step."""

from collections.abc import Callable, Sequence

from undercroft import english
from undercroft.adventure.model import HouseRules
from undercroft.crawl.toolkit import Option, Question, Stream, free_text, menus
from undercroft.rulesets.diceless.adventurer import Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import GEAR_KINDS, PEOPLE, PICKS, TALENTS
from undercroft.rulesets.diceless.fight.state import Delve

KIT = ("backpack", "bedroll", "rope")
TALENTS_AT_START, PICKS_AT_START = 3, 2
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


def ready_made(stream: Stream, size: int, level: int, house: HouseRules) -> list[Adventurer]:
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


def create(delve: Delve, level: int) -> Adventurer:
    ask = delve.table.ask
    name = menus.ask_name(delve.table, "name", unused_name(delve.state.heroes))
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
            Option(key, "named", (GEAR_KINDS[key].name,), note=GEAR_KINDS[key].text)
            for key in PICKS
            if hero.may_use(key) and key not in picks
        ]
        picks.append(ask(Question("pick", options, (name,))).id)
    hero = equipped(name, hero.talents, picks, apprentice=apprentice)
    hero.gender = menus.ask_name(delve.table, "gender", "", (name,))
    stories = PEOPLE.apprentice_stories if apprentice else PEOPLE.stories
    story = stories[len(delve.state.heroes) % len(stories)]
    hero.story = ask(free_text("story", story, (name,))).text
    hero.skill_points = POINTS_A_LEVEL * (level - 1)
    return hero


def choose_talent(delve: Delve, hero: Adventurer, who: str | None) -> str:
    options = [
        Option(name, "named", (name,), note=talent.text)
        for name, talent in TALENTS.items()
        if name not in hero.talents
    ]
    return delve.table.ask(Question("talent", options, (hero.name,), who)).id
