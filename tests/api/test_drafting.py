import json

import pytest

from tests.web.tabletop import den
from undercroft.api import editing, making, reading, saves
from undercroft.api.drafting import Draft
from undercroft.errors import FileError
from undercroft.store import history
from undercroft.store.library import Library


@pytest.fixture
def draft(tmp_path):
    library = Library(tmp_path)
    return Draft(library.adventure_path(library.add_adventure(den())))


def retitle(draft, title):
    draft.step(editing.change(draft.adventure, None, {"title": title}))


def test_each_step_is_saved_and_can_be_undone_and_redone(draft):
    retitle(draft, "Second")
    draft.adventure.model_copy(update={"title": "From a terminal"}).save(draft.path)
    draft.catch_up()
    titles = []
    for step in (draft.undo, draft.undo, draft.redo):
        step()
        titles.append(reading.load(draft.path).title)
    assert titles == ["Second", "The Test", "Second"]


def test_undoing_a_lock_leaves_the_room_as_it_was_rerolled(tmp_path):
    draft = Draft(making.generate(seed="editing", rooms=6, story="hatch").save(tmp_path / "a.json"))
    draft.step(making.reroll(draft.adventure, "3", 1))
    rerolled = draft.adventure
    draft.step(editing.set_locked(rerolled, "3", True))
    draft.undo()
    assert draft.adventure == rerolled


def test_locks_and_history_outlast_a_rename_an_export_and_an_import(draft, tmp_path):
    first, library, other = draft.adventure, Library(tmp_path), Library(tmp_path / "other")
    draft.step(editing.set_locked(first, "2", True))
    library.rename("adventure", draft.path.stem, "Renamed")
    _, key = saves.bring_in(other, library.export_adventure(draft.path.stem).encode(), "a.json")
    copy = Draft(other.adventure_path(key))
    assert (copy.adventure.title, copy.adventure.areas[1].locked) == ("Renamed", True)
    copy.undo()
    copy.undo()
    assert copy.adventure == first


def test_the_history_holds_differences_and_only_the_latest(monkeypatch):
    kept = history.History(den().to_json())
    for number in range(history.STEPS + 5):
        kept = kept.then(kept.text.replace("This is room 2.", f"This is room 2. {number:03}"))
    assert len(kept.past) == history.STEPS
    assert sum(len(new) for step in kept.past for _, _, new in step) < 5 * history.STEPS
    monkeypatch.setattr(history, "LENGTH", 10)
    assert len(kept.then("{}").past) == 1


def test_a_damaged_history_spoils_no_adventure(draft, tmp_path):
    retitle(draft, "Second")
    history.beside(draft.path).write_bytes(b"rubbish")
    assert (Draft(draft.path).adventure.title, Draft(draft.path).past) == ("Second", ())
    spoilt = json.dumps(json.loads(draft.path.read_text("utf-8")) | {"history": "é!"})
    _, key = saves.bring_in(other := Library(tmp_path / "other"), spoilt.encode(), "a.json")
    assert Draft(other.adventure_path(key)).adventure.title == "Second"


def test_a_new_adventure_has_none_of_a_deleted_ones_history(draft, tmp_path):
    retitle(draft, "Second")
    Library(tmp_path).delete("adventure", draft.path.stem)
    assert list(draft.path.parent.iterdir()) == []


def test_a_step_that_could_not_be_opened_again_is_refused(draft):
    with pytest.raises(FileError, match="cannot be made"):
        draft.step(draft.adventure.model_copy(update={"goal": "99"}))
    assert reading.load(draft.path) == draft.adventure == den()
