"""Who can cast a spell, and what it costs them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from undercroft import english
from undercroft.crawl.toolkit import Condition, Move, Phrase, Price, Used
from undercroft.rulesets.diceless.adventurer import TURN, Adventurer, Gear
from undercroft.rulesets.diceless.catalogue import PowerName
from undercroft.rulesets.diceless.events import Did
from undercroft.rulesets.diceless.fight.state import Delve, standing
from undercroft.rulesets.diceless.perils import wounds

SUBJECT = Phrase("sorcery")
_COSTS = {"cast": Phrase("a-wound"), "scroll": Phrase("the-scroll"), "staff": Phrase("a-charge")}


class Casting(NamedTuple):
    spell: PowerName
    hero: Adventurer
    source: Gear | None
    """A scroll or a staff. With neither, it costs a wound."""

    @property
    def means(self) -> Literal["cast", "scroll", "staff"]:
        if self.source is None:
            return "cast"
        return "scroll" if self.source.key == "scroll" else "staff"

    @property
    def id(self) -> str:
        verb = "read" if self.means == "scroll" else "cast"
        return f"{verb}:{english.slug(self.spell)}:{self.hero.id}"

    @property
    def cost(self) -> Phrase:
        return _COSTS[self.means]


def sorcerers(delve: Delve) -> list[Adventurer]:
    """Those who could work a spell here, if they had the means."""
    readers = [hero for hero in standing(delve) if "Bookish" in hero.talents]
    return [] if readers and delve.ruled("no-magic") else readers


def castings(delve: Delve, spell: PowerName) -> list[Casting]:
    return [casting for hero in sorcerers(delve) for casting in castings_by(hero, spell)]


def castings_by(hero: Adventurer, spell: PowerName) -> list[Casting]:
    """An apprentice at their last wound cannot cast: sorcery never kills its own."""
    ways = []
    for gear in hero.gear:
        if gear.key == "scroll" and gear.power == spell:
            ways.append(Casting(spell, hero, gear))
            break
    if hero.apprentice:
        staff = hero.holding("staff")
        if staff and staff.charges:
            ways.append(Casting(spell, hero, staff))
        elif hero.wounds_left:
            ways.append(Casting(spell, hero, None))
    return ways


def offer(casting: Casting, act: Callable[..., None], *args: object, verb: str = "cast") -> Move:
    return Move(
        casting.id,
        verb,
        (casting.hero.name, casting.spell),
        SUBJECT,
        who=casting.hero.id,
        note=casting.cost,
        means=casting.spell,
        price=None if casting.source else Price(1, "health"),
        costs=(casting.hero.id,),
        act=act,
        args=(*args, casting),
    )


def cast(delve: Delve, casting: Casting) -> None:
    spell, hero, source = casting
    delve.table.tell(Used(spell))
    delve.table.tell(Did(casting.means, hero.name, spell))
    if source is None:
        wounds.wound(delve, hero, 1)
        return
    delve.table.tell(Used(source.article.name))
    if source.key == "scroll":
        hero.part_with(source)
    else:
        source.charges -= 1


def lend(delve: Delve, hero: Adventurer, power: PowerName, turns: int) -> None:
    """A talent or a spell is theirs for this many turns after the present minute."""
    hero.shed(power)
    hero.conditions.append(Condition(power, delve.state.minutes + turns * TURN + 1))
