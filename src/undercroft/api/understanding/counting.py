"""How many creatures there are."""

from undercroft import english
from undercroft.api.understanding import lexicon
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence


def heads(said: Sentence, scene: Scene) -> str:
    """Empty if it is something else that is to be counted."""
    words = said.plain.partition("how many")[2].split()
    counted = lexicon.terms_of(words[:1], naming=True)
    if counted and words[0] not in ("left", "remain", "more", "enemies", "foes"):
        names = [scene.names_of_foes("")]
        names += (s.names for s in scene.sights.values() if s.thing.target.kind == "group")
        if all(counted[0].fit(one) < 0.6 for one in names):
            return ""
    if scene.battle:
        foes = [f for f in scene.battle.foes if not f.ally and f.health not in ("down", "fled")]
        standing = "; ".join(f"{foe.name} ({foe.health})" for foe in foes)
        return f"You face {english.number(sum(foe.count for foe in foes))}: {standing}."
    return " ".join(
        f"You count {english.number(sum(count for _, count in group.members))}: {group.name}."
        for group in scene.view.groups
    )
