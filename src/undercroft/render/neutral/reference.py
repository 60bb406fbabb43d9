"""The key's tests, harm, creatures and money, in words that belong to no game."""

import re
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from undercroft import english
from undercroft.adventure.contents import Creatures, Group, Item, Test
from undercroft.adventure.effects import Afflict, Edge, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import Skill
from undercroft.crawl.catalogue import Catalogue
from undercroft.crawl.protocol.guise import Guise, roll_call
from undercroft.crawl.protocol.portrait import Portrait
from undercroft.crawl.protocol.reference import ListingRow, Reference, Topic
from undercroft.render.key.creatures import threat_of

_DATA = Catalogue("undercroft.render.neutral")
_METALS = ("gold", "silver", "copper")
_RESISTED = ("poison", "gas", "magic", "cold", "drowning")
_PEOPLES = ("raiders", "outlaws", "cultists", "waterfolk")


class _Yardstick(Struct):
    below: float
    people: str
    others: str


class _Words(Struct):
    bands: dict[str, str]
    skills: dict[str, str]
    powers: dict[str, str]
    armour: list[str]
    hide: list[str]
    yardsticks: list[_Yardstick]


@cache
def _words() -> _Words:
    return _DATA.read("words", _Words)


class NeutralReference(Reference):
    has_figures = False
    wandering = "Bring on the next when the party lingers, rests or makes a long noise."

    def __init__(self, game: Reference) -> None:
        self.game = game

    def listing(self) -> dict[str, list[ListingRow]]:
        return {"monsters": []}

    def topics(self) -> Sequence[Topic]:
        return _DATA.pages.topics

    def skill(self, skill: Skill) -> str:
        return _words().skills.get(skill, skill)

    def test(self, test: Test, level: int) -> str:
        return f"{_words().bands[test.band]} test of {self.skill(test.skill)}"

    def harm(self, harm: Harm, level: int) -> str:
        escape = "resisted" if harm.cause in _RESISTED else "dodged"
        return f"{harm.severity} harm" + f", unless {escape}" * harm.avoidable

    def heal(self, heal: Heal, level: int) -> str:
        return "from all harm" if heal.severity == "deadly" else f"from {heal.severity} harm"

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        return _DATA.pages.upshot(effect)

    def gear(self, item: Item) -> str:
        if not item.numbers:
            return item.text
        own = english.sentence(item.text) * (item.text != self.game.gear(item))
        return f"{own} {self.game.plain_gear(item)[1]}".strip()

    def money(self, coins: int) -> str:
        worth = self.game.coinage()
        metal = next((f"{metal} " for metal in _METALS if worth.get(metal) == 1), "")
        return english.counted(coins, f"{metal}coin")

    def stat_lines(self, group: Group) -> list[str]:
        if (threat := threat_of(group)).startswith("no fighter"):
            return [f"{english.listed(roll_call(group, k) for k in group.members)}: {threat}."]
        *others, last = (self._creatures(group, kind) for kind in group.members)
        return [*others, f"{last} {english.sentence('together, ' * bool(others) + threat)}"]

    def _creatures(self, group: Group, kind: Creatures) -> str:
        several, who = kind.count > 1, roll_call(group, kind)
        cast = group.casting if kind is group.members[0] else None
        drawn = self.game.portrait(group, kind)
        if drawn is None:
            powers = (_words().powers[power] for power in (cast and cast.powers) or ())
            return " ".join((english.sentence(who), *powers))
        attack = _attack(drawn._replace(attack=(cast and cast.attack) or drawn.attack), several)
        person = group.folk in _PEOPLES and group.mind in ("speaks", "foreign")
        armour = (_words().armour if person else _words().hide)[drawn.armour]
        tough = f"{'each ' * several}as tough as {_yardstick(drawn, kind, person=person)}"
        shown = Guise(attack.removeprefix("each ")).shoots
        told = (power for power in drawn.powers if not shown or power != _words().powers["missile"])
        body = ", ".join(filter(None, (tough, armour)))
        return " ".join((f"{who}: {'; '.join(filter(None, (body, attack)))}.", *told))


def _yardstick(drawn: Portrait, kind: Creatures, *, person: bool) -> str:
    """A wolf is not likened to a wolf."""
    stick = next(stick for stick in _words().yardsticks if drawn.toughness < stick.below)
    first, second = (stick.people, stick.others) if person else (stick.others, stick.people)
    return second if first.split()[-1] in kind.singular else first


def _attack(drawn: Portrait, several: bool) -> str:
    often = {1: "", 2: "twice", 3: "three times"}.get(drawn.blows, "many times")
    attack = re.sub(r"^hits$", "", drawn.attack) or "strikes" * bool(often)
    return attack and "each " * several + attack + f", {often} a round" * bool(often)
