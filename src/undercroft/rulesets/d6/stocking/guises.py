"""A monster's figures, with the attack and the powers that a scene gives it."""

from undercroft.adventure.contents import Numbers
from undercroft.adventure.vocabulary import Power
from undercroft.crawl.toolkit import Guise, weapon_of
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.bestiary import Block, Ranged

_SPECIALS: dict[Power, str] = {
    "poison": "venom",
    "disease": "plague",
    "drain": "drain",
    "fear": "terror",
    "paralyse": "paralysis",
    "grab": "grip",
    "breath": "breath",
    "magic": "sorcery",
    "regenerate": "regeneration",
    "bodiless": "bodiless",
}
_MISSILES: dict[Power, str] = {"breath": "breath", "magic": "spell", "missile": "missile"}
PECULIAR = frozenset(("swarm", "breath", "sorcery"))
"""A monster with one of these has figures that mean little without it."""


def specials_in(guise: Guise, usual: tuple[str, ...]) -> tuple[str, ...]:
    if (powers := guise.own_powers) is None:
        return usual
    senses = (name for name in usual if name == "darkvision")
    return *(_SPECIALS[power] for power in powers if power in _SPECIALS), *senses


def dressed(numbers: Numbers, guise: Guise) -> Numbers:
    block, powers = Block.model_validate(numbers), guise.own_powers
    weapon = weapon_of(guise.attack)[:200] or ("attack" if guise.borrowed else block.weapon)
    ranged = block.ranged if powers is None else None
    afar = [name for power, name in _MISSILES.items() if power in (powers or ())]
    if afar or guise.shoots:
        missile = weapon if guise.shoots and afar[:1] in ([], ["missile"]) else afar[0]
        ranged = Ranged(weapon=missile, attack=block.attack, damage=block.damage)
    own: dict[str, object] = {"weapon": weapon, "ranged": ranged, **guise.mind}
    own["specials"] = specials_in(guise, block.specials)
    if "bodiless" in (powers or ()):
        own["armour"] = str(codes.read(block.armour).shifted(1))
    return block.model_copy(update=own).model_dump(mode="json")
