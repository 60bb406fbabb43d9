"""The sections outside the rooms that are played if they are in the right form."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure import prose
from undercroft.adventure.contents import Clue, Group, Needs
from undercroft.adventure.manuscript import Block
from undercroft.adventure.story import SECRET, CastMember, ClockStep, Conclusion, Ending
from undercroft.content.stories import SOLVED
from undercroft.formats.keys import monsters
from undercroft.formats.keys.bestiary import Bestiary
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.phrases import COUNT, amount, bracketed, parted, telling_words
from undercroft.formats.keys.remarks import UnplayableError
from undercroft.formats.keys.room_titles import caption_of
from undercroft.formats.keys.shorthand import Shorthand

_SECTIONS = re.compile(r"(?:the )?(clock|truths|cast|endings|wander|rumo)(?:\w* ?\w*)\b.*", re.I)
_TIME = rf"({COUNT}) (min|hour|day)\w*"
_STEP = re.compile(rf"(?:after )?{_TIME} ?[:.,–—-] *(.+)", re.IGNORECASE)
_MINUTES = {"min": 1, "hour": 60, "day": 24 * 60}
_ENDING = re.compile(r"(best|mixed|poor)\b ?(?:\(([^()]*)\))? ?[:.–—-] *(.+)", re.IGNORECASE)
_VERDICT = re.compile(r" ?\((true|false|t|f)\)", re.IGNORECASE)
_MOST = 100


class StoryReader:
    def __init__(self, context: KeyContext, bestiary: Bestiary) -> None:
        self.context, self.bestiary = context, bestiary
        self.shorthand = Shorthand(context, None)
        self.wanderers: list[tuple[Room | None, Group]] = []

    def read(self, blocks: Sequence[Block], floor: Room | None) -> None:
        """`floor` is a room of the floor that they are on, if they are not for all floors."""
        readers: dict[str, Callable[[Block, str], None]] = {
            "truths": self._truth,
            "clock": self._step,
            "cast": self._member,
            "endings": self._ending,
            "rumo": self._rumour,
            "wander": partial(self._wanderer, floor),
        }
        section, entries = "", 0
        for block in blocks:
            text = prose.words_of(block.markdown)
            if caption := caption_of(block):
                found = _SECTIONS.fullmatch(caption)
                section, entries = found[1].lower() if found else "", 0
                section = (
                    ""
                    if section == "cast" and not re.match(r"(?i)(the )?cast\b", caption)
                    else section
                )
            if section == "truths" and block.kind != "item" and text.endswith("?"):
                self.context.story["question"] = text[:2000]
                self.context.played(block, "the question to be answered.", ".question")
            elif section and (block.kind == "item" or re.match(r"[0-9]+ ?=", text)):
                entries += 1
                if not block.depth and entries <= _MOST:
                    self.context.attempt(block, partial(readers[section], block, text))

    def _append(self, block: Block, name: str, entry: object, told: str) -> None:
        self.context.story[name] = (*self.context.story.get(name, ()), entry)
        self.context.played(block, told, f".{name}")
        self.context.lines[getattr(entry, "id", "")] = block.line

    def _next_id(self, name: str) -> str:
        return f"{name}-{len(self.context.story.get(name, ())) + 1}"

    def _truth(self, block: Block, text: str) -> None:
        story, verdict = self.context.story, _VERDICT.search(text)
        lead = prose.bold_lead(block.markdown)[0]
        stated, _, price = _VERDICT.sub("", text).partition("|")
        stated = english.sentence(stated.removeprefix(lead).lstrip(" .:–—-") or lead)
        name = english.slug(lead or stated)
        if any(other.id == name for other in story.get("conclusions", ())):
            raise UnplayableError("an earlier truth has this name. Give each its own.")
        true = bool(verdict and verdict[1].lower().startswith("t"))
        if true and "truth" in story:
            raise UnplayableError("an earlier one is marked (true). Mark only one.")
        if true:
            story |= {"truth": name, "secret": stated}
            self.context.clues[SECRET] = typed(Clue(id=SECRET, text=stated, kind="lore"))
        solved = (fx.Learn(clue=SECRET), fx.SetFlag(flag=SOLVED)) if true else ()
        conclusion = Conclusion(id=name, text=stated, effects=solved)
        self._append(
            block, "conclusions", typed(conclusion), "the truth." if true else "a false answer."
        )

        def add_price() -> None:
            effects = (*solved, *self.shorthand.effects(price))
            new = typed(Conclusion(id=name, text=stated, effects=effects))
            story["conclusions"] = tuple(new if c.id == name else c for c in story["conclusions"])

        if price.strip():
            self.context.later.append((block, lambda: add_price() if "truth" in story else None))

    def settle_truths(self, blocks: Sequence[Block]) -> None:
        """A list with none marked is only printed."""
        context = self.context
        if "truth" not in context.story:
            context.story.pop("conclusions", None)
            context.story.pop("question", None)
            for block in blocks:
                if context.ties.get(id(block), {}).get("stands_for") in (
                    (".conclusions",),
                    (".question",),
                ):
                    del context.ties[id(block)]
                    context.remarks[:] = [r for r in context.remarks if r.line != block.line]
                    context.say(block, "suggestion", "to play these, mark one of them `(true)`.")

    def _minutes(self, count: str, unit: str) -> int:
        return min(100_000, amount(count, self.context.stream("clock")) * _MINUTES[unit.lower()])

    def _step(self, block: Block, text: str) -> None:
        if not (found := _STEP.fullmatch(text)):
            self.context.say(block, "suggestion", "to play it, write `2 hours: What is noticed.`")
            return
        minutes, (sign, _, effects) = self._minutes(found[1], found[2]), found[3].partition("|")
        sign, meaning = bracketed(sign)

        def add() -> None:
            step = ClockStep(
                id=self._next_id("clock"),
                minutes=minutes,
                sign=english.sentence(sign),
                text=english.sentence(meaning or sign),
                effects=self.shorthand.effects(effects),
            )
            self._append(
                block, "clock", typed(step), f"the clock, after {english.duration(minutes)}."
            )
            self.context.story["clock"] = tuple(
                sorted(self.context.story["clock"], key=lambda s: s.minutes)
            )

        self.context.later.append((block, add))

    def _member(self, block: Block, text: str) -> None:
        name, rest = prose.bold_lead(block.markdown)
        if not name:
            self.context.say(block, "suggestion", "to play it, begin with the name in bold.")
            return
        name, about = name.strip(" .:,"), prose.words_of(rest).lstrip(" .:,–—-")
        place = re.search(r"\((?:room |in )?(\w+)\),? ?", about)
        room = self.context.room_called(place[1]) if place else None
        about = about.replace(place[0], "", 1) if place and room else about
        role, *others = re.split(r"\b(Wants|Knows|Manner):? ", about)
        said = {
            word: phrase.strip(" .") for word, phrase in zip(others[::2], others[1::2], strict=True)
        }

        def add() -> None:
            groups = self.context.groups(room.id) if room else []
            led = (g.id for g in groups if telling_words(g.leader) & telling_words(name))
            member = CastMember(
                id=self._next_id("cast"),
                name=name,
                role=role.strip(" .:,"),
                want=said.get("Wants", ""),
                manner=said.get("Manner", ""),
                knows=english.sentence(said.get("Knows", "")),
                area=room and room.id,
                group=next(led, None),
            )
            self._append(block, "cast", typed(member), f"one of the cast: {name}.")

        self.context.later.append((block, add))

    def _ending(self, block: Block, text: str) -> None:
        if not (found := _ENDING.fullmatch(text)):
            self.context.say(
                block, "suggestion", "to play it, begin with `Best`, `Mixed` or `Poor`."
            )
            return

        def add() -> None:
            ending = {
                "id": self._next_id("endings"),
                "rank": found[1].lower(),
                "when": found[2] or "",
                "text": english.sentence(found[3]),
                "needs": self._needs(found[2] or ""),
            }
            told = f"a {ending['rank']} ending."
            self._append(block, "endings", typed(Ending.model_validate(ending)), told)

        self.context.last.append((block, add))

    def _needs(self, text: str) -> Needs | None:
        """ "In time" is before the clock's last step."""
        steps, late, others = self.context.story.get("clock", ()), [], []
        for part in parted(text.lower(), r"[,;|]| and "):
            if before := re.fullmatch(rf"(?:before|within) {_TIME}|in time", part):
                minutes = self._minutes(before[1], before[2]) if before[1] else None
                due = [step.id for step in steps if minutes in (None, step.minutes)]
                if not due:
                    raise UnplayableError(f"`{part}` needs a step at that time under `## Clock`.")
                late.append(due[-1])
            elif part not in ("otherwise", "else"):
                others.append(part)
        needs = self.shorthand.needs(" | ".join(others))
        return (
            needs.model_copy(update={"unless": (*needs.unless, *late)}) if late or others else None
        )

    def _rumour(self, block: Block, text: str) -> None:
        """It is heard only if it is marked true or false. Any other may be for the referee."""
        if verdict := _VERDICT.search(text):
            told, true = english.sentence(text[: verdict.start()]), verdict[1][0] in "tT"
            clue = Clue(id=self._next_id("rumours"), text=told, kind="rumour", true=true)
            self.context.clues[clue.id] = typed(clue)
            self._append(block, "rumours", clue.id, "a rumour in town.")

    def _wanderer(self, floor: Room | None, block: Block, text: str) -> None:
        context = self.context
        for band in monsters.bands_in(context, self.bestiary, re.sub(r"^[0-9]+ ?= ?", "", text)):
            name = f"wanderer-{len(self.wanderers) + 1}"
            group, faults = monsters.group_of(context, self.bestiary, band, name, floor)
            for fault in faults:
                context.say(block, "suggestion", f"it is not played, as {fault}")
            if group:
                self.wanderers.append((floor, group))
                context.played(block, f"wandering: {monsters.told(group)}.", name)
