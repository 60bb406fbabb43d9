"""Small adventures made in code, and a table with scripted dice to play them at.

scene = Scene(RULESET, row({"groups": [rats]}), [hero], dice=[6, 6, 5])
scene.play("attack:rats")
scene.run(strike, scene.heroes[0], foe)   # or call one rule directly
"""

from msgspec.structs import replace

from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Area, Floor, Link, Mouth
from undercroft.adventure.site import Site
from undercroft.crawl.game import Crawl, new_delve
from undercroft.crawl.view import View
from undercroft.engine.choices import Answer, Move
from undercroft.engine.events import Rolled
from undercroft.engine.runner import Progress, Runner, options_of
from undercroft.engine.streams import DiceStream


def row(*rooms, links=(), rules="any", level=1, floor=None, **adventure):
    """Rooms "1", "2"... from west to east, 30 ft square and lit. Each is a dict of Area fields.

    `links` holds a dict of Link fields for each gap, and the last room is the goal's.
    """
    rooms = rooms or ({},)
    areas = [
        Area.model_validate(
            {
                "id": str(n + 1),
                "name": f"Room {n + 1}",
                "read_aloud": f"This is room {n + 1}.",
                "cells": [(4 * n + x, y) for x in range(3) for y in range(3)],
                "lit": True,
            }
            | room
        )
        for n, room in enumerate(rooms)
    ]
    gaps = [*links, *[{}] * len(rooms)]
    joins = [
        Link.model_validate(
            {
                "id": f"l{n + 1}",
                "a": areas[n].id,
                "b": areas[n + 1].id,
                "direction": "east",
                "ends": ((4 * n + 2, 1), (4 * n + 4, 1)),
                "cell": (4 * n + 3, 1),
            }
            | gaps[n]
        )
        for n in range(len(rooms) - 1)
    ]
    mouth = Mouth(area=areas[0].id, cell=(-1, 1), direction="west")
    return Adventure.model_validate(
        {
            "title": "The Test",
            "rules": rules,
            "entrance": areas[0].id,
            "goal": areas[-1].id,
            "floors": [Floor(level=level, mouths=(mouth,), **(floor or {}))],
            "areas": areas,
            "links": joins,
            "party": [{}],
        }
        | adventure
    )


class ScriptedDice(DiceStream):
    """Gives the scripted faces in order. Past their end it fails, unless `then` is a face."""

    __slots__ = ("script", "then")

    def __init__(self, script=(), then=None):
        super().__init__("scripted")
        self.script, self.then = list(script), then

    def face(self, sides):
        return self.faces(1, sides)[0]

    def faces(self, count, sides):
        faces = self.script[self.drawn : self.drawn + count]
        assert len(faces) == count or self.then, f"the script has no dice left for {count}d{sides}"
        self.script += [min(self.then or 0, sides)] * (count - len(faces))
        self.drawn += count
        return tuple(self.script[self.drawn - count : self.drawn])


class Scene:
    """A game on the real runner. `answers` maps a question's topic to an id, or a list of them.

    Each move replaces the state with a copy, so reach characters through `heroes` afterwards.
    """

    def __init__(self, rules, adventure, heroes, dice=(), *, then=None, answers=None, **house):
        if house:
            chosen = {name.replace("_", "-"): value for name, value in house.items()}
            adventure = adventure.model_copy(update={"house_rules": chosen})
        self.rules = rules
        self.dice = ScriptedDice(dice, then)
        self.answers = dict(answers or {})
        delve = new_delve(Site(adventure), rules, heroes)
        self.runner = Runner(
            _CallableCrawl(), delve, Progress("scripted"), self._answer, dice=self.dice
        )

    def _answer(self, delve, question):
        answer = self.answers.get(question.topic)
        if isinstance(answer, list):
            answer = answer.pop(0) if answer else None
        return answer and Answer(*answer.split(" ", 1))

    @property
    def delve(self):
        return self.runner.shown

    @property
    def state(self):
        return self.delve.state

    @property
    def heroes(self):
        return self.state.heroes

    @property
    def view(self):
        return View(self.delve)

    @property
    def question(self):
        return next(iter(self.runner.questions.values()), None)

    @property
    def options(self):
        """What is on offer now, by id, with all but its label in words."""
        options = options_of(self.question) if self.question else self.runner.moves()
        words = self.rules.narrator.words
        return {
            o.id: replace(
                o, note=words(o.note), subject=words(o.subject), boxes=tuple(map(words, o.boxes))
            )
            for o in options
        }

    def script(self, *faces):
        """Make these the next dice."""
        self.dice.script[self.dice.drawn :] = faces
        return self

    def play(self, *choices):
        """Moves or answers, each an id with any text after a space."""
        for choice in choices:
            option, _, text = choice.partition(" ")
            assert option in self.options, f"{option} is not among {list(self.options)}"
            if self.question:
                self.runner.answer(next(iter(self.runner.questions)), option, text)
            else:
                self.runner.play(option, text)
        return self

    def run(self, rule, *args):
        """Call `rule(delve, *args)` on the live state, then let forced moves follow.

        Any question that it asks must have its answer in `answers`.
        """
        self.runner.rules.call = Move("call", "call", act=rule, args=args)
        self.runner.rules.in_place = True
        self.runner.rule("call")
        return self

    def refresh(self):
        """List the moves again, after a test has changed the state by hand."""
        self.runner.resume()
        return self

    def events(self, kind):
        return [event for event, _ in self.runner.told if isinstance(event, kind)]

    @property
    def story(self):
        """All that the players were told. Reading it also proves that every event has wording."""
        narrator = self.rules.narrator
        return "\n".join(
            text
            for event, audience in self.runner.told
            if audience != () and not isinstance(event, Rolled) and (text := narrator.event(event))
        )


class _CallableCrawl(Crawl):
    call, in_place = None, False

    def copy(self, world):
        in_place, self.in_place = self.in_place, False
        return world if in_place else super().copy(world)

    def ruling(self, world, text):
        return self.call if text == "call" else super().ruling(world, text)
