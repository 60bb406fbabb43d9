"""Winning, losing and giving up."""

from undercroft.adventure import story
from undercroft.crawl import events, party, remains, triggers
from undercroft.crawl.delve import Delve
from undercroft.crawl.state import Ending
from undercroft.engine.choices import Move, Phrase

WITHDRAW = Move(
    "withdraw",
    "withdraw",
    (),
    Phrase("give-up"),
    final=True,
    act=lambda delve: finish(delve, "withdrew"),
)


def reach_goal(delve: Delve) -> None:
    """The game is won when this move ends, unless the party must also get out."""
    if not delve.state.goal_reached:
        delve.state.goal_reached = True
        if delve.site.adventure.story.escape:
            delve.table.tell(events.Happened("now-escape"))


def review(delve: Delve) -> None:
    """After every move: has it ended the game, or left nobody here who can act?"""
    state = delve.state
    if state.over or state.fight or state.phase == "gathering":
        return
    if not delve.anyone_able():
        state.fights_due.clear()
        if not any(hero.status == "up" for hero in state.heroes):
            finish(delve, "lost")
            return
        party.switch(delve)
    if state.goal_reached and not state.fights_due and not delve.site.adventure.story.escape:
        finish(delve, "won")


def earned(delve: Delve) -> story.Ending | None:
    """The story's own ending, if the game has been won and it has one to suit."""
    endings = delve.site.adventure.story.endings
    return next((ending for ending in endings if ending.id == delve.state.ending), None)


def rank(delve: Delve) -> story.Rank:
    """Of a win. Where a story has no endings to choose among, any win is the best there is."""
    if ending := earned(delve):
        return ending.rank
    return "mixed" if delve.site.adventure.story.endings else "best"


def shown_rank(delve: Delve) -> story.Rank | None:
    """None unless the game is won, and could have been won better or worse."""
    ranked = delve.state.over == "won" and delve.site.adventure.story.endings
    return rank(delve) if ranked else None


def last_words(delve: Delve) -> str:
    if ending := earned(delve):
        return ending.text
    return delve.site.adventure.story.ending if delve.state.over == "won" else ""


def finish(delve: Delve, ending: Ending, chosen: str = "") -> None:
    """A referee may have `chosen` which of the story's endings a win gets."""
    state = delve.state
    state.over, state.fight, state.fights_due = ending, None, []
    if ending == "lost":
        for hero in delve.living():
            party.bury(delve, hero)
    endings = delve.site.adventure.story.endings if ending == "won" else ()
    state.ending = chosen or next((e.id for e in endings if triggers.met(delve, e.needs)), "")
    if text := last_words(delve):
        delve.table.tell(events.ReadAloud(text))
    remains.remember(delve)
    delve.table.tell(events.Ended(ending))
    if endings:
        delve.table.tell(events.Ranked(rank(delve)))
    delve.rules.town.ending(delve)
