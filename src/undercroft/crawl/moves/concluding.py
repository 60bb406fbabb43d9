"""The players say what they think the truth is."""

from undercroft.adventure.story import MISTAKEN
from undercroft.crawl import events, menus, triggers
from undercroft.crawl.delve import Delve
from undercroft.engine.choices import Move, Option, Phrase

SUBJECT = Phrase("the-question")
TOPIC = "conclusion"


def solved(delve: Delve) -> bool:
    return delve.site.adventure.story.truth in delve.world.concluded


def moves(delve: Delve) -> list[Move]:
    if not delve.plot.answers or solved(delve):
        return []
    if delve.site.evidence.keys().isdisjoint(delve.world.clues):
        return []
    return [Move("conclude", "conclude", (), SUBJECT, act=_conclude)]


def _conclude(delve: Delve) -> None:
    story, world = delve.site.adventure.story, delve.world
    untried = (
        (Option(answer, "named", (conclusion.text,), final=True), conclusion)
        for answer, conclusion in delve.plot.answers.items()
        if conclusion.id not in world.concluded
    )
    if not (conclusion := menus.pick(delve, TOPIC, untried, (story.question or "Well?",))):
        return
    world.concluded.append(conclusion.id)
    right = conclusion.id == story.truth
    delve.table.tell(events.Concluded(conclusion.text, "right" if right else "wrong"))
    if not right:
        triggers.set_flag(delve, MISTAKEN)
    delve.apply(conclusion.effects)
