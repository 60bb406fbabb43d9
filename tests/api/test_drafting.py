import pytest

from tests.web.tabletop import den
from undercroft.adventure.proof import prove
from undercroft.api import drafting, editing, making, reading
from undercroft.errors import OptionError


def test_rerolling_the_rest_leaves_a_locked_room():
    made = making.generate(seed="editing", rooms=6)
    rerolled, _ = drafting.reroll_rest(made, ["2"])
    same = [a.id for a, b in zip(made.areas, rerolled.areas, strict=True) if a.scenes == b.scenes]
    assert "2" in same
    assert len([area for area in same if area.isdigit()]) <= 3
    assert not prove(rerolled).faults
    with pytest.raises(OptionError, match="locked"):
        drafting.reroll(made, "2", ["2"])


def test_each_step_is_saved_and_can_be_undone_and_redone(tmp_path):
    draft = drafting.Draft(den().save(tmp_path / "den.json"))
    draft.step(editing.change(draft.adventure, None, {"title": "Second"}))
    draft.adventure.model_copy(update={"title": "From a terminal"}).save(draft.path)
    draft.catch_up()
    titles = []
    for step in (draft.undo, draft.undo, draft.redo):
        step()
        titles.append(reading.load(draft.path).title)
    assert titles == ["Second", "The Test", "Second"]
