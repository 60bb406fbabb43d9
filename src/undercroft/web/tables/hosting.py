"""Carries out a seat's order, if it is that seat's to give."""

import secrets
from typing import assert_never

from undercroft import english, limits
from undercroft.api import dice
from undercroft.crawl import refereeing
from undercroft.errors import NotOfferedError, OptionError
from undercroft.store import names
from undercroft.web import tokens
from undercroft.web.memory import Departure
from undercroft.web.refusals import ForbiddenError, UnsureError
from undercroft.web.tables import menus, orders, rulings
from undercroft.web.tables.seating import BOT, HOST, Guest, Idea, Seating
from undercroft.web.tables.table import SeatedGame

MOST_GUESTS = 40
NAME_LENGTH = 30
_NOT_NAMES = ("you", "me", "host", "the host", "referee", "the referee", "bot", "a bot", "all")
_REQUESTS_KEPT = 50
_IDEAS_EACH = 3


def join(table: SeatedGame, invitation: str, token: str, name: str, *, plays: bool) -> None:
    """Seat a guest, whom `token` will identify. Asked again, it gives them no second seat."""
    seating = table.seating
    if not tokens.same(invitation, seating.invitation):
        raise ForbiddenError("That invitation no longer works. Ask the host for a new one.")
    if seating.bearer(token):
        return
    name = "".join(filter(str.isprintable, " ".join(name.split())))
    if not name:
        raise OptionError("Type a name, so that the others know who you are.")
    limits.within(len(name), NAME_LENGTH, "characters in a name")
    limits.within(len(seating.guests) + 1, MOST_GUESTS, "guests at a table")
    if names.folded(name) in _NOT_NAMES:
        raise OptionError(f"“{name}” means something else at the table. Choose another name.")
    if any(names.folded(name) == names.folded(guest.name) for guest in seating.guests):
        raise OptionError(f"Someone at this table is already called {name}. Choose another name.")
    # Whispers are kept under this id, so nobody may ever be given it again.
    seating.guests.append(Guest(f"guest-{secrets.token_hex(6)}", name, tokens.digest(token), plays))
    table.keep()


def carry_out(
    table: SeatedGame, member: str, order: orders.Order, request: str = ""
) -> dict[str, object]:
    """Returns what is for this member's page alone: what was made of their words."""
    if isinstance(order, orders.HostsOrder) and member != HOST:
        raise ForbiddenError("Only the host can do that.")
    if isinstance(order, orders.RefereesOrder) and not table.referees(member):
        raise ForbiddenError("The referee is automatic. Take over from it first.")
    seating = table.seating
    match order:
        case orders.Choose():
            table.check_fresh(member, order.revision)
            table.choose(member, f"{order.option} {order.text}", order.character)
            return {}
        case orders.Type():
            return _type(table, member, order)
        case orders.Consent():
            table.consent(member, order.n, agree=order.agree)
        case orders.Chat():
            _chat(seating, member, orders.said(order.text))
        case orders.Propose():
            _propose(table, member, orders.said(order.text))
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
            _dismiss(table, member, "left")
        case orders.Invite():
            seating.invitation = tokens.new_token()
        case orders.Close():
            seating.invitation = None
            for guest in list(seating.guests):
                _dismiss(table, guest.id, "closed")
        case orders.Remove():
            if seating.guest(order.guest):
                _dismiss(table, order.guest, "removed")
                seating.invitation = tokens.new_token()  # or they could walk straight back in
        case orders.Referee():
            if order.kind == "paper" and table.play.view.phase == "gathering":
                raise OptionError("Set out first, and then put the rules away.")
            if order.kind != seating.referee:
                seating.referee, seating.ideas, seating.request = order.kind, [], None
        case orders.Rewind():
            _rewind(table, order.to)
        case orders.Cancel():
            if table.play.runner.questions:
                with table.game.changing() as play:
                    play.cancel()
                table.told += table.game.latest
                table.overruled()
        case orders.Rule():
            rulings.rule(
                table, [refereeing.read(bytes(c).decode(errors="replace")) for c in order.commands]
            )
        case orders.Tell():
            rulings.tell(table, order)
        case orders.Judge():
            rulings.judge(table, order)
        case orders.Tally():
            seating.wounds[order.who] = order.wounds
        case _:
            assert_never(order)
    if request:
        seating.requests = [*seating.requests, request][-_REQUESTS_KEPT:]
    table.keep()
    return {}


def _type(table: SeatedGame, member: str, order: orders.Type) -> dict[str, object]:
    table.check_fresh(member, order.revision)
    if order.text.strip().lower() == "undo":
        if member != HOST:
            raise ForbiddenError("Only the host can take a move back.")
        if not order.sure and (last := table.game.last_action()):
            raise UnsureError(f"Take back “{last.action}”, and all that has come of it?")
        _rewind(table, None)
        return {}
    conversation = table.conversation(member)
    refereed = table.seating.referee == "person" and member != HOST and table.characters(member)
    if order.pick is not None:
        turn = conversation.pick(order.pick, refereed=bool(refereed))
    else:
        numbered = menus.in_order(table.prompt(member), table.play.view)
        turn = conversation.say(orders.said(order.text), numbered, refereed=bool(refereed))
    if turn.refused:
        raise NotOfferedError(turn.reply)
    if not turn.done and len(turn.offered) == 1 and turn.offered[0].final and order.pick is None:
        if not order.sure:
            conversation.drop()
            raise UnsureError(f"{english.sentence(turn.offered[0].label)} Are you sure?")
        turn = conversation.pick(0)
    if turn.idea:
        try:
            _propose(table, member, turn.idea)
        except NotOfferedError as error:
            turn.reply = str(error)
        else:
            table.keep()
            turn.reply = "That goes to the referee."
    return turn.plain()


def _rewind(table: SeatedGame, revision: int | None) -> None:
    table.game.rewind(revision)
    table.overruled()
    table.retold = True


def _dismiss(table: SeatedGame, member: str, why: Departure) -> None:
    if guest := table.seating.guest(member):
        table.seating.dismiss(member)
        table.departures.append((guest, why))


def _chat(seating: Seating, member: str, text: str) -> None:
    command, _, expression = text.partition(" ")
    rolled = command.lower() in ("/r", "/roll")
    if rolled:
        roll = dice.roll(expression)
        text = f"{expression.strip()}: {roll} {roll.reading}".strip()[: limits.EXPRESSION_LENGTH]
    seating.remark(member, text, dice=rolled)


def _propose(table: SeatedGame, member: str, text: str) -> None:
    seating = table.seating
    if seating.referee != "person" or not table.characters(member):
        raise NotOfferedError("Ideas go from a character's player to a human referee.")
    if sum(idea.member == member for idea in seating.ideas) >= _IDEAS_EACH:
        raise NotOfferedError("Wait for the referee to rule on your other ideas.")
    seating.ideas.append(Idea(seating.next_number(), member, text))


def _own(table: SeatedGame, member: str, character: str | None) -> None:
    known = character is None or any(hero.id == character for hero in table.play.view.heroes)
    if not (known and table.seat(member).plays(character)):
        raise ForbiddenError("That is not your character.")


def _assign(table: SeatedGame, member: str, order: orders.Assign) -> None:
    seating = table.seating
    if all(hero.id != order.character for hero in table.play.view.heroes):
        raise OptionError("There is no such character in the party.")
    if order.to not in (HOST, BOT) and not seating.guest(order.to):
        raise OptionError("That player has left the table.")
    holder = seating.holder(order.character)
    if member != HOST and (holder, order.to) not in ((HOST, member), (member, HOST)):
        raise ForbiddenError(f"{seating.name(holder)} has that character. Choose another.")
    if member != HOST and holder == HOST:
        if order.character in seating.kept:
            raise ForbiddenError("The host is playing that character. Ask to be given them.")
        if table.characters(member):
            seating.remark(member, f"takes {table.play.delve.hero(order.character).name} as well")
    seating.kept = [other for other in seating.kept if other != order.character]
    if member == order.to == HOST:
        seating.kept.append(order.character)
    if guest := seating.guest(order.to):
        guest.plays = True
    seating.holders.pop(order.character, None)
    seating.request = None
    if order.to != HOST:
        seating.holders[order.character] = order.to
