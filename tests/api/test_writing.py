"""A new text for a key keeps whatever was done to the adventure by other means, or says so."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.drawing.doodling import random_step
from undercroft.adventure.parts import signed
from undercroft.adventure.site import Site
from undercroft.api import drawing, editing, keys, making, writing
from undercroft.drawing import steps
from undercroft.errors import OptionError

EXAMPLE = Path(__file__).parents[2] / "examples" / "marl-pit.md"
NO_PACKS = keys.packs_beside(EXAMPLE)


def read(text=writing.STARTER):
    return writing.read(text, None, NO_PACKS).adventure


def retyped(adventure, old="", new=""):
    was = writing.opened(adventure, NO_PACKS)
    fresh = writing.read(was.text.replace(old, new), was.plan, NO_PACKS).adventure
    return writing.carried_over(adventure, was, fresh)


@pytest.mark.parametrize("rules", ["realms", "diceless", "d6", "bx"])
def test_the_starter_is_sound(rules):
    text = writing.starter(rules)
    assert keys.verdict(keys.checked(writing.read(text, None, NO_PACKS))) == ((), ())


@pytest.mark.parametrize("stock", ["no", "yes"])
def test_a_key_that_was_only_read_has_no_other_changes(stock):
    text = EXAMPLE.read_text("utf-8").replace("level: 1", f"stock: {stock}")
    was = writing.opened(read(text.replace("## Endings", "## 8.\n## Endings")), NO_PACKS)
    assert (was.plan, was.changed_besides) == (None, False)
    assert keys.verdict(keys.checked(was.reading)).faults == ()


@pytest.mark.parametrize("seed", range(6))
def test_any_drawn_map_outlasts_a_new_text(seed):
    adventure, random = read(), Random(seed)
    for _ in range(8):
        step = random_step(random, adventure)
        if step.do not in ("delete", "erase", "goal"):
            with suppress(OptionError):
                adventure = drawing.draw(adventure, step, "draw").adventure
    again = retyped(adventure, "Gatehouse", "Barbican")
    assert {a.id: a.cells for a in again.areas} == {a.id: a.cells for a in adventure.areas}
    assert again.entrance == adventure.entrance
    assert {link.id for link in again.links} >= {link.id for link in adventure.links}
    assert not writing.opened(again, NO_PACKS).changed_besides


def test_furniture_locks_and_a_name_from_the_library_are_kept():
    adventure = read()
    cell = Site(adventure).areas["3"].cells[0]
    step = steps.PlaceFurniture(do="furniture", floor=1, cell=cell, glyph="statue")
    adventure = editing.set_locked(drawing.draw(adventure, step).adventure, "2", True)
    adventure = signed(adventure, title="Renamed")
    assert not writing.opened(adventure, NO_PACKS).changed_besides
    again = retyped(retyped(adventure, "2 goblins", "4 goblins"), "20 sh", "30 sh")
    areas = Site(again).areas
    assert [f.cell for f in areas["3"].features if f.glyph == "statue"] == [cell]
    assert (again.title, areas["2"].locked) == ("Renamed", True)
    assert retyped(again, "My Dungeon", "Retitled").title == "Retitled"


def test_every_edit_that_a_new_text_would_drop_is_noticed():
    adventure = read()
    for area in (None, "1", "2"):
        for field in (f for part in editing.worksheet(adventure, area) for f in part.fields):
            if field.kind in ("line", "text") and not field.name.startswith("new/"):
                edited = editing.change(adventure, area, {field.name: "Typed in a form"})
                kept = "Typed in a form" in retyped(edited).to_json()
                assert kept or writing.opened(edited, NO_PACKS).changed_besides, field.name
    assert writing.opened(making.convert(adventure, "d6"), NO_PACKS).changed_besides


def test_a_blank_drawing_is_given_a_heading_for_each_room():
    step = steps.AddRoom(do="room", floor=1, box=(5, 0, 7, 2))
    drawn = drawing.draw(drawing.blank("Sump", rules="d6"), step).adventure
    was = writing.opened(drawn, NO_PACKS)
    assert was.text.endswith("# Sump\n\n## 1. \n\n## 2. \n") and not was.changed_besides
    keyed = retyped(drawn, "## 2. ", "## 2. Drain")
    assert (keyed.rules, Site(keyed).areas["2"].name) == ("d6", "Drain")
    assert Site(keyed).areas["2"].cells == Site(drawn).areas["2"].cells
    assert keyed.theme == drawn.theme
    assert not writing.can_write(making.generate(seed=1, rooms=3))
