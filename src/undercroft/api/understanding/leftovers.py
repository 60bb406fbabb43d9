"""The words of a sentence that an option's own label does nothing to explain."""

from undercroft.api.understanding import lexicon, roles
from undercroft.api.understanding.ranking import Fit
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence


def measured(said: Sentence, fit: Fit, scene: Scene) -> dict[str, float]:
    """A word that is only in the description of its target does not count as explained."""
    target, deed = fit.candidate.choice.target, fit.candidate.deed
    name = lexicon.named(target.name if target else "")

    def is_left(term: lexicon.Term) -> bool:
        return term.fit(deed) < 0.5 and term.fit(name) < 0.6

    named = roles.mentions(said)
    things = [
        one
        for one in named
        if all(map(is_left, one.terms))
        and roles.is_a_thing(one)
        and one.head.root not in scene.proper
        and not one.head.means("f:people")
    ]
    verbs = [term for term in said.verbs if is_left(term)]
    kind = "own" if fit.is_own else "usual"
    thorough = bool(lexicon.pattern("thorough").search(said.bare))
    return {
        f"{kind}-things-left": min(2, len(things)),
        f"{kind}-seen-left": min(2, sum(one.head.root in scene.mentioned for one in things)),
        f"{kind}-object-left": any(one is named[0] for one in things),
        f"{kind}-tool-left": any(one.role == "tool" or roles.tool(one) for one in things),
        f"{kind}-verbs-left": min(2, len(verbs)),
        f"{kind}-both-left": bool(things and verbs),
        f"{kind}-none-left": not any(map(is_left, said.terms)),
        f"{kind}-all-left": all(map(is_left, said.terms)),
        "thorough-look": thorough and fit.candidate.choice.verb == "look",
        "thorough-search": thorough and fit.candidate.choice.verb == "search",
    }
