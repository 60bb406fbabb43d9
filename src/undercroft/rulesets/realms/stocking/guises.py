"""A monster's figures, with the attack and the powers that a scene gives it."""

from undercroft.adventure.vocabulary import Power
from undercroft.crawl.toolkit import Guise
from undercroft.rulesets.realms.bestiary import Special

_SPECIALS: dict[Power, Special] = {
    "poison": "poison",
    "disease": "disease",
    "drain": "drain",
    "fear": "fear",
    "paralyse": "paralyse",
    "grab": "grab",
    "breath": "fireball",
    "magic": "sorcery",
    "regenerate": "rises",
    "bodiless": "bodiless",
}


def specials_in(guise: Guise, usual: tuple[Special, ...]) -> tuple[Special, ...]:
    powers = guise.own_powers
    return usual if powers is None else tuple(_SPECIALS[p] for p in powers if p in _SPECIALS)


def changes(guise: Guise, body: str, usual: tuple[Special, ...]) -> dict[str, object]:
    """The fields of a stat block that are the scene's to say."""
    own: dict[str, object] = {"specials": specials_in(guise, usual), **guise.mind}
    if guise.attack or guise.borrowed:
        own |= {"verb": guise.attack or "hits", "ranged": guise.shoots}
    if (powers := guise.own_powers) is not None:
        own["magical"] = "magic" in powers
    if guise.shoots:
        own["ranged"] = True
    if guise.borrowed:
        own |= {"text": "", "slow": False, "flies": "bodiless" in (powers or ())}
        own |= {"family": "bandit"} if body == "living" else {}
    return own
