"""The story as it is told: the hook, the background, the rumours and the factions."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Clue, Faction, Needs, Trigger
from undercroft.adventure.story import SECRET, Story
from undercroft.content.stories import StoryEntry
from undercroft.engine.streams import Stream
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import PlacedScenes, ShorthandExpander
from undercroft.generator.assembly.situation import Situation

_MIDDLING, _GREAT = 10, 26
"""The fewest rooms in a place of each scale."""


def story(context: BuildContext, placed_scenes: PlacedScenes) -> Story:
    design, entry = context.design, _entry(context)
    finale = placed_scenes[context.dungeon.goal][0]
    stream = context.stream("telling")
    # A story with truths names its own town and people, and needs no stock setting round it.
    frame = None if design.truth else context.rules.stocking.frame(context.house)
    hook = [stream.pick(entry.hooks), _arrival(context, stream)]
    if frame and frame.hooks:
        hook.insert(0, stream.branch("frame").pick(frame.hooks).replace("{place}", "{title}"))
    history, building = (
        _joined(*(_told(context, text, referee=True) for text in texts))
        for texts in ([entry.origin, entry.madness, entry.since], _fabric(context, stream))
    )
    told = Story(
        id=design.story,
        names=design.cast,
        hook=_joined(*(_told(context, text) for text in hook)),
        task=_told(context, entry.task),
        background="\n\n".join(
            filter(None, (history, building, frame.background if frame else ""))
        ),
        secret=_told(context, entry.secret),
        ending=finale.told(finale.scene.ending or entry.ending),
        escape=entry.escape,
        shut_in=entry.shut_in,
        rumours=tuple(_rumours(context)),
    )
    if not design.truth:
        return told
    situation = Situation(entry, ShorthandExpander(finale, placed_scenes))
    return told.model_copy(update=situation.fields())


def _arrival(context: BuildContext, stream: Stream) -> str:
    # An imported map's own story says where the place is.
    if context.design.told:
        return stream.pick(context.content.words["arrivals"])
    places = context.content.theme.where.get(context.design.locations[0], [""])
    return _entry(context).arrival or stream.pick(places)


def _fabric(context: BuildContext, stream: Stream) -> Iterator[str]:
    """Why the place is of this size, and how it came by a second purpose or location."""
    design, theme, words = context.design, context.content.theme, context.content.words
    rooms = len(context.dungeon.progress)
    scale = "great" if rooms >= _GREAT else "middling" if rooms >= _MIDDLING else "small"
    if not design.truth or scale == "great":
        yield from (text for size, text in theme.scale.items() if size == scale)
    yield from (stream.pick(words[f"partly-{place}"]) for place in design.locations[1:])
    for purpose in design.purposes[1:]:
        yield theme.later.get(purpose) or stream.pick(words[f"later-{purpose}"])


def _entry(context: BuildContext) -> StoryEntry:
    return context.content.stories[context.design.story]


def _told(context: BuildContext, text: str, side: int = 0, *, referee: bool = False) -> str:
    return mentions.capital(context.fill(text, side, referee=referee))


def _joined(*texts: str) -> str:
    return " ".join(filter(None, texts))


def _rumours(context: BuildContext) -> Iterator[str]:
    said = [(text, True) for text in _entry(context).rumours]
    said += [(text, False) for text in _entry(context).lies]
    for number, (text, true) in enumerate(context.stream("rumours").shuffled(said), 1):
        clue = Clue(id=f"rumour-{number}", text=_told(context, text), kind="rumour", true=true)
        context.clues[clue.id] = clue
        yield clue.id


def factions(context: BuildContext) -> Iterator[Faction]:
    design, dungeon = context.design, context.dungeon
    neutral = {dungeon.first_room, dungeon.goal}
    for number, side in enumerate(design.sides):
        entry = side.entry
        held = [a for a, room in design.rooms.items() if room.side == number and room.name]
        if design.truth:
            # A story's faction holds only where it is to be seen.
            troops = (
                (area, t) for area, placing in design.placings() for t in placing.troops.values()
            )
            held = list(dict.fromkeys(area for area, troop in troops if troop.side == number))
        yield Faction(
            id=side.id,
            name=context.fill(entry.name),
            folk=entry.folk,
            leader=f"{{cast:{entry.leader}}}" if entry.leader else side.chief,
            court=side.court or None,
            want=f"they want {context.fill(entry.want, number, referee=True)}",
            quarrel=_told(context, entry.quarrel, number, referee=True),
            territory=tuple(area for area in held if area not in neutral),
            bargains=entry.bargains,
        )


def deductions(context: BuildContext) -> Iterator[Trigger]:
    """Any two clues give the truth away, as the party thinks them over on its way."""
    design = context.design
    clues = [find.name for find in design.finds if find.kind == "clue"]
    if not design.truth:
        yield from _deduced(context, SECRET, _entry(context).secret, clues)
    for floor, storey in design.storeys.items():
        if storey.mystery:
            mystery = context.content.mysteries[storey.mystery]
            clues = [f"mystery-{floor}-{number}" for number in range(len(mystery.clues))]
            yield from _deduced(context, f"truth-{floor}", mystery.truth, clues)


def _deduced(
    context: BuildContext, clue: str, text: str, clues: Sequence[str]
) -> Iterator[Trigger]:
    context.clues[clue] = Clue(
        id=clue, text=f"It fits together. {_told(context, text)}", kind="lore"
    )
    for number, pair in enumerate(combinations(clues, 2), 1):
        effects = (fx.Learn(clue=clue),)
        yield Trigger(id=f"{clue}-{number}", on="enter", needs=Needs(clues=pair), effects=effects)


def arrivals(context: BuildContext) -> Iterator[tuple[str, Trigger]]:
    """On a haunted floor the way back slams and the torches go out."""
    for floor, storey in context.design.storeys.items():
        if storey.mystery:
            effects = (
                fx.Say(text=_told(context, context.content.mysteries[storey.mystery].arrival)),
                fx.Close(link=context.dungeon.stairs_to[floor].id),
                fx.Lose(light=True),
            )
            yield (
                context.dungeon.arrival[floor],
                Trigger(id=f"haunt-{floor}", on="enter", effects=effects),
            )
