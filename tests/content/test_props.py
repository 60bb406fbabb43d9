import pytest
from pydantic import ValidationError

from undercroft.adventure.places import Prop
from undercroft.content.scenes import Scene


def test_a_prop_is_a_glyph_with_or_without_a_number():
    scene = Scene.model_validate({"id": "a", "props": ["barrels 3", "table"]})
    assert scene.props == (Prop(glyph="barrels", count=3), Prop(glyph="table"))


@pytest.mark.parametrize("prop", ["hovercraft", "barrels three", "barrels 0", "barrels 41"])
def test_a_prop_that_cannot_be_drawn_is_refused(prop):
    with pytest.raises(ValidationError):
        Scene.model_validate({"id": "a", "props": prop})
