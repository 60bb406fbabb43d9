"""Gives one room its scenes: an encounter, a finale, or something quieter."""

from collections.abc import Sequence

from undercroft.adventure.vocabulary import BANDS, Encounter
from undercroft.content.theme_content import SceneCard
from undercroft.engine.streams import Stream
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.planning.tables import Combat, EncounterRoll

_FINALES: tuple[Encounter, ...] = ("combat", "skill", "roleplay")


def fill_quiet_room(
    picker: ScenePicker, stream: Stream, area: str, *, curious: bool = False
) -> None:
    """A room with no encounter. A `curious` one has something to tinker with, if any scene has."""
    toys = [c for c in picker.quiet if c.scene.can_be_tinkered_with and c.native] if curious else []
    toys = [card for card in toys if not picker.used[card.id] and card.id not in picker.avoided]
    card = picker.choose(stream, area, toys) or picker.choose(stream, area, picker.quiet)
    picker.furnish(stream, area, card or stream.pick([c for c in picker.quiet if not c.scene.at]))


def place_premade(
    picker: ScenePicker, stream: Stream, number: str, free: Sequence[str], *, busy: bool
) -> bool:
    """A room from the table, in the theme's words if it has them, wherever it can stand.

    `busy` is whether there is time for another encounter.
    """
    cards = [card for card in picker.deck("premade") if card.scene.premade == number]
    cards = [card for card in cards if card.native] or cards
    cards = [c for c in cards if not picker.used[c.id] and (busy or not c.scene.encounters)]
    for area in stream.shuffled(free) if cards else ():
        if card := picker.choose(stream, area, cards):
            picker.furnish(stream, area, card)
            return True
    return False


def fill_encounter_room(
    picker: ScenePicker,
    stream: Stream,
    area: str,
    encounter: EncounterRoll,
    *,
    loosely: bool = False,
) -> None:
    """Give `area` an encounter, as near to what was rolled as the scenes and the room allow.

    `loosely` takes one of the story's own of another kind before any of the theme's.
    """
    peopled, card = encounter.strength is not None, None
    for kind in (peopled, not peopled) if loosely else ():
        own = [c for c in picker.with_encounters[kind] if c.scene.at and c.id not in picker.avoided]
        own = [c for c in own if picker.is_within_its_stretch(c.scene, area)]
        card = card or picker.choose(stream, area, own, encounter)
    card = card or picker.choose(stream, area, picker.with_encounters[peopled], encounter)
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
