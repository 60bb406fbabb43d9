"""Random work on one adventure, beside a model that only remembers what was typed.

UNDERCROFT_EXAMPLES=200 runs it for longer.
"""

import os
import shutil
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.drawing.doodling import random_step
from undercroft.adventure.parts import id_of, texts_by_field, within
from undercroft.adventure.vocabulary import Worded
from undercroft.api import drawing, editing, keys, making, saves
from undercroft.api.drafting import Draft
from undercroft.errors import OptionError
from undercroft.store.library import Library

RULES = ["realms", "diceless", "d6", "bx"]
KEY = Path(__file__).parents[2] / "examples" / "marl-pit.md"
picks = st.integers(0, 9999)
FORMS = ["{}.", "{} sees three goblins.\n\nThey wait.", "{} {{room:1}} {{group:2-group}} [[1]]"]


@cache
def generated(rules, seed):
    return making.generate(rules=rules, seed=seed, rooms=6, story="hatch")


def pick(things, number):
    things = list(things)
    return things[number % len(things)] if things else None


def texts_in(adventure):
    """Each text, with the type and id of the part that holds it."""
    parts = [part for part in within(adventure) if isinstance(part, Worded)]
    held = [(type(p), id_of(p), text) for p in parts for _, text in texts_by_field(p)]
    return held + [(None, role, name) for role, name in adventure.story.names.items()]


@dataclass(frozen=True)
class Model:
    text: str = ""
    """Of the whole adventure, which undo and redo must bring back exactly."""
    typed: dict = field(default_factory=dict)
    """Each text that a person typed, and the parts that held it when it was saved."""
    locked: frozenset = frozenset()


class Workbench(RuleBasedStateMachine):
    """A rule calls `take` with the changed adventure, and with whatever it asked to go."""

    def __init__(self):
        super().__init__()
        self.home, self.serials = Path(tempfile.mkdtemp()), count()

    def teardown(self):
        shutil.rmtree(self.home)

    @initialize(rules=st.sampled_from(RULES), seed=st.integers(0, 3), number=picks)
    def begin(self, rules, seed, number):
        self.library = Library(self.home / "first")
        self.open(self.library.add_adventure(self.first(rules, seed)))
        self.model, self.past, self.future = Model(self.adventure.to_json(), self.given()), [], []
        for area in range(3):
            self.write(number + area, [number, number // 7, number // 50], FORMS[area])

    def first(self, rules, seed):
        return generated(rules, seed)

    def given(self):
        """What a person had written before the work began."""
        return {}

    def open(self, key):
        self.key, self.draft = key, Draft(self.library.adventure_path(key))

    @property
    def adventure(self):
        return self.draft.adventure

    def room(self, number):
        return pick((area for area in self.adventure.areas if area.kind == "room"), number)

    def form(self, number):
        """The story's, or a room's."""
        area = pick([None, *(a.id for a in self.adventure.areas if a.kind == "room")], number)
        return area, [f for part in editing.worksheet(self.adventure, area) for f in part.fields]

    def take(self, changed, *, going=(), typed=(), **model):
        before = self.adventure
        self.draft.step(changed)
        if changed != before:
            self.note(going, typed, **model)

    def note(self, going=(), typed=(), **model):
        held = texts_in(self.adventure)
        texts = {text: by for text, by in self.model.typed.items() if text not in going}
        for text in typed:
            texts[text] = {(kind, which) for kind, which, found in held if found == text}
            assert texts[text], f"{text!r} was not stored"
        self.past, self.future = [*self.past, self.model], []
        self.model = replace(self.model, text=self.adventure.to_json(), typed=texts, **model)

    def typed_in(self, *parts):
        return {text for part in parts for _, text in texts_by_field(part)}

    def fresh(self, form=FORMS[0]):
        return form.format(f"Typed no. {next(self.serials)}")

    @rule(form=picks, numbers=st.lists(picks, min_size=1, max_size=8), text=st.sampled_from(FORMS))
    def write(self, form, numbers, text):
        area, fields = self.form(form)
        prose = [f for f in fields if f.kind in ("line", "text") and not f.name.startswith("new/")]
        # Two fields may show one name, and the later would replace the earlier.
        chosen = {(f := pick(prose, number)).value.lower() or f.name: f for number in numbers}
        typed = {f.name: self.fresh(text) for f in chosen.values()}
        shown = {f.value for f in chosen.values()}
        self.take(editing.change(self.adventure, area, typed), going=shown, typed=typed.values())

    @rule(form=picks, number=picks, value=st.integers(1, 9))
    def set_a_number_or_a_choice(self, form, number, value):
        area, fields = self.form(form)
        apt = (f for f in fields if f.kind in ("number", "choice") and "/remove" not in f.name)
        chosen = pick(apt, number)
        new = pick(chosen.choices, number // 3 + value)[0] if chosen.choices else str(value)
        with self.unless_refused("no monster"):
            self.take(editing.change(self.adventure, area, {chosen.name: new}))

    @rule(form=picks, number=picks)
    def replace_monsters(self, form, number):
        area, fields = self.form(form)
        if chosen := pick((f for f in fields if f.label == "Monster"), number):
            new = pick(chosen.choices, number // 3)[0]
            with self.unless_refused("no monster"):
                self.take(editing.change(self.adventure, area, {chosen.name: new}))

    @rule(number=picks, which=picks)
    def remove(self, number, which):
        room = self.room(number)
        if thing := pick((*room.groups, *room.groups, *room.features), which):
            typed = {f"{type(thing).__name__.lower()}:{thing.id}/remove": "yes"}
            self.take(editing.change(self.adventure, room.id, typed), going=self.typed_in(thing))

    @rule(number=picks)
    def lock_or_unlock(self, number):
        room = self.room(number)
        changed = editing.set_locked(self.adventure, room.id, not room.locked)
        self.take(changed, locked=self.model.locked ^ {room.id})

    @rule(number=picks, seed=picks)
    def reroll(self, number, seed):
        room, going = self.room(number), set()
        if editing.at_stake(self.adventure, room):
            going = self.typed_in(room, *room.things) - {room.name, room.notes}
        reasons = ("is locked",) if room.locked else ("leaves the adventure sound", "roll again")
        with self.unless_refused(*reasons):
            self.take(making.reroll(self.adventure, room.id, seed), going=going)
            assert not room.locked

    @rule(seed=picks)
    def reroll_unlocked(self, seed):
        locked = {area.id: area.scenes for area in self.adventure.areas if area.locked}
        with self.unless_refused("leaves the adventure sound", "Every room is locked"):
            self.take(editing.reroll_unlocked(self.adventure, seed).adventure)
        assert locked == {area.id: area.scenes for area in self.adventure.areas if area.locked}

    @rule(seed=picks)
    def draw(self, seed):
        random = Random(seed)
        for _ in range(3):
            step, going = random_step(random, self.adventure), set()
            try:
                outcome = drawing.draw(self.adventure, step, str(seed))
            except OptionError:
                continue
            if outcome.question:
                assert step.do in ("delete", "erase")
                going = self.model.typed.keys() - {t for _, _, t in texts_in(outcome.adventure)}
            elif step.do == "key":
                going = {item.name for item in self.adventure.items if item.kind != "goods"}
            areas = {area.id for area in outcome.adventure.areas}
            self.take(outcome.adventure, going=going, locked=self.model.locked & areas)

    @rule(rules=st.sampled_from(RULES))
    def convert(self, rules):
        self.take(making.convert(self.adventure, rules))

    @rule(pressure=st.sampled_from([0.5, 1.5, 3]))
    def tune(self, pressure):
        self.take(making.restock(self.adventure, pressure=pressure))

    @precondition(lambda self: self.past)
    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        for _ in self.past[-steps:]:
            self.draft.undo()
            self.future.append(self.model)
            self.model = self.past.pop()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.draft.redo()
        self.past.append(self.model)
        self.model = self.future.pop()

    @rule()
    def restart(self):
        self.open(self.key)

    @rule()
    def rename_in_the_library(self):
        old, new = self.adventure.title, self.fresh()
        self.library.rename("adventure", self.key, new)
        self.open(self.key)
        self.note(going={old}, typed=[new])

    @rule()
    def export_and_import(self):
        data = self.library.export_adventure(self.key).encode()
        self.library = Library(self.home / str(next(self.serials)))
        self.open(saves.bring_in(self.library, data, "exported.json")[1])

    @contextmanager
    def unless_refused(self, *reasons):
        try:
            yield
        except OptionError as error:
            assert any(reason in str(error) for reason in reasons), error

    @invariant()
    def nothing_typed_is_lost_or_changed(self):
        held = texts_in(self.adventure)
        for text, holders in self.model.typed.items():
            now = {(kind, which) for kind, which, found in held if found == text}
            assert now & holders, f"{text!r} has gone from {holders}"

    @invariant()
    def the_locks_and_the_history_are_as_they_were_left(self):
        assert {area.id for area in self.adventure.areas if area.locked} == self.model.locked
        assert self.adventure.to_json() == self.model.text
        assert (len(self.draft.past), len(self.draft.future)) == (len(self.past), len(self.future))


class Keyed(Workbench):
    """The same work, on an adventure that began as a written key."""

    def first(self, rules, seed):
        return keys.read_file(KEY, seed=str(seed)).adventure

    def given(self):
        told = (text for area in self.adventure.areas for text in (area.read_aloud, area.notes))
        held = texts_in(self.adventure)
        return {text: {(k, i) for k, i, found in held if found == text} for text in told if text}

    @invariant()
    def the_key_itself_is_kept(self):
        assert self.adventure.manuscript.markdown == KEY.read_text("utf-8")


TestWorkbench, TestKeyed = Workbench.TestCase, Keyed.TestCase
TestWorkbench.settings = TestKeyed.settings = settings(
    max_examples=int(os.environ.get("UNDERCROFT_EXAMPLES", 8)),
    stateful_step_count=20,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
