"""Finds room for a user's own monsters and scenes, which chance alone would often leave out."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from undercroft import english
from undercroft.adventure.model import Adventure
from undercroft.adventure.vocabulary import Threat
from undercroft.content.scenes import Scene
from undercroft.content.theme_content import SceneCard, ThemeContent
from undercroft.crawl.protocol.species import Species
from undercroft.crawl.protocol.stocking import Order
from undercroft.engine.streams import Stream
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.options import Size
from undercroft.generator.planning.groups import THREATS
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll

_MOST_NAMED = 8
_ROOMS_WEIGHED = 8
_ROOMS_FOR_A_SCENE = 4
_ROOMS_FOR_A_MONSTER = 3
_ENCOUNTERS_SPOKEN_FOR = 4
"""The finale, two courts and a monster."""

Number = Literal["one", "several"]
_NUMBERS: tuple[Number, ...] = ("several", "one")


class _Way(NamedTuple):
    room: str
    number: Number
    threat: Threat


def featured_scenes(
    stream: Stream, content: ThemeContent, sizes: Sequence[Size]
) -> list[SceneCard]:
    """As many of the user's scenes as the first floor can take and still be its theme."""
    cards = stream.shuffled(content.added_cards())
    most = max(1, sizes[0].rooms // _ROOMS_FOR_A_SCENE)
    housed = [card for card in cards if card.scene.kind in ("room", "encounter", "premade")]
    busy = [card for card in housed if card.scene.encounters]
    spare = most if sizes[0].encounters is None else sizes[0].encounters - _ENCOUNTERS_SPOKEN_FOR
    left_out = {card.id for card in busy[max(spare, int(sizes[0].encounters != 1)) :]}
    left_out |= {card.id for card in [c for c in housed if c.id not in left_out][most:]}
    return [card for card in cards if card.id not in left_out]


def feature_monsters(picker: ScenePicker, stream: Stream, context: BuildContext) -> None:
    """Each takes over the ordinary fight that suits it best, while there are any."""
    placings = (placing for _, placing in picker.design.placings())
    groups = (g for p in placings for g in picker.content.cards[p.scene].scene.sides.values())
    cast = {context.homebrew_like(group.like) for group in groups}
    waiting = [m for m in stream.shuffled(context.homebrew.monsters.values()) if m.name not in cast]
    waiting = [monster for monster in waiting if monster.folk]
    rooms = stream.shuffled(room for room in picker.dungeon.progress if _ordinary(picker, room))
    relied_on = picker.reliance.wanted(picker.design.story_rooms)
    rooms.sort(key=lambda room: max(s.extra + (s.local in relied_on) for s in picker.scenes(room)))
    fights = [room for room in rooms if any(scene.group for scene in picker.scenes(room))]
    # Where the dice gave too few fights, other rooms take some.
    others = [room for room in rooms if room not in fights]
    others.sort(key=lambda room: not picker.scenes(room)[-1].encounters)
    most = max(1, len(picker.dungeon.progress) // _ROOMS_FOR_A_MONSTER)
    rooms = fights + others[: max(0, min(len(waiting), most) - len(fights))]
    for monster in waiting[: len(rooms)]:
        ways = [
            _Way(room, number, threat)
            for room in rooms[:_ROOMS_WEIGHED]
            for number in _NUMBERS
            for threat in THREATS[:3]
            if abs(_eased(picker, room, threat)) < 2
        ]
        for way in sorted(ways, key=lambda way: _misfit(picker, context, monster, way)):
            eased = _eased(picker, way.room, way.threat) > 0
            if _replace_scene(picker, stream, monster, way):
                rooms.remove(way.room)
                if eased and context.design.options.difficulty in ("hard", "deadly"):
                    context.design.warnings.append(
                        f"The fight in room {way.room} is easier than was asked for, because "
                        f"{monster.name} is too weak for it. Edit the room to add more."
                    )
                break


def rescaled(context: BuildContext, adventure: Adventure) -> Iterator[str]:
    """A word for each featured monster that is not met as the user wrote it, or not at all."""
    met = [(a.id, kind) for a in adventure.areas for group in a.groups for kind in group.members]
    troops = (
        troop for _, placing in context.design.placings() for troop in placing.troops.values()
    )
    for name in dict.fromkeys(troop.kind for troop in troops if troop.kind):
        places = {area: kind.numbers for area, kind in met if kind.name == name}
        if context.homebrew.monsters[name].numbers() not in places.values():
            yield (
                f"{name} as written does not suit this party, so its figures were changed in room "
                f"{english.listed(places)}. Try another level or difficulty to meet it as it is."
            )
    placed = {kind.name for _, kind in met}
    if absent := [name for name in context.homebrew.monsters if name not in placed]:
        more = [f"{len(absent) - _MOST_NAMED:,} more"] if len(absent) > _MOST_NAMED else []
        yield (
            f"No room has {english.listed(absent[:_MOST_NAMED] + more, 'or')}, because no fight "
            "that suits was left. Ask for more rooms, give another `folk`, or edit a room."
        )


def _ordinary(picker: ScenePicker, room: str) -> bool:
    """The story can do without what is there, and the user did not write it."""
    design, content = picker.design, picker.content
    own = {card.id for card in content.added_cards()}
    placings = design.rooms[room].placings
    cards = [content.cards[placing.scene] for placing in placings]
    return (
        room != picker.dungeon.first_room
        and all(c.scene.kind in ("room", "encounter", "premade") or c.scene.extra for c in cards)
        and not any(side.court == room for side in design.sides)
        and not any(c.id in own or (c.room and c.room.serves) for c in cards)
        and not any(placing.echo == room for _, placing in design.placings())
        and all(t.threat != "overwhelming" for p in placings for t in p.troops.values())
    )


def _eased(picker: ScenePicker, room: str, threat: Threat) -> int:
    """By how many steps `threat` falls short of what the dice gave the room."""
    troops = (t for placing in picker.design.rooms[room].placings for t in placing.troops.values())
    return THREATS.index(next((troop.threat for troop in troops), "equal")) - THREATS.index(threat)


def _misfit(
    picker: ScenePicker, context: BuildContext, monster: Species, way: _Way
) -> tuple[bool, ...]:
    brief = context.briefs[picker.dungeon.floor(way.room)]
    order = Order(monster.folk[0], way.threat, way.number, required=True, kind=monster.name)
    muster = context.rules.stocking.muster(context.stream("featuring", way.room), brief, order)
    return (
        muster.threat == "overwhelming" or bool(muster.means),
        muster.members[0].numbers != monster.numbers(),
        _eased(picker, way.room, way.threat) != 0,
        muster.threat != way.threat,
        len(muster.members) > 1,
    )


def _plays(monster: Species, scene: Scene, number: Number) -> bool:
    """Whether the scene's words would be true of the monster."""
    group = scene.group
    if not group or not group.why or group.hidden or group.number not in (number, "any"):
        return False
    speaks = bool(group.parley or group.called) or "“" in group.greeting + group.seen
    bound = group.like or group.faction or group.echo or group.threat or scene.partisan
    return not (
        bound
        or scene.rivals
        or scene.person
        or group.mind not in (None, monster.mind)
        or (speaks and monster.mind != "speaks")
        or set(group.folk).isdisjoint(monster.folk)
    )


def _replace_scene(picker: ScenePicker, stream: Stream, monster: Species, way: _Way) -> bool:
    area, number, threat = way
    cards = [c for c in picker.deck("room", "encounter") if _plays(monster, c.scene, number)]
    encounter = EncounterRoll(Combat(threat, "territory"))
    if not (card := picker.choose(stream, area, cards, encounter)):
        return False
    room = picker.design.rooms[area]
    picker.names.discard(room.name)
    for scene in filter(lambda scene: scene.at, picker.scenes(area)):
        del picker.design.story_rooms[scene.local]
    room.placings, room.name = [], picker.dungeon.areas[area].name
    room.round = room.round if card.scene.sides["group"].can_leave else []
    picker.furnish(stream, area, card, encounter)
    troop = room.placings[-1].troops["group"]
    troop.folk = next(folk for folk in monster.folk if folk in card.scene.sides["group"].folk)
    troop.side, troop.kind = None, monster.name
    return True
