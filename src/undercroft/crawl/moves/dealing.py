"""Rulings on what is tried with creatures: gifts, tricks, threats and pleas."""

import re

from undercroft.adventure.contents import Group
from undercroft.adventure.vocabulary import Band, Skill
from undercroft.crawl import clock, events, informing, inventory, surroundings
from undercroft.crawl.moves import asking, factions, ideas, reactions
from undercroft.crawl.moves.trying import Try

_TESTS: dict[ideas.Deed, tuple[Skill, Band]] = {
    "distract": ("bluff", "difficult"),
    "frighten": ("intimidation", "very difficult"),
    "persuade": ("persuasion", "very difficult"),
    "deceive": ("bluff", "very difficult"),
    "snare": ("traps", "difficult"),
    "trip": ("acrobatics", "difficult"),
    "move": ("lifting", "difficult"),
    "pelt": ("throwing", "moderate"),
    "cross": ("acrobatics", "very difficult"),
    "show": ("persuasion", "moderate"),
    "bribe": ("persuasion", "difficult"),
}
_FIRST_BLOWS = ("snare", "trip", "move", "pelt")
_A_PITTANCE = 10
_BID = re.compile(r"^buy (?:the|his|her|that) |^offer .* for (?:the|his|her|their|that|what|it)")
_FEE = re.compile(r"\b(?:trouble|help|time|pains|silence|news|story|way|knows?|saw|heard)\b")


def rule(attempt: Try, group: Group) -> None:
    delve, deed = attempt.delve, attempt.idea.deed
    bars = surroundings.opposes(delve, group)
    if deed == "ask":
        asking.ask(delve, group, attempt.idea.about)
        return
    if deed in ("give", "bribe") and not bars and _is_a_bid(attempt.idea):
        attempt.tell("unsold")
        return
    if deed in ("give", "help") or (deed == "bribe" and not bars):
        if deed == "help":
            attempt.tell("handled")
            clock.spend_turn(delve)
        else:
            give(attempt)
        _thank(attempt, group, bars=bars)
        return
    if deed == "show" and not bars:
        attempt.tell("handled")
        attempt.remember()
        asking.ask(delve, group, delve.rules.narrator.words(attempt.means.name))
        delve.world.edges.add(group.id)
        attempt.tell("heeded")
        return
    skill, band = _TESTS[deed]
    if deed == "persuade" and group.mind == "animal":
        skill = "animal handling"
    if deed == "bribe" and attempt.idea.means == ideas.COINS and attempt.idea.amount < _A_PITTANCE:
        band = "heroic"
    violent = deed in _FIRST_BLOWS
    spoken = deed in ("show", "persuade", "deceive", "frighten", "bribe")
    band = band if bars or violent else "moderate"
    if (passed := attempt.passes(skill, band, quietly=spoken)) is None:
        return
    if passed and bars and attempt.idea.said.startswith("challenge"):
        attempt.tell("dared")
        reactions.provoke(delve, group, "foes")
        return
    if spoken:
        attempt.tell("swayed" if passed else "unswayed")
    if deed == "bribe" and passed:
        give(attempt)
    elif deed == "bribe":
        attempt.tell("spurned")
    if violent or (deed == "cross" and bars and not passed):
        factions.attacked(delve, group)
        reactions.provoke(delve, group, "foes" if passed else None)
        return
    if not passed and bars:
        reactions.rouse(delve, group)
    elif not passed:
        if not spoken:
            delve.table.tell(events.GroupDid(group.name, "unmoved"))
    elif not bars:
        _win_over(attempt, group)
    elif deed in ("frighten", "bribe"):
        reactions.overcome(delve, group)
    else:
        attempt.tell("let-by")
        reactions.slip_past(delve, group)
    clock.spend_turn(delve)


def _is_a_bid(idea: ideas.Idea) -> bool:
    """It is for a thing of theirs, and not for their trouble or their news."""
    return idea.means == ideas.COINS and bool(_BID.search(idea.said)) and not _FEE.search(idea.said)


def give(attempt: Try) -> None:
    delve, idea = attempt.delve, attempt.idea
    count = max(1, idea.amount)
    inventory.lose(
        delve,
        [item.id for item in delve.world.pack if ideas.id_of(item) == idea.means][:1],
        torches=count * (idea.means == "fire"),
        coins=count * (idea.means == ideas.COINS),
        rations=count * (idea.means == "food"),
    )


def _thank(attempt: Try, group: Group, *, bars: bool) -> None:
    """A gift buys goodwill. Only a toll or a meal that is on the menu buys the way."""
    delve = attempt.delve
    attempt.remember()
    attempt.tell("softened" if bars else "thanked")
    if not bars:
        _win_over(attempt, group)
        return
    delve.world.edges.add(group.id)
    if group.id not in delve.world.aware:
        reactions.rouse(delve, group)


def _win_over(attempt: Try, group: Group) -> None:
    delve = attempt.delve
    delve.world.edges.add(group.id)
    talks = attempt.idea.deed != "distract" and group.mind in ("speaks", "foreign")
    if not (talks and reactions.first_time(delve, "confided", group) and informing.inform(delve)):
        attempt.tell("off-guard")
