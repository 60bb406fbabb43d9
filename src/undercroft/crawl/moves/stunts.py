"""Rulings on what is improvised in a fight, from what the things and the foes are."""

from typing import Literal, NamedTuple

from undercroft.adventure.vocabulary import BANDS, Skill
from undercroft.crawl import events, inventory, menus, quarter
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.ideas import Deed, Idea
from undercroft.crawl.protocol.combat import Foe
from undercroft.crawl.protocol.stunts import Stunt, Upset
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Fight
from undercroft.engine.choices import Move, Option, Phrase, Target


class Trick(NamedTuple):
    skill: Skill
    upset: Upset
    told: events.StuntOutcome
    harm: Literal["", "blow", "fire"] = ""


TRICKS: dict[Deed, Trick] = {
    "cover": Trick("throwing", "stall", "blinded"),
    "trip": Trick("acrobatics", "floor", "floored"),
    "move": Trick("lifting", "floor", "rammed", "blow"),
    "snare": Trick("sleight of hand", "stall", "caught"),
    "take": Trick("sleight of hand", "hinder", "fumbles"),
    "pelt": Trick("throwing", "hinder", "struck", "blow"),
    "burn": Trick("throwing", "hinder", "scorched", "fire"),
    "distract": Trick("bluff", "stall", "diverted"),
    "frighten": Trick("intimidation", "stall", "wavers"),
    "persuade": Trick("persuasion", "stall", "wavers"),
    "climb": Trick("acrobatics", "hinder", "outflanked"),
    "hide": Trick("acrobatics", "cover", "sheltered"),
}
_BY_WORDS = ("frighten", "persuade")
_LET_GO = ("distract", "pelt", "trip", "cover")
"""What is used for one of these is thrown away."""


def moves(delve: Delve, offered: list[Move]) -> list[Move]:
    """It is the turn of whoever has the other moves."""
    if delve.rules.combat.stunts is None or all(move.verb == "flee" for move in offered):
        return []
    who, subject = offered[0].who, Phrase("the-fight")
    return [Move(ideas.VERB, ideas.VERB, (), subject, who=who, default=ideas.MENUS, act=_try)]


def foes(delve: Delve) -> list[Foe]:
    fight = delve.state.fight
    seen = delve.rules.combat.battle(delve, fight).foes if fight else []
    return [foe for foe in seen if not foe.ally and foe.health not in ("down", "fled")]


def name_of(foe: Foe) -> str:
    """As it stands in the middle of a sentence."""
    name = foe.name.partition(" (")[0]
    return name[0].lower() + name[1:] if name[-1].isdigit() or name.startswith("The ") else name


def _foe(delve: Delve, idea: Idea) -> Foe | None:
    return next((foe for foe in foes(delve) if idea.on in ("", foe.id)), None)


def _tried(delve: Delve, fight: Fight) -> list[Deed]:
    return [deed for deed in TRICKS if _memo(delve, fight, deed) in delve.world.attempted]


def _memo(delve: Delve, fight: Fight, deed: Deed) -> str:
    """No time passes in a fight, so the minute tells one from the next."""
    return f"stunt/{fight.group}/{delve.state.minutes}/{deed}"


def why_not(delve: Delve, fight: Fight, idea: Idea) -> events.Ruling | None:
    mind, rules = delve.site.groups[fight.group].mind, delve.rules.combat.stunts
    tried, tool = _tried(delve, fight), ideas.means_of(delve, idea)
    if idea.deed not in TRICKS or rules is None:
        return "no-leisure"
    if tool is None or tool.spend:
        return "lacking"
    if _foe(delve, idea) is None:
        return "absent"
    if idea.deed in tried or len(tried) >= rules.most:
        return "wise"
    if idea.means == ideas.COINS and delve.state.coins < max(1, idea.amount):
        return "short"
    if idea.deed == "burn" and (delve.ruled("wet") or "burn" not in tool.aims):
        return "too-wet" if delve.ruled("wet") else "no-flame"
    if mind == "mindless" and idea.deed in _BY_WORDS:
        return "mindless"
    lure = idea.deed == "distract" and idea.means == ideas.COINS
    return "beast" if mind == "animal" and lure else None


def objection(delve: Delve, fight: Fight, idea: Idea) -> events.Improvised | None:
    how = why_not(delve, fight, idea)
    name = delve.site.groups[fight.group].name
    return events.Improvised(name, ideas.means_name(delve, idea), idea.words, how) if how else None


def _try(delve: Delve, text: str) -> None:
    fight, rules = delve.state.fight, delve.rules.combat.stunts
    assert fight is not None and rules is not None
    if not (idea := _from_menus(delve, fight) if text == ideas.MENUS else Idea.read(text)):
        return
    if refusal := objection(delve, fight, idea):
        delve.table.tell(refusal)
        return
    foe, trick = _foe(delve, idea), TRICKS[idea.deed]
    assert foe is not None
    if idea.deed in _BY_WORDS and _losing(delve, fight):
        trick = trick._replace(upset="rout", told="routed")
    trial = _trial(delve, fight, idea, trick)
    who = delve.rules.combat.battle(delve, fight).turn
    doing = idea.said or delve.rules.narrator.words(Phrase(f"stunt-{idea.deed}", (name_of(foe),)))
    name = delve.hero(who).name if who else ""
    delve.table.tell(events.StuntTried("one" if who else "all", name, doing))

    def settle(passed: bool) -> bool:
        delve.world.attempted.add(_memo(delve, fight, idea.deed))
        _spend(delve, idea)
        delve.table.tell(events.StuntSettled(trick.told if passed else "failed", name_of(foe)))
        return passed

    rules.perform(delve, fight, Stunt(trick.upset, foe.id, trial, trick.harm, settle))


def _trial(delve: Delve, fight: Fight, idea: Idea, trick: Trick) -> Trial:
    """Something to do it with makes it easier. Words are harder, and so is each stunt after one."""
    group = delve.site.groups[fight.group]
    step = BANDS.index("moderate") - (idea.means != ideas.WITS) + (idea.deed in _BY_WORDS)
    step += bool(_tried(delve, fight)) + (group.threat == "overwhelming")
    skill = "animal handling" if (group.mind, idea.deed) == ("animal", "persuade") else trick.skill
    return Trial(skill, BANDS[min(step, len(BANDS) - 1)], "improvise")


def _losing(delve: Delve, fight: Fight) -> bool:
    """Half of them are out of it or badly hurt, and they have somewhere to run to."""
    side = [foe for foe in delve.rules.combat.battle(delve, fight).foes if not foe.ally]
    beaten = sum(foe.health in ("badly hurt", "down", "fled") for foe in side)
    return 2 * beaten >= len(side) and not quarter.will_stand(delve, fight)


def _spend(delve: Delve, idea: Idea) -> None:
    if idea.deed in _LET_GO and not ideas.is_needed(delve, idea.means):
        handful = max(1, idea.amount or min(10, delve.state.coins))
        inventory.lose(
            delve,
            [item.id for item in delve.world.pack if ideas.id_of(item) == idea.means][:1],
            coins=handful * (idea.means == ideas.COINS),
            rations=int(idea.means == "food"),
        )


def _from_menus(delve: Delve, fight: Fight) -> Idea | None:
    standing, who = foes(delve), delve.rules.combat.battle(delve, fight).turn
    possible = (Idea(deed, means="fire" if deed == "burn" else ideas.WITS) for deed in TRICKS)
    tricks = [
        (Option(one.deed, "named", (Phrase(f"stunt-{one.deed}", ("a foe",)),)), one)
        for one in possible
        if not why_not(delve, fight, one)
    ]
    idea = menus.pick(delve, "try-aim", tricks, (), who)
    if idea is None or idea.deed == "hide" or len(standing) < 2:
        return idea
    named = ((menus.naming(Target("foe", foe.id, foe.name)), foe.id) for foe in standing)
    foe = menus.pick(delve, "try-target", named, (), who)
    return idea._replace(on=foe) if foe else None
