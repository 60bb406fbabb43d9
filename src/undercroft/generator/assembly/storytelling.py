"""The story as it is told: the hook, the background, the rumours and the factions."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from undercroft.adventure import effects as fx
from undercroft.adventure import mentions
from undercroft.adventure.contents import Clue, Faction, Needs, Trigger
from undercroft.adventure.story import SECRET, Story
from undercroft.content.themes import StoryEntry
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.assembly.expanding import PlacedScenes

_MIDDLING, _GREAT = 10, 26
"""The fewest rooms in a place of each scale."""


def story(context: BuildContext, placed_scenes: PlacedScenes) -> Story:
    design, theme, entry = context.design, context.content.theme, _entry(context)
    stream, frame = context.stream("telling"), context.rules.stocking.frame(context.house)
    rooms = sum(len(rooms) for rooms in context.dungeon.rooms.values())
    scale = "great" if rooms >= _GREAT else "middling" if rooms >= _MIDDLING else "small"
    hook = [stream.pick(entry.hooks)]
    # An imported map's own story says where the place is.
    arrivals = (
        context.content.words["arrivals"] if design.told else theme.where[design.locations[0]]
    )
    hook.append(stream.pick(arrivals))
    fabric = [text for size, text in theme.scale.items() if size == scale]
    fabric += (stream.pick(context.content.words[f"partly-{p}"]) for p in design.locations[1:])
    for purpose in design.purposes[1:]:
        stock = stream.pick(context.content.words[f"later-{purpose}"])
        fabric.append(theme.later.get(purpose, stock))
    opening = ""
    if frame and frame.hooks:
        opening = stream.branch("frame").pick(frame.hooks).replace("{place}", "{title:adventure}")
    history, building = (
        _joined(*(_told(context, text, referee=True) for text in texts))
        for texts in ([entry.origin, entry.madness, entry.since], fabric)
    )
    paragraphs = (history, building, frame.background if frame else "")
    finale = placed_scenes[context.dungeon.goal][0]
    return Story(
        id=design.story,
        names=design.cast,
        hook=_joined(opening, *(_told(context, text) for text in hook)),
        task=_told(context, entry.task),
        background="\n\n".join(filter(None, paragraphs)),
        secret=_told(context, entry.secret),
        ending=finale.told(finale.scene.ending or entry.ending),
        escape=entry.escape,
        rumours=tuple(_rumours(context)),
    )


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
        yield Faction(
            id=side.id,
            name=context.fill(entry.name),
            folk=entry.folk,
            leader=side.chief,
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
