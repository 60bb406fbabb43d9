"""Deals one room its scenes: an encounter, a finale, or something quieter."""

from collections.abc import Sequence

from undercroft.adventure.vocabulary import BANDS, Encounter
from undercroft.content.library import Card
from undercroft.engine.streams import Stream
from undercroft.generator.planning import tables
from undercroft.generator.planning.casting import Caster
from undercroft.generator.planning.tables import Call, Combat

_FINALES: tuple[Encounter, ...] = ("combat", "skill", "roleplay")


def dress(caster: Caster, stream: Stream, area: str, *, curious: bool = False) -> None:
    """A room with no encounter: quiet, or with a curiosity, or one of the premade rooms."""
    # Most of these scenes are made things, which a natural place has fewer of.
    card, roll = None, stream.random() * (2 if caster.design.purposes[0] == "natural" else 1)
    if curious or (area != caster.ground.first_room and area not in caster.ground.terrain):
        if curious or roll < 0.2:
            oddities = [card for card in caster.deck("encounter") if not card.scene.encounters]
            toys = [card for card in oddities if card.scene.can_be_tinkered_with]
            card = caster.choose(stream, area, (curious and toys) or oddities)
        elif roll < 0.5:
            card = _premade(caster, stream, area, with_encounter=False)
    card = card or caster.choose(stream, area, caster.quiet) or stream.pick(caster.quiet)
    caster.furnish(stream, area, card)


def _premade(caster: Caster, stream: Stream, area: str, *, with_encounter: bool) -> Card | None:
    """A roll on the table of premade rooms, made again while the result cannot stand here."""
    for _ in range(12):
        number = tables.premade_room(stream.die)
        cards = (
            card
            for card in caster.deck("premade")
            if card.scene.premade == number
            and bool(card.scene.encounters) == with_encounter
            and not caster.used[card.id]
            and _has_something_to_foretell(caster, card, area)
        )
        if card := caster.choose(stream, area, cards):
            return card
    return None


def _has_something_to_foretell(caster: Caster, card: Card, area: str) -> bool:
    kinds = [cue.how for cue in card.scene.cues if cue.verb == "tip" and cue.how in _FINALES]
    if not kinds:
        return True
    depth = caster.ground.depth
    later = [room for room in caster.design.rooms if depth.get(room, 0) > depth.get(area, 0)]
    scenes = [scene for room in later for scene in caster.scenes(room)]
    return all(any(s.tip and kind in s.encounters for s in scenes) for kind in kinds)


def answer(caster: Caster, stream: Stream, area: str, call: Call) -> None:
    """Give `area` an encounter, as near to what was rolled as the scenes and the room allow."""
    peopled = call.strength is not None
    card = _premade(caster, stream, area, with_encounter=True) if stream.chance(0.12) else None
    if card is None or bool(card.scene.group) != peopled:
        card = caster.choose(stream, area, caster.lively[peopled], call)
        card = card or caster.choose(stream, area, caster.lively[not peopled], call)
    if card:
        caster.furnish(stream, area, card, call)
    else:
        dress(caster, stream, area)


def choose_finale(
    caster: Caster, stream: Stream, cards: Sequence[Card], *, again: bool = False
) -> None:
    """`again` asks for one that has not been used, unless the user has asked for its kind."""
    goal, asked = caster.ground.goal, caster.design.options.finale
    if again and not asked:
        cards = [card for card in cards if not caster.used[card.id]] or cards
    kind = asked or stream.weighted(_FINALES, (2, 1, 1))
    apt = [card for card in cards if card.scene.finale == kind] or cards
    card = caster.choose(stream, goal, apt) or stream.pick(apt)
    caster.furnish(stream, goal, card, Call(Combat("stronger", "guarding")))


def harden_finale(caster: Caster) -> None:
    """No test on the way is harder than the last ones."""
    design = caster.design
    rolled = [band for _, placing in design.placings() for band in placing.bands]
    hardest = max([*rolled, BANDS[3]], key=BANDS.index)
    for placing in design.rooms[caster.ground.goal].placings:
        placing.bands = [hardest] * max(1, len(placing.bands))
