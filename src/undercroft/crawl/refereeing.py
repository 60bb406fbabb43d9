"""What a human referee can do to a game. Their word is final, so no rule is asked first."""

from collections.abc import Container
from typing import Annotated, Literal, assert_never

import msgspec
from msgspec import Meta, Struct

from undercroft import english, limits
from undercroft.adventure.contents import Creatures, Item
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Attitude, Band, Skill
from undercroft.crawl import (
    clock,
    consequences,
    describing,
    endings,
    events,
    inventory,
    layout,
    remains,
    surroundings,
)
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import doors, features, fighting, reactions, stirring, travelling
from undercroft.crawl.protocol.characters import Limits
from undercroft.crawl.protocol.stocking import Brief
from undercroft.crawl.protocol.trials import Trial
from undercroft.crawl.state import Ending, Fight, Hero
from undercroft.engine.choices import Move, Option, yes_or_no
from undercroft.engine.events import EVERYONE, REFEREE, Told
from undercroft.engine.phrases import Narrator
from undercroft.engine.streams import Stream
from undercroft.errors import OptionError, RuleError

Words = Annotated[str, Meta(min_length=1, max_length=limits.TEXT_LENGTH)]
Number = Annotated[int, Meta(ge=-1_000_000, le=100_000_000)]
PARTY_NUMBERS = ("coins", "torches", "rations", "torch_left")


class _Command(Struct, tag_field="do", tag=lambda name: name.lower(), forbid_unknown_fields=True):
    """Sent as JSON: `{"do": "narrate", "text": "..."}`."""


class Narrate(_Command):
    text: Words
    to: tuple[str, ...] | None = None
    """A whisper to these characters' players."""


class Reveal(_Command):
    """An area goes on the players' map, or a secret door, a feature or a clue becomes known."""

    id: str


class Hide(_Command):
    id: str
    on_paper: bool = False
    """No rules are running, so it does not matter where the party is said to stand."""


class Roll(_Command):
    skill: Skill
    band: Band
    heroes: tuple[str, ...]
    """All are asked at once."""
    target: str | None = None
    """A feature or group that is overcome if anyone succeeds."""


class Set(_Command):
    who: str
    """A character's id, `foe:ID`, or `party`."""
    name: str
    value: Number


class Status(_Command):
    hero: str
    status: Literal["up", "down", "dead"]


class AddFoe(_Command):
    kind: str


class RemoveFoe(_Command):
    id: str


class Give(_Command):
    name: Words
    """An item of the adventure's by its id, or a new thing by any name."""
    value: Annotated[int, Meta(ge=0, le=10_000_000)] = 0


class Take(_Command):
    id: str


class Door(_Command):
    id: str
    open: bool = True


class Go(_Command):
    area: str


class Overcome(_Command):
    id: str


class Sway(_Command):
    id: str
    attitude: Attitude


class Attack(_Command):
    id: str


class Truce(_Command):
    """Stops the fight where it stands."""


class Wait(_Command):
    minutes: Annotated[int, Meta(ge=1, le=100_000)]
    on_paper: bool = False
    """No rules are running, so only the clock and the patrols go on."""


class End(_Command):
    ending: Ending
    id: str = ""
    """Of the story's ending that a win gets, if not the first whose needs hold."""


Command = (
    Narrate | Reveal | Hide | Roll | Set | Status | AddFoe | RemoveFoe | Give | Take
    | Door | Go | Overcome | Sway | Attack | Truce | Wait | End
)  # fmt: skip


_ASIDES = (Reveal, Hide, Set, Give, Take, Door, Overcome, Sway)
"""These leave the party where it is, and start and stop nothing."""


def read(text: str) -> Command:
    try:
        command: Command = msgspec.json.decode(text, type=Command)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise OptionError(f"That is not a referee's command: {error}.") from None
    return command


def is_aside(command: Command) -> bool:
    """Whether a question that is open may stay open."""
    return isinstance(command, _ASIDES)


def in_words(command: Command, narrator: Narrator) -> str:
    """It names no secret."""
    return narrator.label(Option("", f"ruling-{type(command).__name__.lower()}"))


def narration(delve: Delve, command: Narrate) -> Told:
    """Words change nothing, and so need not be a move."""
    if command.to is None:
        return events.Narrated(command.text), EVERYONE
    if not command.to:
        raise OptionError("A whisper needs somebody to hear it.")
    names = tuple(_hero(delve, hero).name for hero in command.to)
    return events.Whispered(command.text, names), command.to


def ruling(text: str) -> Move:
    return Move("referee", "referee", act=_carry_out, args=(read(text),))


def _carry_out(delve: Delve, command: Command) -> None:
    if delve.state.over or delve.state.phase == "gathering":
        raise OptionError("That needs a game in progress. Set out first, or rewind.")
    site, combat = delve.site, delve.rules.combat
    match command:
        case Narrate():
            pass
        case Reveal():
            delve.table.tell(events.Revealing(command.id))
            _reveal(delve, command.id)
            delve.table.tell(events.Revealing(""))
        case Hide():
            _hide(delve, command)
        case Roll():
            _call_for_roll(delve, command)
        case Set():
            _set(delve, command)
        case Status():
            _set_status(delve, command)
        case AddFoe():
            combat.add_foe(delve, _fight(delve), _newcomer(delve, command.kind))
        case RemoveFoe():
            _known(command.id, combat.numbers(_fight(delve)), "foe")
            combat.remove_foe(delve, _fight(delve), command.id)
        case Give():
            new_id = f"gift-{delve.state.minutes}-{len(delve.world.pack)}-{command.name[:40]}"
            gift = Item(id=new_id, name=command.name, value=command.value)
            inventory.gain(delve, [site.items.get(command.name, gift)])
        case Take():
            _known(command.id, [item.id for item in delve.world.pack], "item in the pack")
            inventory.lose(delve, [command.id])
        case Door():
            link = site.links[_known(command.id, site.links, "door")]
            if command.open:
                doors.throw_open(delve, link)
            else:
                doors.close(delve, link, forceable=False)
        case Go():
            area = _known(command.area, site.areas, "area")
            delve.state.fight = None
            travelling.enter(delve, area, _way_back(delve, area))
        case Overcome():
            here = {*site.home, delve.state.visitor}
            consequences.overcome(delve, _known(command.id, here, "feature or group"))
        case Sway():
            reactions.sway(delve, _known(command.id, site.groups, "group"), command.attitude)
        case Attack():
            delve.world.gone.discard(_known(command.id, site.groups, "group"))
            reactions.provoke(delve, site.groups[command.id])
        case Truce():
            foes = _fight(delve).group
            fighting.end(delve, "broke-off")
            reactions.sway(delve, foes, "neutral")
        case Wait():
            delve.table.tell(events.TimePassed(command.minutes))
            (stirring.on_paper if command.on_paper else clock.spend)(delve, command.minutes)
        case End():
            known = ["", *(ending.id for ending in site.adventure.story.endings)]
            chosen = _known(command.id, known, "ending") if command.ending == "won" else ""
            endings.finish(delve, command.ending, chosen)
        case _:
            assert_never(command)


def monsters(delve: Delve) -> list[str]:
    """Those that can be added to a fight: the adventure's own, and then the bestiary's."""
    met = (kind.name for group in delve.site.groups.values() for kind in group.members)
    listed = (str(monster["name"]) for monster in delve.rules.reference.listing()["monsters"])
    return list(dict.fromkeys((*met, *listed)))


def _newcomer(delve: Delve, name: str) -> Creatures:
    """Like those in this fight, or else in this adventure, or else as the bestiary has it."""
    _known(name, monsters(delve), "monster")
    site, floor = delve.site, delve.floor
    for group in (site.groups[_fight(delve).group], *site.groups.values()):
        for kind in group.members:
            if kind.name == name:
                return kind.model_copy(update={"count": 1})
    brief = Brief(
        delve.living(), floor.level, "fair", floor.number, len(site.floors), 1, delve.house
    )
    return delve.rules.stocking.summon(Stream(name), brief, name, 1).members[0]


def _way_back(delve: Delve, area: str) -> Link | None:
    """For a party that is set down before something that bars every other way."""
    ways = [
        way
        for _, way in surroundings.exits(delve, area)
        if not surroundings.barrier(delve, way, area)
    ]
    return max(ways, key=lambda way: way.beyond(area) in delve.world.entered, default=None)


def _known(name: str, among: Container[object], what: str) -> str:
    if name not in among:
        raise OptionError(f"There is no {what} {name[:80]!r}.")
    return name


def _hero(delve: Delve, hero_id: str) -> Hero:
    return delve.hero(_known(hero_id, [hero.id for hero in delve.state.heroes], "character"))


def _fight(delve: Delve) -> Fight:
    fight = delve.state.fight
    if fight is None:
        raise OptionError("There is no fight. Have a group attack first.")
    return fight


def _check_fight(delve: Delve) -> None:
    if delve.state.fight and not delve.anyone_able():
        fighting.end(delve, "lost")


def _reveal(delve: Delve, thing: str) -> None:
    site, world = delve.site, delve.world
    if area := site.areas.get(thing):
        world.entered.setdefault(thing, 0)
        world.described.add(thing)
        world.unmapped.discard(thing)
        delve.table.tell(events.Entered(thing, area.name or "Passage"))
        if area.read_aloud:
            delve.table.tell(events.ReadAloud(area.read_aloud))
    elif thing in site.links:
        doors.reveal(delve, site.links[thing])
        world.examined.add(thing)
    elif thing in site.features:
        features.reveal(delve, site.features[thing])
        if site.features[thing].kind == "trap":
            world.examined.add(thing)
    else:
        describing.learn(delve, _known(thing, site.clues, "area, door, feature or clue"))


def _hide(delve: Delve, command: Hide) -> None:
    site, world, thing = delve.site, delve.world, command.id
    _known(thing, site.areas | site.links | site.features, "area, door or feature")
    if all(hero.area != thing for hero in delve.living()):
        world.entered.pop(thing, None)
    elif command.on_paper:
        world.unmapped.add(thing)
    else:
        raise OptionError("Someone is standing there. Move the party first.")
    world.mapped.pop(thing, None)
    for known in (world.described, world.found, world.examined):
        known.discard(thing)
    if thing in site.links:
        name = english.the(layout.way_name(site.links[thing]))
    else:
        name = (site.areas.get(thing) or site.features[thing]).name or thing
    delve.table.tell(events.Concealed(thing, name), REFEREE)


def _set_status(delve: Delve, command: Status) -> None:
    hero = _hero(delve, command.hero)
    if hero.status != command.status:
        hero.status = status = command.status
        if status == "dead":
            remains.fall(delve, hero)
        died = events.Died(hero.name, delve.state.area)
        delve.table.tell(died if status == "dead" else events.PartyChanged(hero.name, status))
    _check_fight(delve)


def _call_for_roll(delve: Delve, command: Roll) -> None:
    heroes = [_hero(delve, hero) for hero in dict.fromkeys(command.heroes)]
    if not (heroes := [hero for hero in heroes if hero.living]):
        raise OptionError("Tick at least one living character.")
    if command.target:
        _known(command.target, delve.site.home, "feature or group")
    trial = Trial(command.skill, command.band, "referee")
    answers = delve.table.ask_all(
        [
            yes_or_no("called", (hero.name, command.skill, command.band), hero.id, standing=False)
            for hero in heroes
        ]
    )
    willing = [hero for hero, answer in zip(heroes, answers, strict=True) if answer.id == "yes"]
    passed = [hero for hero in willing if delve.rules.trials.attempt(delve, trial, hero)]
    if passed and command.target:
        consequences.overcome(delve, command.target, passed[0])


def _set(delve: Delve, command: Set) -> None:
    name, value = command.name, command.value
    if command.who == "party":
        setattr(delve.state, _known(name, PARTY_NUMBERS, "number"), max(0, value))
    elif command.who.startswith("foe:"):
        combat, fight = delve.rules.combat, _fight(delve)
        numbers = combat.numbers(fight)
        foe = _known(command.who.removeprefix("foe:"), numbers, "foe")
        called = {seen.id: seen.name for seen in combat.battle(delve, fight).foes}.get(foe, foe)
        _check_limits(called, command, combat.limits(_known(name, numbers[foe], "number")))
        combat.set_number(delve, fight, foe, name, value)
    else:
        characters, hero = delve.rules.characters, _hero(delve, command.who)
        _known(name, characters.numbers(hero), "number")
        _check_limits(hero.name, command, characters.limits(delve, hero, name))
        characters.set_number(delve, hero, name, value)
        _check_fight(delve)


def _check_limits(owner: str, command: Set, allowed: Limits) -> None:
    if not allowed.least <= command.value <= allowed.most:
        label = command.name.replace("_", " ")
        raise RuleError(f"For {owner}, {label} must be from {allowed.least:,} to {allowed.most:,}.")
