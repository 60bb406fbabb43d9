"""Pluck: one number for each character, and one die for everything."""

from importlib.resources import files
from typing import Literal

from undercroft import english
from undercroft.adventure.contents import Creatures
from undercroft.adventure.vocabulary import BANDS
from undercroft.crawl.toolkit import (
    AttackRoll,
    Battle,
    Blank,
    Characters,
    Combat,
    Event,
    Exploring,
    Fight,
    Foe,
    Fortunes,
    Hero,
    Hoard,
    Meter,
    Move,
    Muster,
    Phrasebook,
    Prospect,
    Reference,
    Ruleset,
    Sheet,
    Stocking,
    Tactics,
    Topic,
    Town,
    Trials,
    fighting,
    paper,
    party,
    yes_or_no,
)

FULL = 10
NAMES = ("Ash", "Bel", "Cob", "Dot", "Eel", "Fig", "Gil", "Hob", "Ivy", "Jem", "Kit", "Lob")
AMOUNTS = {"light": 1, "serious": 3, "grave": 6, "deadly": 10}
GRIT = {"weaker": 2, "equal": 4, "stronger": 6, "overwhelming": 40}


class Plucky(Hero, kw_only=True):
    pluck: int = FULL


class Scrap(Fight, kw_only=True):
    lurkers: int
    grit: int
    """The blows that it takes to win."""
    braced: bool = False


class Shaken(Event):
    tone = "harm"
    name: str
    amount: int


class Heartened(Event):
    name: str


class Swung(AttackRoll):
    name: str
    how: Literal["hit", "miss"]


class Tested(Event):
    name: str
    how: Literal["pass", "fail"]


def needed(band):
    return 2 + BANDS.index(band) * 4 // 5


def shake(delve, hero, amount):
    hero.pluck = max(0, hero.pluck - amount)
    delve.table.tell(Shaken(hero.name, amount))
    if not hero.pluck:
        party.bury(delve, hero)


def hearten(delve, heroes, amount):
    for hero in heroes:
        hero.pluck = min(FULL, hero.pluck + amount)
        delve.table.tell(Heartened(hero.name))


def strike(delve, hero):
    fight = delve.state.fight
    hit = delve.table.roll("strike", who=hero.id)[0] >= 3
    delve.table.tell(Swung(hero.name, "hit" if hit else "miss"))
    if hit:
        fight.grit -= 1
    elif not fight.braced and delve.table.confirm(yes_or_no("brace", (hero.name,), hero.id)):
        fight.braced = True
    else:
        shake(delve, hero, 2)
    if fight.grit <= 0 or not delve.able():
        fighting.end(delve, "won" if delve.able() else "lost")
    else:
        fight.round += 1


class PluckCharacters(Characters):
    blanks = (Blank("name", "Name", example="Mab"),)

    def ready_made(self, stream, size, level, house):
        return [Plucky(id="", name=name) for name in stream.shuffled(NAMES)[:size]]

    def from_paper(self, lines, house):
        return Plucky(id="", name=paper.name(lines))

    def sheet(self, hero, house):
        return Sheet("Adventurer", [Meter("Pluck", hero.pluck, FULL)])

    def traits(self, delve, hero):
        return ("rope",)


class PluckTrials(Trials):
    def prospect(self, delve, trial):
        hero = delve.foremost()
        return Prospect(hero, min(1, (7 - self._target(trial, hero)) / 6))

    def attempt(self, delve, trial, hero):
        passed = delve.table.roll(trial.skill, who=hero.id)[0] >= self._target(trial, hero)
        delve.table.tell(Tested(hero.name, "pass" if passed else "fail"))
        return passed

    def _target(self, trial, hero):
        luck = sum(1 if c.name in ("gifted", "enlarged") else -1 for c in hero.conditions)
        return min(6, needed(trial.band) - trial.edge - luck)


class PluckFortunes(Fortunes):
    def harm(self, delve, heroes, harm):
        for hero in heroes:
            shake(delve, hero, AMOUNTS[harm.severity])

    def heal(self, delve, heroes, heal):
        hearten(delve, heroes, AMOUNTS[heal.severity])

    def spoil(self, delve, heroes, spoil):
        for hero in heroes:
            shake(delve, hero, 1)

    def touch(self, delve, touch):
        shake(delve, delve.foremost(), 1)

    def rest(self, delve, count):
        hearten(delve, delve.present(), FULL)
        return count > 2


class PluckCombat(Combat):
    def begin(self, delve, group, opening):
        head_start = opening.edge + (opening.surprised == "foes")
        grit = max(1, GRIT[group.threat] - head_start)
        lurkers = sum(kind.count for kind in group.members)
        delve.state.fight = Scrap(group=group.id, lurkers=lurkers, grit=grit)

    def moves(self, delve, fight):
        hero = self._next(delve, fight)
        return [
            Move("strike", "strike", who=hero.id, chance=2 / 3, act=strike, args=(hero,)),
            Move("flee", "flee", who=hero.id, act=fighting.end, args=("fled",)),
        ]

    def battle(self, delve, fight):
        name = english.counted(fight.lurkers, "lurker")
        turn = self._next(delve, fight).id if delve.able() else None
        return Battle(fight.round, [Foe("them", name, "Lurker")], turn)

    def alarm(self, delve, fight):
        return sum(hero.pluck < 5 for hero in delve.state.heroes)

    def numbers(self, fight):
        return {"them": {"grit": fight.grit}}

    def set_number(self, delve, fight, foe, name, value):
        fight.grit = value

    def add_foe(self, delve, fight, kind):
        fight.lurkers += 1
        fight.grit += 1

    def remove_foe(self, delve, fight, foe):
        fighting.end(delve, "won")

    def _next(self, delve, fight):
        able = delve.able()
        return able[(fight.round - 1) % len(able)]


class PluckStocking(Stocking):
    def muster(self, stream, brief, order):
        count = 1 if order.number == "one" else 3
        lurkers = Creatures(name="Lurker", singular="lurker", plural="lurkers", count=count)
        return Muster((lurkers,), order.threat, toll=5 * GRIT[order.threat])

    def treasure(self, stream, brief, shares):
        return [Hoard(coins=1 + round(200 * share / sum(shares))) for share in shares]


class PluckTactics(Tactics):
    def health(self, view):
        return min(hero.pluck for hero in view.present) / FULL

    def fight(self, view, options, style):
        return options[0]

    def upkeep(self, view, options, style):
        if self.health(view) > 0.5:
            return None
        return next((option for option in options if option.id == "rest"), None)


class PluckReference(Reference):
    def listing(self):
        return {"monsters": [{"name": "Lurker", "source": "undercroft", "text": "It lurks."}]}

    def topics(self):
        return [Topic("Pluck", "Roll one die. A missed blow costs 2 pluck, of 10.", summary=True)]

    def test(self, test, level):
        return f"{needed(test.band)} or more on a die"

    def harm(self, harm, level):
        return f"{AMOUNTS[harm.severity]} pluck"

    def heal(self, heal, level):
        return f"{AMOUNTS[heal.severity]} pluck"

    def stat_lines(self, group):
        return [f"Beaten by {GRIT[group.threat]} blows."]


RULESET = Ruleset(
    name="pluck",
    title="Pluck",
    blurb="One number for each character, and one die for everything.",
    hero=Plucky,
    fight=Scrap,
    phrases=Phrasebook(files(__name__) / "wording.toml"),
    characters=PluckCharacters(),
    trials=PluckTrials(),
    fortunes=PluckFortunes(),
    combat=PluckCombat(),
    exploring=Exploring(),
    town=Town(),
    stocking=PluckStocking(),
    tactics=PluckTactics(),
    reference=PluckReference(),
)
