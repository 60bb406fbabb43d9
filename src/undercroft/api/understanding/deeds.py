"""The parts of an idea that a sentence gives by itself: its deed, its means and its topic."""

import re

from undercroft.api.understanding import lexicon
from undercroft.api.understanding.lexicon import MEANINGS, Term
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.ideas import Deed

VAGUE: tuple[Deed, ...] = (
    "take",
    "understand",
    "open",
    "touch",
    "clean",
    "persuade",
    "wave",
    "sit",
)
ON_THE_MENU = tuple(f"v:{sense}" for sense in MEANINGS["on_the_menu"].split())
_SENSES: dict[Deed, list[str]] = {
    deed: [f"v:{sense}" for sense in senses.split()] for deed, senses in MEANINGS["deeds"].items()
}
_ENDS: tuple[Deed, ...] = (
    "frighten",
    "distract",
    "burn",
    "snare",
    "wedge",
    "jam",
    "cross",
    "break",
)
"""In "throw a stone to distract them", the end is what is ruled on."""
_ENDS_AS_NOUNS: dict[str, Deed] = {
    **dict.fromkeys(map(lexicon.stem, ("distraction", "diversion", "decoy", "lure")), "distract"),
    **dict.fromkeys(map(lexicon.stem, ("on_fire", "alight", "ablaze")), "burn"),
}
_SPOKEN = ("v:promise", "v:order", "v:persuade", "v:apologise", "v:warn", "v:confess")
"""What follows one of these is only what is said."""
_UNECHOED = ("throw", "tell", "put", "show", "promise", "order", "trade", "bet", "agree", "prove")
"""Verbs whose object is not what the deed is done to."""
_WONDERING = (
    "where",
    "wheres",
    "who",
    "whos",
    "what",
    "whats",
    "why",
    "how",
    "if",
    "whether",
    "which",
    "when",
)
_PLACING = ("on", "onto", "in", "into", "at", "from", "over", "through", "under", "down", "up")
_LYING_ABOUT = ("stick", "branch", "string", "thread")


def _as_a_deed(term: Term) -> Deed | None:
    """A verb that names a sense is taken in that sense."""
    strong = [key for key, strength in term.keys.items() if strength >= lexicon.SYNONYM]
    own = [key for key in strong if key[:2] == "v:" and lexicon.stem(key[2:]) == term.root]
    for keys in (own, strong):
        for deed, senses in _SENSES.items():
            if any(key in senses for key in keys):
                return deed
    return None


def deed_of(said: Sentence, scene: Scene) -> Deed | None:
    if said.head is None:
        return None
    words = set(said.bare.split())
    found = [deed for term in (said.head, *said.verbs) if (deed := _as_a_deed(term))]
    if found[:1] == ["ask"]:
        return (
            "persuade"
            if "to" in words and words.isdisjoint(("about", "way", *_WONDERING))
            else "ask"
        )
    if scene.view.groups and not said.head.means("v:frighten", "v:distract", "v:deceive"):
        if any(term.means(*_SPOKEN) for term in said.verbs):
            return "persuade"
        if "deceive" in found:
            return "deceive"
    shifted = found[:1] in (["move"], ["take"]) or said.head.means("v:put", "v:build")
    if shifted and lexicon.pattern("barring").search(said.bare):
        return "wedge"
    if said.head.root == "take off" and said.nouns[1:]:
        return "take"
    hints = [_ENDS_AS_NOUNS.get(term.root) for term in said.nouns]
    thing = next((term for term in said.nouns if not term.word.isdecimal()), None)
    if end := next((deed for deed in _ENDS if deed in (*found, *hints)), None):
        return end
    if thing and thing.means("n:coins", "n:food") and said.head.means("v:put", "v:drop"):
        return "give"
    if thing and thing.word == "water" and said.head.means("v:throw") and said.nouns[1:]:
        return "douse"
    if scene.view.groups and said.head.means("v:tell", "v:talk") and not found:
        return "ask" if "about" in words else "persuade" if said.nouns[1:] else None
    return next(iter(found), None)


def pleads(said: Sentence) -> bool:
    return any(term.means(*_SPOKEN, "v:calm", "v:thank", "v:show") for term in said.verbs)


def is_literal(said: Sentence, deed: Deed) -> bool:
    if deed in ("wedge", "ask") or said.head is None:
        return True
    if deed in (*VAGUE, "move") or (deed == "shout" and said.nouns and said.head.root != deed):
        return False
    return any(lexicon.stem(sense[2:]) == said.head.root for sense in _SENSES[deed])


def verb_of(said: Sentence, thing: Term | None) -> str:
    """The player's own word for what is done to `thing`: "kick over", "drink from"."""
    head, first = said.head, said.object
    if head is None or said.light or head.means(*(f"v:{sense}" for sense in _UNECHOED)):
        return ""
    if thing and not (first and first.word in (thing.word, thing.after)):
        return ""
    verb = re.sub(r"^set .*", "burn", lexicon.VERBS.spelt.get(head.root, ""))
    if head.means("v:drink") and thing and thing.means("n:water"):
        return "drink from"
    place = first.after if thing and first and first.after in _PLACING else ""
    return f"{verb} {place}".strip() if verb and not verb.endswith(f" {place}") else verb


def means_of(said: Sentence, scene: Scene, deed: Deed) -> tuple[str, list[Term]]:
    """And the words that named it. A stone or a stick is no tool: anyone can find one."""
    delve = scene.play.delve
    wielded = deed in ("give", "pelt", "distract", "frighten", "snare", "jam")
    wielded |= bool(said.head and said.head.means("v:show"))
    wielded |= said.verbs[:1] != [said.head]
    held, found = False, list[Term]()
    for term in said.nouns:
        held = term.after in ("with", "using", "use") or (held and term.after not in lexicon.SLIGHT)
        first = wielded and not found and term.after not in ("to", *_PLACING)
        if held or deed == "give" or (first and (deed != "jam" or term.means("n:rope"))):
            found.append(term)
    for means in (*ideas.goods(delve)[1:], *delve.rules.exploring.means(delve)):
        name = lexicon.terms_in(scene.play.rules.narrator.words(means.name), True)
        roots = {term.root for term in name if term.word.removesuffix("s") not in scene.heroes}
        spent = [term for term in found if term.root in roots]
        if len(spent) < min(2, len(roots)) and any(term.means("n:coins") for term in spent):
            continue
        if spent and (means.id.startswith(ideas.ITEM) or len(spent) >= min(2, len(roots))):
            return means.id, spent
    to_hand = {means.id for means in ideas.means(delve)}
    for tool, senses in MEANINGS["tools"].items():
        spent = [t for t in found if t.means(*(f"n:{sense}" for sense in senses.split()))]
        if spent and tool not in to_hand and spent[0].word in _LYING_ABOUT:
            return ideas.WITS, spent
        if spent and (tool != ideas.COINS or deed == "give"):
            return tool, spent
    if said.head and deed == "give":
        implied = "food" if said.head.means("v:feed") else ideas.COINS * said.head.means("v:pay")
        return implied or ideas.WITS, []
    thrown = found[:1] if deed == "pelt" and said.nouns[1:] else []
    return "fire" if deed == "burn" else ideas.WITS, [
        t for t in found if t.after == "with"
    ] or thrown


def asked(said: Sentence) -> tuple[list[Term], str]:
    """The words for whoever is asked, and what about."""
    words, marks = said.bare.split(), ("about", "for", *_WONDERING)
    at = next((n for n, word in enumerate(words) if word in marks), len(words))
    topic = [word for word in words[at:] if word not in (*marks, ",", "is", "are", "in")]
    return [term for term in said.nouns if term.word in words[:at]], " ".join(topic[:12])


def minutes(said: Sentence) -> int:
    unit = 60 if any(term.root == "hour" for term in said.terms) else 1
    return said.numbers[0] * unit if said.numbers else unit * (unit > 1)
