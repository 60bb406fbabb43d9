"""Reads a sentence in a fight as a stunt."""

from undercroft.api.understanding import deeds, echo, invention, lexicon, roles
from undercroft.api.understanding.invention import Invention
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves import ideas, stunts
from undercroft.crawl.moves.ideas import Deed, Idea

_AS_A_STUNT: dict[str, Deed] = {
    deed: stunt for stunt, those in lexicon.MEANINGS["stunts"].items() for deed in those.split()
}
_OF_A_FIGHT = ("f:arms", "f:people", "f:beasts", "n:creature", "n:face", "n:hand", "n:foot")
_BY_ITSELF = (
    "frighten",
    "distract",
    "deceive",
    "persuade",
    "trip",
    "snare",
    "call",
    "sing",
)
_STRIKING = ("v:attack", "v:shoot", "v:cut")


def invent(said: Sentence, scene: Scene) -> Invention | None:
    """None for a plain blow, and for whatever else the rule set has a move for."""
    if said.head is None or said.head.means("v:cast") or "die" in said.profile:
        return None
    standing = stunts.foes(scene.play.delve)
    foes = {foe.id: scene.names_of_foes(foe.id) for foe in standing}
    telling = [term for term in said.nouns if not term.means("n:face", "n:hand", "n:foot")]
    named = {
        foe.id: sum(t.fit(lexicon.named(foe.name)) + (t.fit(foes[foe.id]) > 0.85) for t in telling)
        for foe in standing
    }
    props = [
        one
        for one in roles.mentions(said)
        if not one.head.means(*_OF_A_FIGHT)
        and not one.head.word.isdecimal()
        and roles.is_a_thing(one)
        and all(one.head.fit(names) < 0.8 for names in foes.values())
    ]
    found = ((one, roles.means(one, scene)) for one in props)
    prop, means = next(((one, means) for one, means in found if means), (None, ideas.WITS))
    known, shaped = deeds.deed_of(said, scene), _by_its_shape(said)
    if said.head.means(*_STRIKING) and not (prop or shaped):
        return None
    if not (shaped or known or prop) or (not shaped and said.head.means(*deeds.ON_THE_MENU)):
        return None
    at_a_foe = said.personal or any(score > 1.5 for score in named.values())
    if not (shaped or prop or known in _BY_ITSELF or (known and at_a_foe)):
        return None
    deed = shaped or _AS_A_STUNT.get(known or "", "distract" if known != "taste" else "taste")
    if deed == "take" and not (shaped or at_a_foe):
        deed = "use"  # to fetch a thing disarms nobody
    if known in ("pelt", "put", "douse") and not shaped and means in ("food", ideas.COINS):
        deed = "distract"
    if deed == "burn" and not (means.startswith(ideas.HERE) and "fire" in ideas.kinds_of(means)):
        means = "fire"
    if (
        props
        and known not in _BY_ITSELF
        and not prop
        and (props[0].role == "object" or deed == "climb")
        and f"the {props[0].head.word}" in said.bare
    ):
        reply = f"You look about for the {props[0].head.word}, and see none."
        return Invention([], reply, named=bool(shaped), idle=not shaped, stunt=True)
    foe = max(named, key=lambda key: named[key], default="")
    words = echo.of(said, by_one=bool(scene.battle and scene.battle.turn))
    idea = Idea(deed, foe, means, amount=sum(said.numbers[:1]) * (means == ideas.COINS), said=words)
    return invention.of([idea], scene, named=bool(shaped) or deed == "use")._replace(
        stunt=True, equipped=bool(prop), idle=not (shaped or known), literal=bool(shaped and prop)
    )


def _by_its_shape(said: Sentence) -> Deed | None:
    """Whatever goes in the eyes blinds, and whatever goes under the feet trips."""
    shapes: dict[Deed, str] = lexicon.GRAMMAR["stunts"]
    return next((deed for deed in shapes if lexicon.compiled(shapes[deed]).search(said.bare)), None)
