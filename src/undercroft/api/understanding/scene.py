"""All that words are matched against: what is in sight, and the options of one seat."""

import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property, lru_cache, reduce
from typing import NamedTuple

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Link
from undercroft.api.understanding import lexicon
from undercroft.api.understanding.lexicon import MEANINGS, Profile, Term, add, listed, named
from undercroft.api.understanding.meant import Meant
from undercroft.crawl import describing, surroundings
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.travelling import WALKING
from undercroft.crawl.playthrough import Choice, Playthrough, Prompt
from undercroft.crawl.protocol.combat import Foe
from undercroft.crawl.protocol.exploring import Means
from undercroft.crawl.view import ExitView

_IN_PASSING = 0.62
"""The weight of a word that was only in a thing's description."""
_PEOPLE = {"f:people": 1.7}
_BEASTS = {"f:beasts": 1.5}
_READING = listed("read")
_READ_APART = ("travel", "always", "never")
_NO_THINGS = frozenset(" ".join(lexicon.GRAMMAR["roles"].values()).split())
_PROVOKING = ("attack", "steal")


class Sight(NamedTuple):
    thing: ideas.Thing
    names: Profile
    text: str
    """What the party has been told of it."""


class Candidate(NamedTuple):
    meant: Meant
    choice: Choice
    deed: Profile
    """The words for what it does."""
    names: Profile
    """And for what it is done to."""
    core: Sequence[Term]
    """Those of its label that tell it from its neighbours."""
    heroes: tuple[str, ...] = ()
    """The characters that its label names, in order."""


class Scene:
    def __init__(self, play: Playthrough, prompt: Prompt) -> None:
        self.play, self.prompt, self.view = play, prompt, play.view
        self.choices = {choice.id: choice for choice in prompt.choices}
        self.setting = describing.setting(play.delve) if self.view.area else ""
        self.sights = {t.target.id: self._sight(t) for t in ideas.things(play.delve)}
        self.headings: set[str] = {way.direction for way in self.exits}
        self.battle = self.view.battle
        self.behind = cache(play.preview)
        self.heroes = {
            word: hero.id
            for hero in reversed(self.view.heroes)
            for word in english.bare_words(hero.name)
            if word not in lexicon.SLIGHT and not word.isdigit()
        }

    def _sight(self, thing: ideas.Thing) -> Sight:
        delve, it = self.play.delve, thing.it
        known, lit = it.id in delve.world.examined, delve.state.area in delve.world.described
        names = dict(named(thing.target.name))
        if isinstance(it, Feature):
            text = f"{it.seen * lit} {it.closer * known}"
            # "The bell" is the bell, and hardly the bell frame.
            noun = re.split(r" (?:of|in|on|with) ", it.name)[0].rpartition(" ")[2]
            names = add(add({}, names, 0.78), named(noun))
            add(names, listed(" ".join(sorted({it.glyph or "", *thing.looks}))), 0.8)
            # "The queen's gear" is in a cage, if the room's own words say so in the same breath.
            add(names, named(self.told_of(lexicon.terms_in(it.name, True)[-1:])), 0.5)
        elif isinstance(it, Group):
            text = f"{delve.site.seen(it) * lit} {it.greeting * known}"
            add(names, named(" ".join(kind.name for kind in it.members)), 0.9)
            add(names, named(it.leader * (it.leader in f"{text} {self.setting}")))
            add(names, listed("creature"), 0.9)
            add(names, _BEASTS if it.mind == "animal" else _PEOPLE)
        else:
            way = next(way for way in self.exits if way.id == thing.target.id)
            text = way.hint
            add(
                names, listed("way ~door" if it.kind in ("opening", "stairs") else "door ~way"), 0.9
            )
            add(names, named(way.barrier or ""))
        if not isinstance(it, Link):
            add(names, named(" ".join(re.findall(r"(?<=[a-z,] )[A-Z][a-z]+", text))), 0.8)
        return Sight(thing, add(names, named(text), _IN_PASSING), text.strip())

    @cached_property
    def exits(self) -> list[ExitView]:
        return self.view.exits

    @cached_property
    def way_back(self) -> str:
        """The id of the exit that the party came in by."""
        came_by = self.play.delve.state.came_by
        return next((i for i, sight in self.sights.items() if sight.thing.it.id == came_by), "")

    def told_of(self, terms: Sequence[Term]) -> str:
        """The sentences of the room's description that have any of these words."""
        sentences = sentences_of(self.setting)
        return " ".join(s for s in sentences if any(term.root in named(s) for term in terms))

    def context(self, candidate: Candidate) -> Profile:
        """What has been told of the things that an option names."""
        roots = {term.root for term in candidate.core if not term.verb}
        near = (told for told in self._sentences if not roots.isdisjoint(told))
        return reduce(add, near, {})

    @cached_property
    def _sentences(self) -> list[Profile]:
        carried = (f"{thing.name} {thing.text}" for thing in self.view.pack)
        return [named(one) for one in (*sentences_of(self.told), *carried)]

    @cached_property
    def words(self) -> set[str]:
        """Those that the player can see, against which slips are mended."""
        texts = [self.told, self.prompt.question, *self.heroes]
        texts += (f"{c.label} {c.note}" for c in self.prompt.choices)
        texts += (f"{s.thing.target.name} {s.text}" for s in self.sights.values())
        texts += (thing.name for thing in self.view.pack)
        return {word for text in texts for word in _bare(text)}

    @cached_property
    def told(self) -> str:
        return ideas.told(self.play.delve)

    @cached_property
    def mentioned(self) -> dict[str, str]:
        """By its stem, each word for a thing in what the party has been told of this place."""
        words = sorted(
            ideas.words_in(self.told) - lexicon.SLIGHT - _NO_THINGS, key=lambda w: (-len(w), w)
        )
        return {lexicon.stem(word): word for word in words if len(word) > 2}

    @cached_property
    def proper(self) -> set[str]:
        """The stems of the names in it."""
        text = " ".join((self.told, *(sight.thing.target.name for sight in self.sights.values())))
        names = re.findall(r"(?:(?<=[a-z,] )|^)[A-Z][a-z]+", text)
        names += (person.name for person in self.view.people)
        return {lexicon.stem(word) for name in names for word in _bare(name)}

    @cached_property
    def gear(self) -> Profile:
        """All that is on the characters' sheets."""
        sheets = (self.view.sheet(hero).sections for hero in self.view.present)
        lines = (line for sheet in sheets for _, section in sheet for line in section)
        return named(", ".join(line.partition(": ")[0] for line in lines))

    @cached_property
    def callings(self) -> dict[str, Profile]:
        return {hero.id: named(self.view.sheet(hero).calling) for hero in self.view.present}

    @cached_property
    def powers(self) -> list[Means]:
        delve = self.play.delve
        return [] if self.view.fighting else delve.rules.exploring.means(delve)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return [self.candidate(c) for c in self.prompt.choices if c.verb not in _READ_APART]

    def candidate(self, choice: Choice) -> Candidate:
        target, meant = choice.target, Meant.of(choice)
        heroes = tuple(self.heroes[w] for w in _bare(choice.label) if w in self.heroes)
        aimed_at = target.name if target and choice.verb != "do" else ""
        deed, core = _wording(choice.label, choice.verb, choice.means, aimed_at, tuple(self.heroes))
        names = add({}, named(choice.note), 0.6)
        add(names, named(re.sub(r"\d", "", choice.id.partition(":")[2]).replace("-", " ")), 0.8)
        if target and target.kind != "hero":
            sight = self.sights.get(target.id)
            add(names, sight.names if sight else named(target.name))
            if sight:
                deed = add(dict(deed), _suited_to(sight, choice.verb, deed))
            peaceful = (
                sight
                and isinstance(group := sight.thing.it, Group)
                and not (
                    surroundings.attitude(self.play.delve, group) == "hostile"
                    or surroundings.opposes(self.play.delve, group)
                )
            )
            if peaceful and choice.verb in _PROVOKING:
                meant = Meant(meant.choice, meant.label, costly=True)
        if self.battle and (not target or target.kind != "hero"):
            add(names, self.names_of_foes(target.id if target and target.kind == "foe" else ""))
        if choice.verb in WALKING and target:
            add(names, named(choice.note), 1)
            if signs := self.sights[target.id].text if target.id in self.sights else "":
                add(add(names, named(signs), 0.9), listed("~smell ~noise"))
            ways = "return flee leave came" if target.id == self.way_back else ""
            deed = add(dict(deed), listed(ways or "onward other" * ("known" not in choice.tags)))
        if choice.id == "yes":
            add(names, lexicon.profile_of(lexicon.terms_in(self.prompt.question)), 0.8)
        return Candidate(meant, choice, deed, names, core, heroes)

    def names_of_foes(self, only: str) -> Profile:
        names = add(add(dict(listed("creature")), _PEOPLE), _BEASTS)
        for group in self.view.groups:
            add(names, named(re.sub(r"\d", "", group.name)), 0.8)
        standing = [c.target.id for c in self.prompt.choices if c.target and c.target.kind == "foe"]
        add(names, named("nearest closest front" * (standing[:1] == [only])))
        add(names, named("last final" * (standing[-1:] == [only])))
        for foe in self.battle.foes if self.battle else ():
            if only in ("", foe.id):
                add(names, named(foe.name if only else re.sub(r"\d", "", foe.name)), 0.9)
                add(names, named(foe.kind), 0.9)
            if only == foe.id:
                add(names, self._marks_of(foe))
        return names

    def _marks_of(self, foe: Foe) -> Profile:
        """What tells it from its fellows: its state, and what the room's words say of it alone."""
        foes = self.battle.foes if self.battle else []
        state = {"hurt": "wounds ~weak", "badly hurt": "wounds weak badly"}.get(foe.health, "fresh")
        marks = add(dict(listed(state)), named(" ".join(foe.conditions)))
        shared = {
            t.root for one in foes if one is not foe for t in lexicon.terms_in(one.name, True)
        }
        own = [t for t in lexicon.terms_in(foe.name, True) if t.root not in shared]
        if len(foes) == 2 and foe is foes[1]:
            own += lexicon.terms_in("another other", True)
        if foe is foes[0] and not re.search(r"\d|first", foe.name):
            add(marks, listed("leader ~big"))
        return add(marks, named(self.told_of(own)), _IN_PASSING)

    def going_for(self, heroes: Collection[str]) -> set[str]:
        """The ids of the foes that are seen to be after any of these characters."""
        return {
            foe.id
            for foe in (self.battle.foes if self.battle else ())
            if any(self.heroes.get(word) in heroes for word in _bare(foe.intent))
        }

    def journeys(self, terms: Sequence[Term]) -> list[Candidate]:
        """To each known place that is named, and out, back or onward if no exit here does that."""
        if not (travel := self.choices.get("travel")):
            return []

        def journey(where: str, label: str, deed: str, names: Profile) -> Candidate:
            return Candidate(Meant(f"travel {where}", label), travel, listed(deed), names, ())

        walks = [c for c in self.prompt.choices if c.verb in WALKING]
        found = []
        for place in dict.fromkeys(self.view.entered.values()):
            near = place == self.view.place or any(c.note == place for c in walks)
            if not near and any(
                term.root in named(place)
                and not term.verb
                and (term.root != "room" or terms[-1].word.isdigit())
                for term in terms
            ):
                found.append(journey(place, f"Go back to {place}", "go return", named(place)))
        outside = listed("town dungeon entrance outside start beginning")
        far = any(term.fit(outside) > 0.8 or term.root in ("way", "exit") for term in terms)
        if not {"town", "leave"} & self.choices.keys() and (far or not self.way_back):
            found.append(journey("out", "Go to the way out", "leave ~go ~return", outside))
        if all("known" in c.tags for c in walks) or any(t.word == "unexplored" for t in terms):
            found.append(
                journey("onward", "Go to the nearest unexplored way", "onward explore", {})
            )
        return found


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?”])\s+(?=[A-Z“])", text)


def _suited_to(sight: Sight, verb: str, deed: Profile) -> Profile:
    """To open a box is to search it, and to read a sign is to look at it."""
    name = named(sight.thing.target.name)
    written = "writing" in sight.thing.looks or "f:papers" in name
    if verb == "look":
        return listed("read") if written or "n:writing" in sight.names else add({}, _READING, 0.8)
    if verb == "search":
        holds = not {"f:vessels", "n:coffin", "n:shelves"}.isdisjoint(name)
        return listed("loot" + " open" * holds)
    studied = verb == "do" and written and ("f:looking" in deed or "v:work" in deed)
    return add({}, _READING, 0.8 * studied)


@lru_cache(maxsize=4096)
def _bare(text: str) -> list[str]:
    return english.bare_words(text)


@lru_cache(maxsize=4096)
def _wording(
    label: str, verb: str, means: str, target: str, heroes: tuple[str, ...]
) -> tuple[Profile, list[Term]]:
    """What a label says is done, less whoever does it and whatever it is done to."""
    gloss = lexicon.glossed(label) if verb == "do" else {}
    asides = " ".join(re.findall(r"\((.*?)\)", label))
    label = re.sub(r"\(.*?\)", "", label).lower()
    if bare_name := re.sub(r"^(an?|the) | \(.*", "", target.lower()):
        label = label.replace(bare_name, "")
    if verb in WALKING:
        label = ""
    core = lexicon.terms_of([word for word in lexicon.words_of(label) if word not in heroes])
    deed = lexicon.profile_of(core)
    if verb in MEANINGS["options"]:
        # Its verbs are listed, so the other senses of its label's words would only mislead.
        own = lexicon.profile_of(t for t in core if means and t.root != "cast")
        deed = {
            k: v for k, v in deed.items() if k[:2] not in ("v:", "f:") or (k[0] == "v" and k in own)
        }
        deed.pop("set", None)  # as in "sets about breaking"
        add(deed, listed(MEANINGS["options"][verb]), 0.97)
    add(deed, named(means), 0.9)
    add(deed, gloss, 0.8)
    if len(name := english.bare_words(means)) > 2:
        deed["".join(word[0] for word in name)] = 1  # "clw"
    for word in english.bare_words(means) if verb != "do" else ():
        add(deed, listed(MEANINGS["powers"].get(word, "")), 0.9)
    return add(deed, named(re.sub(r"\S*\d\S*", "", asides)), 0.7), core
