"""Making a character step by step, from a template or from scratch."""

from collections.abc import Iterable

from undercroft.crawl.toolkit import Option, Question, free_text, menus
from undercroft.english import slug
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import (
    ATTRIBUTES,
    EXTRANORMAL,
    GEAR,
    PEOPLE,
    PRICES,
    QUALITIES,
    SKILLS,
)
from undercroft.rulesets.d6.events import Won
from undercroft.rulesets.d6.fight.state import Delve
from undercroft.rulesets.d6.party import building, templates
from undercroft.rulesets.d6.party.building import DIE
from undercroft.rulesets.d6.town import market
from undercroft.rulesets.d6.trials import rolls

_NONE = Option("none", "none")
_SKILLS_BY_POWER = {"": "Wanderer", "magic": "Wizard", "miracles": "Cleric"}


def create(delve: Delve, level: int) -> Adventurer:
    taken = {hero.name for hero in delve.state.heroes}
    unused = next((name for name in PEOPLE.names if name not in taken), PEOPLE.names[0])
    name = menus.ask_name(delve.table, "name", unused)
    options = {t: Option(slug(t), "named", (t,), note=_outline(t)) for t in PEOPLE.templates}
    template = _choose(delve, "template", options, name, last=Option("scratch", "scratch"))
    hero = templates.bare(name, template) if template else _from_scratch(delve, name)
    suggestion = templates.suggested_skills(template or _SKILLS_BY_POWER[hero.power])
    typed = delve.table.ask(free_text("skills", building.write_skills(suggestion), (name,))).text
    hero.skills = building.read_skills(hero, typed)
    building.check_build(hero)
    hero.coins = templates.funds(hero)
    _qualities(delve, hero)
    _outfit(delve, hero)
    templates.season(hero, level)
    templates.ready_weapons(hero)
    hero.rank = "front" if hero.fights_close else "back"
    return hero


def _choose(
    delve: Delve,
    topic: str,
    options: dict[str, Option],
    *about: str | int,
    last: Option | None = None,
) -> str:
    """The key of the option that is chosen; empty for `last`."""
    offered = [*options.values(), last] if last else list(options.values())
    if len(offered) > 1:
        chosen = delve.table.ask(Question(topic, offered, about)).id
    else:
        chosen = offered[0].id
    return next((key for key, option in options.items() if option.id == chosen), "")


def _outline(template: str) -> str:
    printed = PEOPLE.templates[template]
    scores = [
        f"{name[:3].title()} {c}" for name, c in zip(ATTRIBUTES, printed.attributes, strict=True)
    ]
    power = [f"{printed.power.title()} {printed.extranormal}"] if printed.power else []
    return ", ".join([*scores, *power])


def _from_scratch(delve: Delve, name: str) -> Adventurer:
    """Only those codes are offered that leave the rest of the 18D a place to go."""
    hero = Adventurer(id="", name=name, attributes={}, body=1, most_body=1)
    powers = {power: Option(power, "named", (power.title(),)) for power in SKILLS.powers}
    power = _choose(delve, "power", powers, name, last=_NONE)
    hero.power = "magic" if power == "magic" else "miracles" if power else ""
    left, names = building.ATTRIBUTE_PIPS, [EXTRANORMAL] * bool(power) + list(ATTRIBUTES)
    while names:
        attribute = names.pop(0)
        low = max(DIE, left - building.HIGHEST_ATTRIBUTE * len(names))
        high = left - building.LOWEST_ATTRIBUTE * len(names)
        if attribute != EXTRANORMAL:
            high = min(high, building.HIGHEST_ATTRIBUTE)
        offered = (str(codes.of_score(score)) for score in range(low, high + 1))
        options = {code: Option(code, "named", (code,)) for code in offered}
        shown = (power if attribute == EXTRANORMAL else attribute).title()
        chosen = _choose(delve, "attribute", options, shown, str(codes.of_score(left)))
        hero.attributes[attribute] = codes.read(chosen).score
        left -= hero.attributes[attribute]
    hero.body = hero.most_body = building.BASE_BODY + _physique_roll(delve, hero)
    hero.take("dagger")
    hero.take("soft leather")
    return hero


def _physique_roll(delve: Delve, hero: Adventurer) -> int:
    """Here a Wild 1 is only a 1."""
    code = hero.code("physique")
    faces = delve.table.roll("Body Points", code.dice)
    return sum(faces) + code.pips + (rolls.exploding_die(delve, None) if faces[0] == 6 else 0)


def _qualities(delve: Delve, hero: Adventurer) -> None:
    """A Disadvantage pays for a Special Ability or a tie."""
    for topic, flawed, last in (("disadvantage", True, _NONE), ("advantage", False, None)):
        options = {
            name: Option(slug(name), "named", (name,), note=quality.text)
            for name, quality in QUALITIES.items()
            if (quality.kind == "disadvantage") == flawed
        }
        if not (chosen := _choose(delve, topic, options, hero.name, last=last)):
            return
        hero.qualities.append(chosen)


def _outfit(delve: Delve, hero: Adventurer) -> None:
    shelves: dict[str, Iterable[str]] = {
        "weapon": GEAR.weapons,
        "armour": GEAR.armour,
        "shield": GEAR.shields,
        "kit": GEAR.kit,
    }
    for what, shelf in shelves.items():
        wares = market.wares(hero, hero.coins, list(shelf))
        if bought := _choose(delve, "outfit", wares, hero.name, hero.coins, what, last=_NONE):
            hero.coins -= PRICES[bought]
            hero.take(bought)
            delve.table.tell(Won("buys", hero.name, bought, PRICES[bought]))
