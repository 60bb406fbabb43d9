"""Gives one room its scenes: an encounter, a finale, or something quieter."""

from collections.abc import Sequence

from undercroft.adventure.vocabulary import BANDS, Encounter
from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.planning import tables
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll

_FINALES: tuple[Encounter, ...] = ("combat", "skill", "roleplay")


def fill_quiet_room(
    picker: ScenePicker, stream: Stream, area: str, *, curious: bool = False
) -> None:
    """A room with no encounter: quiet, or with a curiosity, or one of the premade rooms."""
    # Most of these scenes are made things, which a natural place has fewer of.
    card, roll = None, stream.random() * (2 if picker.design.purposes[:1] == ["natural"] else 1)
    oddities = [card for card in picker.deck("encounter") if not card.scene.encounters]
    if curious or (area != picker.dungeon.first_room and area not in picker.dungeon.terrain):
        if curious or roll < 0.2:
            toys = [card for card in oddities if card.scene.can_be_tinkered_with]
            card = picker.choose(stream, area, (curious and toys) or oddities)
        elif roll < 0.5:
            card = _premade(picker, stream, area, with_encounter=False)
    card = card or picker.choose(stream, area, picker.quiet)
    if not card and picker.design.rooms[area].name:
        # These assume nothing but walls and a floor, so they can go under any name.
        card = picker.choose(stream, area, oddities)
    card = card or stream.pick(picker.quiet or oddities)
    picker.furnish(stream, area, card)


def _premade(
    picker: ScenePicker, stream: Stream, area: str, *, with_encounter: bool
) -> SceneCard | None:
    """A roll on the table of premade rooms, made again while the result cannot stand here."""
    for _ in range(12):
        number = tables.premade_room(stream.die)
        cards = (
            card
            for card in picker.deck("premade")
            if card.scene.premade == number
            and bool(card.scene.encounters) == with_encounter
            and not picker.used[card.id]
            and _has_something_to_foretell(picker, card, area)
        )
        if card := picker.choose(stream, area, cards):
            return card
    return None


def _has_something_to_foretell(picker: ScenePicker, card: SceneCard, area: str) -> bool:
    kinds = [cue.how for cue in card.scene.cues if cue.verb == "tip" and cue.how in _FINALES]
    if not kinds:
        return True
    depth = picker.dungeon.depth
    later = [room for room in picker.design.rooms if depth.get(room, 0) > depth.get(area, 0)]
    told = {kind for room in later for held in picker.told_of(room) for kind in held}
    return told.issuperset(kinds)


def fill_encounter_room(
    picker: ScenePicker, stream: Stream, area: str, encounter: EncounterRoll
) -> None:
    """Give `area` an encounter, as near to what was rolled as the scenes and the room allow."""
    peopled = encounter.strength is not None
    card = _premade(picker, stream, area, with_encounter=True) if stream.chance(0.12) else None
    if card is None or bool(card.scene.group) != peopled:
        card = picker.choose(stream, area, picker.with_encounters[peopled], encounter)
        card = card or picker.choose(stream, area, picker.with_encounters[not peopled], encounter)
    if card:
        picker.furnish(stream, area, card, encounter)
    else:
        fill_quiet_room(picker, stream, area)


def choose_finale(
    picker: ScenePicker, stream: Stream, cards: Sequence[SceneCard], *, again: bool = False
) -> None:
    """`again` asks for one that has not been used, unless the user has asked for its kind."""
    goal, asked = picker.dungeon.goal, picker.design.options.finale
    if again and not asked:
        cards = [card for card in cards if not picker.used[card.id]] or cards
    kind = asked or stream.weighted(_FINALES, (2, 1, 1))
    apt = [card for card in cards if card.scene.finale == kind] or cards
    card = picker.choose(stream, goal, apt) or stream.pick(apt)
    picker.furnish(stream, goal, card, EncounterRoll(Combat("stronger", "guarding")))


def harden_finale(picker: ScenePicker) -> None:
    """No test on the way is harder than the last ones."""
    design = picker.design
    rolled = [band for _, placing in design.placings() for band in placing.bands]
    hardest = max([*rolled, BANDS[3]], key=BANDS.index)
    for placing in design.rooms[picker.dungeon.goal].placings:
        placing.bands = [hardest] * max(1, len(placing.bands))
