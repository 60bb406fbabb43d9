"""The parts of an idea that a sentence's verbs give: its deed, its topic and how long it takes."""

from undercroft.api.understanding import lexicon
from undercroft.api.understanding.lexicon import MEANINGS, Term
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.ideas import Deed

VAGUE: tuple[Deed, ...] = (
    "take", "understand", "open", "touch", "clean", "persuade", "wave", "rest", "use", "help",
    "put",
)  # fmt: skip
ON_THE_MENU = tuple(f"v:{sense}" for sense in MEANINGS["on_the_menu"].split())
_SENSES: dict[Deed, list[str]] = {
    deed: [f"v:{sense}" for sense in senses.split()] for deed, senses in MEANINGS["deeds"].items()
}
_ENDS: tuple[Deed, ...] = (
    "frighten", "distract", "burn", "trip", "snare", "wedge", "jam", "cross", "break",
)  # fmt: skip
"""In "throw a stone to distract them", the end is what is ruled on."""
_MEANS_TO_AN_END: tuple[Deed, ...] = ("use", "take", "wear")
_ENDS_AS_NOUNS: dict[str, Deed] = {
    **dict.fromkeys(map(lexicon.stem, ("distraction", "diversion", "decoy", "lure")), "distract"),
    **dict.fromkeys(map(lexicon.stem, ("on_fire", "alight", "ablaze")), "burn"),
    **dict.fromkeys(map(lexicon.stem, ("prayer", "blessing")), "pray"),
}
_GRASPING = tuple(map(lexicon.stem, ("grab", "seize", "grip", "grasp", "fetch")))
_SPOKEN = ("v:promise", "v:order", "v:persuade", "v:apologise", "v:warn", "v:confess")
"""What follows one of these is only what is said."""
_WONDERING = frozenset(lexicon.GRAMMAR["wondering"].split())


def as_a_deed(term: Term) -> Deed | None:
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
    if scene.view.groups and lexicon.pattern("speech").match(said.bare):
        return "persuade"
    shapes: dict[Deed, str] = lexicon.GRAMMAR["deeds"]
    if shaped := next((d for d in shapes if lexicon.compiled(shapes[d]).search(said.bare)), None):
        return shaped
    words = set(said.bare.split())
    verbs = [
        t for t in (said.head, *said.verbs) if t.word not in said.afterthought or t is said.head
    ]
    found = [deed for term in verbs if (deed := as_a_deed(term))]
    if said.head.means(*ON_THE_MENU) and not as_a_deed(said.head) and not said.head.means("v:go"):
        found = [deed for deed in found if deed in _ENDS]
    if said.head.root in _GRASPING and found[1:] and " and " in said.bare:
        found = found[1:]
    if found[:1] == ["wait"] and scene.view.groups and lexicon.pattern("appeal").search(said.plain):
        return "persuade"
    if found[:1] == ["ask"]:
        bidding = "to" in words and words.isdisjoint(("about", "way", *_WONDERING))
        return "persuade" if bidding or ("for" in words and "way" not in words) else "ask"
    if scene.view.groups and not said.head.means("v:frighten", "v:distract", "v:deceive"):
        if said.head.means(*_SPOKEN) and found[:1] != ["show"]:
            return "persuade"
        if "deceive" in found:
            return "deceive"
    shifted = found[:1] in (["move"], ["take"], ["put"], ["mend"], ["jam"], ["break"])
    if shifted and lexicon.pattern("barring").search(said.bare):
        return "wedge"
    if said.head.means("v:trade") and not scene.view.groups:
        return "move"
    averted = said.afterthought if words & {"cant", "wont", "dont", "cannot"} else set()
    hints = [_ENDS_AS_NOUNS.get(term.root) for term in said.nouns if term.word not in averted]
    gift = found[:1] in (["give"], ["show"], ["persuade"], ["call"], ["climb"])
    ends = hints if gift and "distract" not in found and "frighten" not in found else found + hints
    if end := next((deed for deed in (*_ENDS, "pray") if deed in ends), None):
        return end
    thing = next((term for term in said.nouns if not term.word.isdecimal()), None)
    if thing and thing.means("n:coins", "n:food") and said.head.means("v:put", "v:drop"):
        return "give"
    if thing and thing.word == "water" and said.head.means("v:throw") and said.nouns[1:]:
        return "douse"
    liquid = any(t.means("n:water", "n:wine", "n:oil", "n:potion", "n:blood") for t in said.nouns)
    if found[:1] == ["douse"] and said.head.root in ("tip", "dump", "empti") and not liquid:
        return "move"
    if said.head.means("v:tell", "v:talk") and not as_a_deed(said.head):
        spoken: Deed = "persuade" if scene.view.groups else "call"
        return "ask" if "about" in words else spoken if said.nouns[1:] or said.verbs[1:] else None
    return next((deed for deed in found if deed not in _MEANS_TO_AN_END), next(iter(found), None))


def is_literal(said: Sentence, deed: Deed) -> bool:
    if deed in ("wedge", "ask") or said.head is None:
        return True
    if deed in (*VAGUE, "move") or (deed == "call" and said.nouns):
        return False
    return any(lexicon.stem(sense[2:]) == said.head.root for sense in _SENSES.get(deed, ()))


def implied_means(said: Sentence, deed: Deed) -> str:
    if said.head and deed in ("give", "bribe"):
        if said.head.means("v:feed") or any(t.means("v:eat") for t in said.terms):
            return "food"
        paid = said.head.means("v:pay") or deed == "bribe" or said.numbers
        return ideas.COINS if paid else ideas.WITS
    return ideas.WITS


def topic(said: Sentence) -> str:
    """What someone is asked about."""
    words, marks = said.bare.split(), ("about", "for", *_WONDERING)
    at = next((n for n, word in enumerate(words) if word in marks), len(words))
    return " ".join([w for w in words[at:] if w not in (*marks, ",", "is", "are", "in")][:12])


def minutes(said: Sentence) -> int:
    unit = 60 if any(term.root == "hour" for term in said.terms) else 1
    return said.numbers[0] * unit if said.numbers else unit * (unit > 1)
