"""The story as it is told: the hook, the background, the rumours and the factions."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Clue, Faction, Needs, Trigger
from undercroft.adventure.model import Story
from undercroft.generator.assembly.wiring import Stages
from undercroft.generator.assembly.works import SECRET, Works

_MIDDLING, _GREAT = 10, 26
"""The fewest rooms in a place of each scale."""


def story(works: Works, stages: Stages) -> Story:
    design, theme, entry = works.design, works.library.theme, works.story
    stream, frame = works.stream("telling"), works.rules.stocking.frame(works.house)
    rooms = sum(len(rooms) for rooms in works.ground.rooms.values())
    scale = "great" if rooms >= _GREAT else "middling" if rooms >= _MIDDLING else "small"
    hook = [stream.pick(entry.hooks)]
    # An imported map's own story says where the place is.
    arrivals = works.library.words["arrivals"] if design.told else theme.where[design.locations[0]]
    hook.append(stream.pick(arrivals))
    fabric = [text for size, text in theme.scale.items() if size == scale]
    fabric += (stream.pick(works.library.words[f"partly-{p}"]) for p in design.locations[1:])
    for purpose in design.purposes[1:]:
        stock = stream.pick(works.library.words[f"later-{purpose}"])
        fabric.append(theme.later.get(purpose, stock))
    opening = ""
    if frame and frame.hooks:
        opening = stream.branch("frame").pick(frame.hooks).replace("{place}", design.title)
    history, building = (
        _joined(*(_told(works, text, referee=True) for text in texts))
        for texts in ([entry.origin, entry.madness, entry.since], fabric)
    )
    hearsay = design.told and f"What people say, rightly or not: {design.told[:4000]}"
    paragraphs = (hearsay, history, building, frame.background if frame else "")
    finale = stages[works.ground.goal][0]
    return Story(
        hook=_joined(opening, *(_told(works, text) for text in hook)),
        task=_told(works, entry.task),
        background="\n\n".join(filter(None, paragraphs)),
        secret=_told(works, entry.secret),
        ending=finale.told(finale.scene.ending or entry.ending),
        escape=entry.escape,
        rumours=tuple(_rumours(works)),
    )


def _told(works: Works, text: str, side: int = 0, *, referee: bool = False) -> str:
    return english.capital(works.fill(text, side, referee=referee))


def _joined(*texts: str) -> str:
    return " ".join(filter(None, texts))


def _rumours(works: Works) -> Iterator[str]:
    said = [(text, True) for text in works.story.rumours]
    said += [(text, False) for text in works.story.lies]
    for number, (text, true) in enumerate(works.stream("rumours").shuffled(said), 1):
        clue = Clue(id=f"rumour-{number}", text=_told(works, text), kind="rumour", true=true)
        works.clues[clue.id] = clue
        yield clue.id


def factions(works: Works) -> Iterator[Faction]:
    design, ground = works.design, works.ground
    neutral = {ground.first_room, ground.goal}
    for number, (side, entry) in enumerate(zip(design.sides, works.factions, strict=True)):
        held = [a for a, room in design.rooms.items() if room.side == number and room.name]
        yield Faction(
            id=f"faction-{entry.id}",
            name=works.fill(entry.name),
            folk=entry.folk,
            leader=f"{side.chief} ([[{side.court}]])" if side.court else side.chief,
            want=f"they want {works.fill(entry.want, number, referee=True)}",
            quarrel=_told(works, entry.quarrel, number, referee=True),
            territory=tuple(area for area in held if area not in neutral),
            bargains=entry.bargains,
        )


def deductions(works: Works) -> Iterator[Trigger]:
    """Any two clues give the truth away, as the party thinks them over on its way."""
    design = works.design
    clues = [f"clue-{find.name}" for find in design.finds if find.kind == "clue"]
    yield from _deduced(works, SECRET, works.story.secret, clues)
    for floor, storey in design.storeys.items():
        if storey.mystery:
            mystery = works.library.mysteries[storey.mystery]
            clues = [f"mystery-{floor}-{number}" for number in range(len(mystery.clues))]
            yield from _deduced(works, f"truth-{floor}", mystery.truth, clues)


def _deduced(works: Works, clue: str, text: str, clues: Sequence[str]) -> Iterator[Trigger]:
    works.clues[clue] = Clue(id=clue, text=f"It fits together. {_told(works, text)}", kind="lore")
    for number, pair in enumerate(combinations(clues, 2), 1):
        effects = (fx.Learn(clue=clue),)
        yield Trigger(id=f"{clue}-{number}", on="enter", needs=Needs(clues=pair), effects=effects)


def arrivals(works: Works) -> Iterator[tuple[str, Trigger]]:
    """On a haunted floor the way back slams and the torches go out."""
    for floor, storey in works.design.storeys.items():
        if storey.mystery:
            effects = (
                fx.Say(text=_told(works, works.library.mysteries[storey.mystery].arrival)),
                fx.Close(link=works.ground.stairs_to[floor].id),
                fx.Lose(light=True),
            )
            yield (
                works.ground.arrival[floor],
                Trigger(id=f"haunt-{floor}", on="enter", effects=effects),
            )
