"""An idea that has been read, and what there is to offer for it."""

from typing import NamedTuple

from undercroft import english
from undercroft.api.understanding.meant import Meant
from undercroft.api.understanding.scene import Scene
from undercroft.crawl.moves import ideas, objections
from undercroft.crawl.moves.ideas import Deed, Idea

_COSTLY: tuple[Deed, ...] = ("give", "bribe", "burn", "break", "snare", "trip", "taste")


class Invention(NamedTuple):
    options: list[Meant]
    reply: str | None = None
    on: str = ""
    deed: str = ""
    named: bool = False
    """Its target was named outright."""
    equipped: bool = False
    """And so was its means."""
    vague: bool = False
    """Its deed is one that many of an adventure's own options could be called."""
    literal: bool = False
    """Its verb could hardly mean anything else."""
    topic: str = ""
    """What someone is asked about."""
    described: bool = False
    """Its target is only mentioned in the room's description."""
    idle: bool = False
    """It is only a guess at the verb, or next to nothing could come of it."""
    stunt: bool = False
    unaided: bool = True
    """It is done with nothing but the party's usual tools."""

    @property
    def evident(self) -> bool:
        """It is worth putting to the player, even beside a likelier option."""
        return bool(self.topic or self.deed == "prepare") or (
            bool(self.on) and not self.vague and (self.named or self.equipped)
        )


def of(possible: list[Idea], scene: Scene, *, named: bool = False) -> Invention:
    options, reply = [], None
    for idea in possible:
        if objection := objections.to(scene.play.delve, idea):
            reply = reply or scene.play.rules.narrator.event(objection)
        else:
            options.append(_meant(idea, scene, alone=len(possible) == 1))
    first = possible[0]
    return Invention(options, None if options else reply, first.on, first.deed, named)


def _meant(idea: Idea, scene: Scene, *, alone: bool) -> Meant:
    delve, count = scene.play.delve, max(1, idea.amount)
    thing, means = ideas.thing_of(delve, idea), ideas.means_of(delve, idea)
    name = thing.target.name if thing else ""
    tool = delve.rules.narrator.words(means.name) if means and idea.means != ideas.WITS else ""
    sums = {"coins": delve.rules.reference.money(count), "food": english.counted(count, "ration")}
    if idea.deed in ("give", "bribe") and not (
        idea.said and thing and thing.target.kind != "group"
    ):
        label = (
            f"{'give' if idea.deed == 'give' else 'offer'} {sums.get(idea.means, tool)} to {name}"
        )
    elif idea.said:
        label = idea.said + f": {name}" * (not alone)
    else:
        label = f"{idea.words} {name}".strip() + f", with {tool}" * bool(tool)
    label += f" about {idea.about}" * bool(idea.about)
    by = f"{scene.view.hero(idea.by).name}: " if idea.by else ""
    parts_with = idea.deed in ("put", "pelt", "douse") and idea.means != ideas.WITS
    costly = idea.deed in _COSTLY or idea.means in sums or parts_with or bool(means and means.spend)
    risky = scene.view.facing is not None and idea.deed not in (*ideas.UNAIMED, "ask", "help")
    if scene.view.fighting:
        costly, label = True, f"{label} (a stunt, in place of this turn's attack)"
    return Meant(f"{ideas.VERB} {idea}", english.capital(by + label), costly or risky)
