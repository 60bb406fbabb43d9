"""Putting a party together before it sets out."""

import json
from collections.abc import Mapping

import msgspec

from undercroft import english, limits
from undercroft.adventure.model import HouseRules
from undercroft.adventure.sizes import check_values
from undercroft.crawl import events, party
from undercroft.crawl.codec import from_plain
from undercroft.crawl.delve import Delve
from undercroft.crawl.protocol.ruleset import HouseRule, Ruleset, spoken
from undercroft.crawl.state import Hero
from undercroft.engine.choices import Move, Phrase
from undercroft.errors import RuleError


def read_hero(rules: Ruleset, plain: object, house: HouseRules, *, vet: bool = True) -> Hero:
    """A character from a file: one that we wrote, which has an `id`, or a paper sheet's lines."""
    if not isinstance(plain, Mapping):
        raise RuleError('A character is written like {"name": "Edda", ...}.')
    if "id" not in plain:
        return _from_paper(rules, plain, house)
    check_values(dict(plain), "The character")
    try:
        hero = from_plain(plain, rules.hero)
    except (msgspec.MsgspecError, ValueError, TypeError, OverflowError) as error:
        raise RuleError(f"This is not a character for {rules.title}: {error}.") from None
    if vet:
        rules.characters.vet(hero, house)
    return hero


def _from_paper(rules: Ruleset, paper: Mapping[object, object], house: HouseRules) -> Hero:
    blanks = [blank.name for blank in rules.characters.blanks]
    lines = {}
    for key, value in paper.items():
        name = str(key).strip().lower()
        if name not in blanks:
            known = english.listed(blanks)
            raise RuleError(f"A sheet for {rules.title} has no line {key!r}. It has {known}.")
        if value is None:
            continue
        text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        lines[name] = english.printable(text).strip()
        limits.within(len(lines[name]), limits.TEXT_LENGTH, "characters of text", name)
    return rules.characters.from_paper(lines, house)


def moves(delve: Delve) -> list[Move]:
    heroes, offered = delve.state.heroes, []
    names = {hero.name for hero in heroes}
    ready = [read_hero(delve.rules, sheet, delve.house) for sheet in delve.site.adventure.party]
    if heroes:
        offered.append(Move("begin", "begin", (), Phrase("set-out"), act=_begin))
    else:
        offered.append(
            Move("ready-made", "ready-made", (), Phrase("set-out"), act=_take_all, args=(ready,))
        )
    if len(heroes) < limits.PARTY:
        subject = Phrase("add-a-character")
        offered.append(Move("create", "create", (), subject, act=_create))
        if blanks := delve.rules.characters.blanks:
            example = json.dumps({blank.name: blank.example for blank in blanks if blank.example})
            offered.append(Move("paper", "paper", (), subject, default=example, act=_type_in))
        for number, hero in enumerate(ready, 1):
            if hero.name not in names:
                about = (hero.name, delve.rules.characters.sheet(hero, delve.house).calling)
                offered.append(Move(f"add:{number}", "add", about, subject, act=_add, args=(hero,)))
    offered += (
        Move(
            f"drop:{hero.id}",
            "drop-hero",
            (hero.name,),
            party.SUBJECT,
            target=hero.as_target,
            costs=(hero.id,),
            final=True,
            act=_drop,
            args=(hero,),
        )
        for hero in heroes
    )
    offered += (
        Move(
            f"house:{rule.name}",
            "house",
            (rule.text.rstrip("."), spoken(delve.house[rule.name])),
            Phrase("house-rules"),
            act=_turn,
            args=(rule,),
        )
        for rule in delve.rules.house_rules
        if rule.at_start
    )
    return offered


def _add(delve: Delve, hero: Hero) -> None:
    """Supplies are pooled only on setting out, so that a character can be dropped again."""
    heroes = delve.state.heroes
    hero.id = str(1 + max((int(other.id) for other in heroes), default=0))
    party.tell_apart(delve, hero)
    heroes.append(hero)
    delve.table.tell(events.PartyChanged(hero.name, "joins"))


def _take_all(delve: Delve, ready: list[Hero]) -> None:
    for hero in ready:
        _add(delve, hero)
    _begin(delve)


def _create(delve: Delve) -> None:
    _add(delve, delve.rules.characters.create(delve, delve.floor.level))


def _type_in(delve: Delve, text: str) -> None:
    try:
        paper = json.loads(text)
    except (ValueError, RecursionError):
        pairs = (line.partition("=") for line in text.split(";") if line.strip())
        paper = {name: value for name, _, value in pairs}
    _add(delve, read_hero(delve.rules, paper, delve.house))


def _drop(delve: Delve, hero: Hero) -> None:
    delve.state.heroes.remove(hero)
    delve.table.tell(events.PartyChanged(hero.name, "leaves"))


def _turn(delve: Delve, rule: HouseRule) -> None:
    following = (rule.choices.index(delve.house[rule.name]) + 1) % len(rule.choices)
    delve.house[rule.name] = rule.choices[following]


def _begin(delve: Delve) -> None:
    state = delve.state
    gathered, state.heroes = state.heroes, []
    for hero in gathered:
        chosen_id = hero.id
        party.enlist(delve, hero)
        hero.id = chosen_id
    state.phase = "setting-out"
