"""The words that players bring from other games and other spellings, for looking up a rule."""

from undercroft import english

_BRITISH = {
    "armor": "armour",
    "defense": "defence",
    "offense": "offence",
    "maneuver": "manoeuvre",
    "color": "colour",
    "honor": "honour",
    "favor": "favour",
    "rumor": "rumour",
    "vapor": "vapour",
    "valor": "valour",
    "gray": "grey",
    "mold": "mould",
    "specter": "spectre",
    "saber": "sabre",
    "scepter": "sceptre",
    "traveler": "traveller",
    "jewelry": "jewellery",
    "judgment": "judgement",
    "paralyz": "paralys",
    "ization": "isation",
    "license": "licence",
}
_ALIKE = (
    "initiative, init, turn order, who goes first, acts first, surprise",
    "armour, armour class, ac, defence",
    "hit point, hp, health, wound, body point, injury",
    "death, dying, dead, dies, unconscious",
    "heal, cure, first aid, medicine, recovery",
    "combat, fight, battle, melee",
    "save, saving throw, resist",
    "check, test, skill check, ability check, dc, difficulty, rolling",
    "experience, xp, exp, level up, levelling, leveling, advancement, skill point",
    "ability, attribute, stat, ability score, talent",
    "character creation, chargen, making a character, abilities, characters",
    "encumbrance, load, carry, carries, weight",
    "money, gold, gp, coin, currency, silver, shilling",
    "equipment, gear, item, inventory",
    "flee, retreat, run away, escape",
    "ranged, missile, shooting, archery, volley",
    "critical, crit, critical hit, natural 18, wild die",
    "hireling, henchman, henchmen, retainer, mercenary, helper",
    "movement, move, speed, pace",
    "reaction, parley, negotiation, bargain",
    "fighter, warrior",
    "cleric, priest, miracle",
    "wizard, mage, magic user, sorcerer, apprentice, magic and miracles",
    "spellcasting, casting, caster",
    "rest, short rest, long rest, camp",
)


def plain(text: str) -> str:
    """Small letters and single spaces, spelled as the rules are."""
    text = " ".join(english.bare_words(text))
    for american, british in _BRITISH.items():
        text = text.replace(american, british)
    return text


def alike(term: str) -> list[str]:
    """Every name for what `term` means, if it is a rule that has several. `term` is `plain`."""
    groups = (group.split(", ") for group in _ALIKE)
    return next((group for group in groups if {term, term.removesuffix("s")} & {*group}), [])
