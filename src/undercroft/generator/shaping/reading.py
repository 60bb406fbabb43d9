"""What a room's scenes say of its form and its furniture, outright or by their words."""

from collections.abc import Sequence
from functools import lru_cache

from undercroft.adventure.furniture import nouns
from undercroft.adventure.places import Prop
from undercroft.adventure.vocabulary import Form
from undercroft.content.scenes import Size
from undercroft.content.theme_content import SceneCard

_MOST_PROPS = 12
_ROOMY = ("hall", "nave", "cell-block", "crypt", "cross", "yard", "ford", "bridge", "pool")
_props_in = lru_cache(maxsize=4096)(nouns.props_in)


def form_of(cards: Sequence[SceneCard]) -> Form | None:
    forms = [card.scene.form or (card.room.form if card.room else None) for card in cards]
    forms += (nouns.room_named(_name(card))[0] for card in cards)
    return next(filter(None, forms), None)


def size_of(card: SceneCard) -> Size | None:
    """The size of room that it is best dealt to. A large room can be made smaller."""
    form = card.scene.form or (card.room.form if card.room else None)
    given = card.scene.size or (card.room.size if card.room else None)
    return given or ("large" if form in _ROOMY else "small" if form == "closet" else None)


def props_of(cards: Sequence[SceneCard]) -> tuple[Prop, ...]:
    """Where two give the same glyph, the scene's word counts before its room kind's."""
    given = [card.scene.props or () for card in cards]
    for card in cards:
        if card.scene.props is None:
            given.append(_props_in(card.scene.text))
        if card.room and card.room.props is not None:
            given.append(card.room.props)
        elif card.scene.props is None:
            given.append(nouns.room_named(_name(card))[1])
    props: dict[str, Prop] = {}
    for prop in (prop for some in given for prop in some):
        props.setdefault(prop.glyph, prop)
    return tuple(props.values())[:_MOST_PROPS]


def _name(card: SceneCard) -> str:
    return card.scene.name or (card.room.name if card.room else "")
