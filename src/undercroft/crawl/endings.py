"""Winning, losing and giving up."""

from undercroft.crawl import events, party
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


def finish(delve: Delve, ending: Ending) -> None:
    state = delve.state
    state.over, state.fight, state.fights_due = ending, None, []
    if ending == "lost":
        for hero in delve.living():
            party.bury(delve, hero)
    if ending == "won" and (text := delve.site.adventure.story.ending):
        delve.table.tell(events.ReadAloud(text))
    delve.table.tell(events.Ended(ending))
    delve.rules.town.ending(delve)
