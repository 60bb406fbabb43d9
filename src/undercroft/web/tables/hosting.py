"""Carries out a seat's order, if it is that seat's to give."""

from collections.abc import Iterable
from typing import assert_never

import msgspec

from undercroft import english, limits
from undercroft.api import dice
from undercroft.api.commands import interpret
from undercroft.crawl import refereeing
from undercroft.errors import NotOfferedError, OptionError
from undercroft.web import tokens
from undercroft.web.refusals import ForbiddenError
from undercroft.web.tables import menus, orders
from undercroft.web.tables.seating import BOT, HOST, Guest, Idea, Remark, Seating
from undercroft.web.tables.table import Table

MOST_GUESTS = 40
NAME_LENGTH = 30
_REMARKS_KEPT = 100
_REQUESTS_KEPT = 50
_IDEAS_EACH = 3


def join(table: Table, invitation: str, name: str, *, plays: bool) -> str:
    """Seat a guest. Returns the token that will prove who they are."""
    seating = table.seating
    if not tokens.same(invitation, seating.invitation):
        raise ForbiddenError("That invitation no longer works. Ask the host for a new one.")
    name = "".join(filter(str.isprintable, " ".join(name.split())))
    if not name:
        raise OptionError("Type a name, so that the others know who you are.")
    limits.within(len(name), NAME_LENGTH, "characters in a name")
    limits.within(len(seating.guests) + 1, MOST_GUESTS, "guests at a table")
    taken = ("host", "referee", "bot", *(guest.name.casefold() for guest in seating.guests))
    if name.casefold() in taken:
        raise OptionError(f"Someone at this table is already called {name}. Choose another name.")
    token = tokens.new_token()
    seating.guests.append(
        Guest(f"guest-{seating.next_number()}", name, tokens.digest(token), plays)
    )
    _keep(table)
    return token


def ask_along(table: Table, game: str, invitation: str) -> None:
    """Those who are seated here are shown the way to another table."""
    table.seating.sequel = game, invitation
    _keep(table)


def carry_out(table: Table, member: str, order: orders.Order, request: str = "") -> None:
    if isinstance(order, orders.HostsOrder) and member != HOST:
        raise ForbiddenError("Only the host can do that.")
    if isinstance(order, orders.RefereesOrder) and not table.referees(member):
        raise ForbiddenError("The referee is automatic. Take over from it first.")
    seating = table.seating
    match order:
        case orders.Choose():
            table.check_fresh(member, order.revision)
            table.choose(member, f"{order.option} {order.text}", order.character)
            return
        case orders.Type():
            table.check_fresh(member, order.revision)
            if not (choices := menus.in_order(table.prompt(member), table.play.view)):
                raise NotOfferedError("There is nothing for you to choose just now.")
            table.choose(member, interpret(order.text, choices, why_not=table.play.why_not))
            return
        case orders.Chat():
            _chat(seating, member, _said(order.text))
        case orders.Propose():
            _propose(table, member, _said(order.text))
        case orders.Assign():
            _assign(table, member, order)
        case orders.Dice():
            _own(table, member, order.character)
            with table.game.changing() as play:
                play.roll_by_hand(order.character, order.by_hand)
        case orders.Forget():
            _own(table, member, order.answer.partition("/")[0] or None)
            with table.game.changing() as play:
                play.ask_again(order.answer)
        case orders.Leave():
            seating.dismiss(member)
        case orders.Invite():
            seating.invitation = tokens.new_token()
        case orders.Close():
            seating.invitation = seating.sequel = None
            for guest in list(seating.guests):
                seating.dismiss(guest.id)
        case orders.Remove():
            if seating.guest(order.guest):
                seating.dismiss(order.guest)
                seating.invitation = tokens.new_token()  # or they could walk straight back in
        case orders.Referee():
            if order.kind == "paper" and table.play.view.phase == "gathering":
                raise OptionError("Set out first, and then put the rules away.")
            if order.kind != seating.referee:
                seating.referee, seating.ideas = order.kind, []
        case orders.Rewind():
            table.game.rewind(order.to)
            table.overruled()
        case orders.Cancel():
            if table.play.runner.questions:
                with table.game.changing() as play:
                    play.cancel()
                table.told += table.game.latest
                table.overruled()
        case orders.Rule():
            _rule(table, map(bytes, order.commands))
        case orders.Judge():
            _judge(table, order)
        case orders.Tally():
            seating.wounds[order.who] = order.wounds
        case _:
            assert_never(order)
    if request:
        seating.requests = [*seating.requests, request][-_REQUESTS_KEPT:]
    _keep(table)


def _keep(table: Table) -> None:
    try:
        table.seating.keep(table.game)
    except BaseException:
        table.seating = Seating.of(table.game)
        raise


def _said(text: str) -> str:
    if not text.strip():
        raise OptionError("Type something first.")
    return text.strip()


def _chat(seating: Seating, member: str, text: str) -> None:
    command, _, expression = text.partition(" ")
    rolled = command.lower() in ("/r", "/roll")
    if rolled:
        text = f"{expression.strip()}: {dice.roll(expression)}"[: limits.EXPRESSION_LENGTH]
    remark = Remark(seating.next_number(), seating.name(member), text, rolled)
    seating.chat = [*seating.chat, remark][-_REMARKS_KEPT:]


def _propose(table: Table, member: str, text: str) -> None:
    seating = table.seating
    if seating.referee != "person" or not table.characters(member):
        raise NotOfferedError("Ideas go from a character's player to a human referee.")
    if sum(idea.member == member for idea in seating.ideas) >= _IDEAS_EACH:
        raise NotOfferedError("Wait for the referee to rule on your other ideas.")
    seating.ideas.append(Idea(seating.next_number(), member, text))


def _own(table: Table, member: str, character: str | None) -> None:
    known = character is None or any(hero.id == character for hero in table.play.view.heroes)
    if not (known and table.seat(member).plays(character)):
        raise ForbiddenError("That is not your character.")


def _assign(table: Table, member: str, order: orders.Assign) -> None:
    seating = table.seating
    if all(hero.id != order.character for hero in table.play.view.heroes):
        raise OptionError("There is no such character in the party.")
    if order.to not in (HOST, BOT) and not seating.guest(order.to):
        raise OptionError("That player has left the table.")
    holder = seating.holder(order.character)
    if member != HOST and (holder, order.to) not in ((HOST, member), (member, HOST)):
        raise ForbiddenError(f"{seating.name(holder)} has that character. Ask the host.")
    if guest := seating.guest(order.to):
        guest.plays = True
    seating.holders.pop(order.character, None)
    if order.to != HOST:
        seating.holders[order.character] = order.to


def _rule(table: Table, commands: Iterable[bytes]) -> None:
    asked, revision = list(table.play.runner.questions.values()), table.play.revision
    with table.game.changing() as play:
        for command in commands:
            play.rule(command.decode(errors="replace"))
    if play.revision == revision:
        return
    table.told += table.game.latest
    if list(play.runner.questions.values()) != asked:
        table.overruled()
    if table.seating.referee == "paper":
        table.seating.floor = next(
            (play.site.areas[area].floor for area in reversed(play.view.entered)), None
        )


def _judge(table: Table, order: orders.Judge) -> None:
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
    _rule(table, map(msgspec.json.encode, commands))
    seating.ideas.remove(idea)
