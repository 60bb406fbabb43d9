"""A monster's figures, with the attack and the powers that a scene gives it."""

import re

from undercroft.adventure.vocabulary import Power
from undercroft.crawl.toolkit import Guise
from undercroft.rulesets.diceless.bestiary import Block, Monster, Special

SPECIALS: dict[Power, Special] = {
    "poison": "venom",
    "disease": "infection",
    "drain": "drain",
    "fear": "terror",
    "paralyse": "paralyse",
    "grab": "grab",
    "breath": "breath",
    "missile": "missiles",
    "magic": "lightning",
    "regenerate": "regenerate",
    "bodiless": "half-there",
}
_VERB = re.compile(r"(?:^|(?<= and ))(\w+?)((?<=ch|sh|ss|go)es|(?<!ie)s)\b")
_BLASTS_IN_A_FIGHT = 3


def dressed(monster: Monster, guise: Guise, wounds: float) -> Monster:
    """`wounds` is what its fight should cost."""
    own = guise.mind
    if guise.borrowed:
        words = ("text", "omen", "blows", "falls")
        own |= {name: Block.model_fields[name].default for name in words}
        own |= {"blows": ("strike[s] back", "press[es] in", "come[s] on again"), "least": 1}
    if guise.attack:
        own["blows"] = blows_of(guise.attack)
    if (powers := guise.own_powers) is not None:
        own |= {"specials": tuple(SPECIALS[power] for power in powers), "allies": ()}
        if "breath" in powers:
            bearable = max(1, int(wounds / _BLASTS_IN_A_FIGHT))
            own["damage_bonus"] = min(monster.damage_bonus, bearable)
    return monster.model_copy(update=own) if own else monster


def blows_of(attack: str) -> tuple[str, ...]:
    """Written so that they agree with one foe or several: "club[s] with a leg iron"."""
    deed, _, weapon = f" {attack}".partition(" with ")
    deed, found = _VERB.subn(r"\1[\2]", deed.strip())
    deeds = (deed if found else "strike[s]", "press[es] in", "come[s] on again")
    return tuple(f"{deed} with {weapon}" if weapon else deed for deed in deeds)
