"""A human referee's orders: what they tell, rule and judge, and what the players' map follows."""

from collections.abc import Sequence

import msgspec

from undercroft import english
from undercroft.crawl import refereeing
from undercroft.errors import NotOfferedError, OptionError
from undercroft.web.refusals import StaleError
from undercroft.web.tables import orders
from undercroft.web.tables.table import SeatedGame


def tell(table: SeatedGame, order: orders.Tell) -> None:
    if order.to and order.player and table.seating.holder(order.to) != order.player:
        raise StaleError("That character has changed hands, so nothing was said. Choose again.")
    rule(table, [refereeing.Narrate(orders.said(order.text), (order.to,) if order.to else None)])


def rule(table: SeatedGame, commands: Sequence[refereeing.Command]) -> None:
    seating, request = table.seating, table.request
    asked, revision = list(table.play.runner.questions.values()), table.play.revision
    with table.game.changing() as play:
        for command in commands:
            if isinstance(command, refereeing.Narrate):
                _check_heard(table, command.to or ())
            elif isinstance(command, refereeing.Hide):
                command = refereeing.Hide(command.id, on_paper=seating.referee == "paper")
            elif isinstance(command, refereeing.Wait):
                command = refereeing.Wait(command.minutes, on_paper=seating.referee == "paper")
            play.rule(msgspec.json.encode(command).decode())
    if play.revision == revision:
        return
    table.told += table.game.latest
    table.retold |= any(entry.hides for entry in table.game.latest)
    if list(play.runner.questions.values()) != asked:
        table.overruled()
    if request and not play.action:  # mere words leave it standing
        request.revision = play.revision
    for command in commands:
        if isinstance(command, refereeing.Reveal) and command.id in play.site.areas:
            seating.floor = play.site.areas[command.id].floor


def _check_heard(table: SeatedGame, characters: Sequence[str]) -> None:
    for hero in table.play.view.heroes:
        if hero.id in characters and not table.seating.guest(table.seating.holder(hero.id)):
            raise OptionError(
                f"No player has {hero.name}, so nobody would hear that. It is unsaid."
            )


def follow_referee(table: SeatedGame, floor: int | None, area: str | None) -> None:
    """On paper, the players' map turns to the floor that the referee is on, if they know it."""
    if table.seating.referee != "paper":
        return
    areas = table.play.site.areas
    floor = floor or (areas[area].floor if area and area in areas else None)
    if floor != table.seating.floor and floor in table.play.view_on_paper.floors:
        table.seating.floor = floor
        table.keep()


def judge(table: SeatedGame, order: orders.Judge) -> None:
    seating = table.seating
    idea = next((idea for idea in seating.ideas if idea.n == order.idea), None)
    if idea is None:
        raise NotOfferedError("That idea has been ruled on already.")
    word = {"works": "It works.", "fails": "It does not work.", "test": "It calls for a test."}
    told = f"{seating.name(idea.member)} has an idea: “{english.sentence(idea.text[:2000])}”"
    commands: list[refereeing.Command] = [refereeing.Narrate(f"{told} {word[order.verdict]}")]
    if order.verdict == "works" and order.target:
        commands.append(refereeing.Overcome(order.target))
    elif order.verdict == "test":
        able = [h.id for h in table.play.view.present if h.status == "up"]
        theirs = [hero for hero in able if seating.holder(hero) == idea.member] or able
        target = order.target or None
        commands.append(refereeing.Roll(order.skill, order.band, tuple(theirs[:1]), target))
    rule(table, commands)
    seating.ideas.remove(idea)
