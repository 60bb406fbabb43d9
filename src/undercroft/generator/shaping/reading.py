"""What a room's scenes say of its form and its furniture."""

from collections.abc import Sequence

from undercroft.adventure.places import Prop
from undercroft.adventure.vocabulary import Form
from undercroft.content.theme_content import SceneCard


def form_of(cards: Sequence[SceneCard]) -> Form | None:
    forms = (card.scene.form or (card.room.form if card.room else None) for card in cards)
    return next(filter(None, forms), None)


def props_of(cards: Sequence[SceneCard]) -> tuple[Prop, ...]:
    given = [card.scene.props for card in cards] + [c.room.props for c in cards if c.room]
    props: dict[str, Prop] = {}
    for prop in (prop for some in given for prop in some or ()):
        props.setdefault(prop.glyph, prop)
    return tuple(props.values())
