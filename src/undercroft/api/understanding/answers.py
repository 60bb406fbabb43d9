"""Answers to a player's questions, from what the party knows."""

import re
from functools import cache

from undercroft import english
from undercroft.api import lookup
from undercroft.api.understanding import knowledge, lexicon
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.protocol.ruleset import Ruleset

_LONGEST = 700
_OF_THE_PLACE = ("barrier", "exits", "here", "time")
"""These are not what is asked, if the question names some one thing."""
_OF_THE_RULES = re.compile(
    r"^(?:what(?:s| is| are| does| do)|how do(?:es)?|explain|tell me about) "
)


def is_question(said: Sentence) -> bool:
    """Not "can we rest?", which is a polite way to do it."""
    if re.match(
        r"(?:how about|what if|why not|why dont|show (?:him|her|them|the|it))\b", said.plain
    ):
        return False
    asked = lexicon.pattern("asking").match
    return bool(asked(said.plain) or (asked(said.bare) and said.text.endswith("?")))


def answer(said: Sentence, scene: Scene) -> str | None:
    asked = is_question(said)
    if asked and _OF_THE_RULES.match(said.plain) and (entry := _entry(said, scene)):
        return entry
    for topic, patterns in lexicon.GRAMMAR["questions"].items():
        fits = (re.search(p, said.plain) for p in patterns if asked or p[0] == "^")
        if topic in _OF_THE_PLACE and _names_a_thing(said, scene):
            continue
        if any(fits) and (reply := knowledge.TOPICS[topic](said, scene)):
            return reply
    return None


def _names_a_thing(said: Sentence, scene: Scene) -> bool:
    names = (s.thing.target.name for s in scene.sights.values() if s.thing.target.kind != "exit")
    named = any(t.fit(lexicon.named(name)) > 0.9 for name in names for t in said.terms)
    return named or bool(re.search(r"\b(?:would|will|does) .*\btake$", said.plain))


def needs_no_move(said: Sentence, scene: Scene) -> str | None:
    """Such as taking what is already carried, or looking at what is only described."""
    if said.head is None:
        return None
    features = [s for s in scene.sights.values() if s.thing.target.kind == "feature"]
    in_sight = any(noun.fit(sight.names) > 0.75 for noun in said.nouns for sight in features)
    if said.head.means("v:take") and not (in_sight or said.nouns[2:]):
        for thing in scene.view.pack:
            if any(noun.root in lexicon.named(thing.name) for noun in said.nouns):
                name = english.the(thing.name[0].lower() + thing.name[1:])
                return f"You already have {name}."
    if said.head.means("v:look", "v:read") and not (
        in_sight or said.actor or said.head.means("v:search")
    ):
        return knowledge.about(said, scene, clues=False)
    return None


def rule(said: Sentence, scene: Scene) -> str | None:
    """The page of the rules that has the question's subject in its title."""
    roots = {term.root for term in said.terms} - {"work", "mean", "rule"}
    for title, text in _pages(scene.play.rules) if _OF_THE_RULES.match(said.plain) else ():
        if roots and roots <= lexicon.named(title).keys():
            return f"{title}: {text[:_LONGEST]}{'…' * (len(text) > _LONGEST)}"
    return None


@cache
def _pages(rules: Ruleset) -> list[tuple[str, str]]:
    return [(page.title, page.text.split("\n\n")[0]) for page in lookup.topics(rules)]


@cache
def _entries(rules: Ruleset) -> dict[str, str]:
    """Spells, talents and gear, the longest name first. The bestiary is the referee's."""
    rows = (
        r
        for kind, listed in rules.reference.listing().items()
        if kind != "monsters"
        for r in listed
    )
    return {
        f" {' '.join(lexicon.words_of(str(row['name'])))} ": (
            f"{row['name']}: {row.get('text') or english.sentence(lookup.figures(row))}"
        )
        for row in sorted(rows, key=lambda row: -len(str(row["name"])))
    }


def _entry(said: Sentence, scene: Scene) -> str | None:
    """Only if the name is the whole subject: "what does Light do?", not "how is the light?"."""
    subject = {term.word for term in said.terms} - {
        "spell",
        "talent",
        "work",
        "mean",
        "cost",
        "tell",
    }
    for name, text in _entries(scene.play.rules).items():
        if name in f" {said.plain} " and subject <= {
            *name.split(),
            "explain",
            "exactly",
            "whats",
            "how",
        }:
            return text
    return None
