"""The things that a sentence names, the part that each plays, and which thing in the game it is."""

from itertools import pairwise
from typing import Literal, NamedTuple

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Link
from undercroft.api.understanding import lexicon
from undercroft.api.understanding.lexicon import GRAMMAR, MEANINGS, Term
from undercroft.api.understanding.scene import Scene, Sight
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves import ideas

Role = Literal["object", "tool", "place", "source", "aside"]
_ROLES: dict[str, Role] = {
    word: role
    for role in ("tool", "place", "source", "aside")
    for word in GRAMMAR["roles"][role].split()
}
_PORTIONS = frozenset(GRAMMAR["portions"].split())
_TO_HAND = lexicon.listed(MEANINGS["to_hand"])
_NAMED = 0.54
_CARRIED_LIGHTS = ("torch", "torches", "fire", "flame", "light", "brand", "lantern", "lamp")
_SOLID = {field for fields in lexicon.NOUNS.fields.values() for field in fields} - {"f:bearing"}


class Mention(NamedTuple):
    """A run of words for one thing: "the barrow of loam"."""

    role: Role
    terms: list[Term]
    later: bool
    """It belongs to a second verb."""

    @property
    def head(self) -> Term:
        """Of "the barrow of wet loam" it is the barrow, and of "a pinch of salt" the salt."""
        named = [t for t in self.terms if t.word not in _PORTIONS and not t.word.isdecimal()]
        named = named or self.terms
        before = (one for one, two in pairwise(named) if two.after == "of")
        return next(before, named[-1])


def is_a_thing(mention: Mention) -> bool:
    """And not some other part of speech that happens to be in the room's description."""
    pointed = any(term.pointed for term in mention.terms)
    return pointed or mention.head.means(*_SOLID) or bool(ideas.kinds_of(mention.head.word))


def mentions(said: Sentence) -> list[Mention]:
    found: list[Mention] = []
    role: Role | None = None
    last, verbs = "", 0
    for term in said.terms:
        if term.word in said.afterthought and found:
            break
        if term.verb or term is said.head:
            verbs += bool(found)
            role, last = "tool" if term.root == "use" and said.verbs[1:] else None, ""
        elif term.word in _ROLES or term.word.endswith("ly"):
            role, last = _ROLES.get(term.word, role), ""
        else:
            of_it = term.after == "of" and f"{last} of" in said.bare
            runs_on = of_it or (term.after == last and not term.pointed)
            if last and runs_on and not term.word.isdecimal():
                found[-1].terms.append(term)
            else:
                opening = _ROLES.get(term.after, "object")
                bare_particle = not found and term.after in ("up", "down", "off", "out")
                found.append(
                    Mention(role or ("object" if bare_particle else opening), [term], verbs > 0)
                )
            role, last = None, term.root.rpartition(" ")[2] if " " in term.root else term.word
    return found


def sights(mention: Mention, said: Sentence, scene: Scene) -> list[Sight]:
    """Those that go by this name, or have it as a part. The likeliest come first."""
    scores, head = {}, mention.head
    for key, sight in scene.sights.items():
        it, own = sight.thing.it, lexicon.named(sight.thing.target.name)
        score = sum(fit for term in mention.terms if (fit := term.fit(own)) >= _NAMED)
        score += head.fit(own) > 0.8
        if isinstance(it, Link):
            score *= head.fit(own) > 0.8 and (
                head.means("f:ways") or head.root not in lexicon.named(scene.setting)
            )
            score = score or (head.means("n:door", "n:lock", "n:way") and head.fit(sight.names))
            score = score or head.means("n:lock") / 2
            if said.headings and head.word in said.headings:
                score = 1
            if said.headings and score:
                score = (score + 1) * (key.partition("-")[0] in said.headings)
            elif score:
                shut = any(way.id == key and way.barrier for way in scene.exits)
                score += (key == scene.way_back and "behind" in said.bare) + shut / 2
        elif isinstance(it, Group):
            kind = "f:people" if it.mind in ("speaks", "foreign") else "f:beasts"
            person = head.means(kind, "n:creature") or head.root in scene.proper
            score = max(score * (head.fit(own) > 0.8), head.fit(sight.names) * person)
            score *= score >= 0.6
        elif head.fit(own) < 0.8:
            # "The wicker" is the basket, if only the basket's own words have it.
            its_own = head.root in lexicon.named(sight.text)
            in_the_way = isinstance(it, Feature) and it.kind == "obstacle"
            near = (its_own or head.fit(sight.names) > 0.65) and not described(mention, scene)
            score = 0.7 * (near or (its_own and in_the_way))
        scores[key] = score
    best = max(scores.values(), default=0)
    return [scene.sights[key] for key, score in scores.items() if score and score > best - 0.1]


def described(mention: Mention, scene: Scene) -> str:
    """The room's own word for it, if the party has been told of any such thing."""
    head, words = mention.head, scene.mentioned
    if not (is_a_thing(mention) or head.root in scene.proper or head.word.endswith("s")):
        return ""
    for term in (head, *mention.terms[-2::-1][:1]):
        if term.root in words and ideas.has_word(scene.told, term.word):
            return term.word
    if head.root in words:
        return words[head.root]
    senses = {key for key in head.keys if key.startswith("n:")}
    alike = (word for root, word in words.items() if senses & {*lexicon.NOUNS.senses.get(root, ())})
    joined = (word for root, word in words.items() if len(root) > 3 and head.root.startswith(root))
    return next(alike, "") or next(joined, "")


def carried(mention: Mention, scene: Scene) -> str:
    """The id of the thing in the pack, or of the spell or talent, that it names."""
    delve, roots = scene.play.delve, {term.root for term in mention.terms}
    best, most, coins = "", 0.0, mention.head.means("n:coins")
    for means in (*ideas.goods(delve)[1:], *scene.powers):
        name = lexicon.terms_in(scene.play.rules.narrator.words(means.name), True)
        own = {term.root for term in name if term.word.removesuffix("s") not in scene.heroes}
        shared = len(roots & own)
        if not means.id.startswith(ideas.ITEM):
            shared *= shared >= min(2, len(own))
        elif mention.head.root not in own or (coins and mention.head.word != name[-1].word):
            shared *= shared > 1
        if shared > most:
            best, most = means.id, shared
    return best


def tool(mention: Mention) -> str:
    """Which of the party's usual tools it is."""
    for name, senses in MEANINGS["tools"].items():
        if mention.head.means(*(f"n:{sense}" for sense in senses.split())):
            return str(name)
    return ""


def means(mention: Mention, scene: Scene) -> str | None:
    """None if there is no such thing to be had. A stone or a belt is no tool: anyone has one."""
    kind = tool(mention)
    if kind == "fire" and mention.head.word not in _CARRIED_LIGHTS:
        kind = ""
    if own := carried(mention, scene):
        return own
    held = (trait for trait in ideas.TOOLS if trait == kind and scene.play.delve.with_trait(trait))
    if kind == ideas.COINS or any(held):
        return kind
    if word := described(mention, scene):
        return ideas.HERE + word
    if is_to_hand(mention, scene):
        return ideas.WITS
    return kind or None


def is_to_hand(mention: Mention, scene: Scene) -> bool:
    return any(t.fit(_TO_HAND) > 0.8 or t.root in scene.gear for t in mention.terms)
