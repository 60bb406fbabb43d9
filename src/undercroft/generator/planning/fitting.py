"""How well a scene answers the dice, wherever it is put."""

from collections.abc import Sequence
from functools import cache

from undercroft.adventure.vocabulary import Encounter
from undercroft.content.scenes import Scene
from undercroft.content.theme_content import SceneCard
from undercroft.generator.planning.tables import EncounterRoll

DIRE = ("giants", "dragons", "horrors", "beasts", "undead", "spirits")
"""The folk that can be far more than a match for a party."""


def can_overwhelm(scene: Scene) -> bool:
    """Whether it was written for something far too strong to fight."""
    group = scene.group
    return group is not None and group.why is not None and "overwhelming" in group.threat


def answers(scene: Scene, encounter: EncounterRoll | None) -> bool:
    """Whether it is of the kind that was rolled. Any two kinds together answer for a mixed one."""
    if encounter is None or len(kinds := encounter.kinds) > 1:
        return encounter is None or len(scene.encounters) > 1
    return scene.encounters == kinds


def turns_to_talk(scene: Scene, encounter: EncounterRoll | None) -> bool:
    """Whether it is a fight that can answer for one with hostile talk in it."""
    talk = encounter.roleplay if encounter and encounter.combat else None
    return talk is not None and talk.attitude == "hostile" and scene.can_turn_to_talk


def answers_exactly(scene: Scene, encounter: EncounterRoll) -> bool:
    """Whether its people have the attitude that was rolled, too."""
    if turns_to_talk(scene, encounter):
        return True
    talks = scene.group and "roleplay" in scene.encounters
    attitude = scene.group.mood if scene.group and talks else None
    rolled = encounter.roleplay.attitude if encounter.roleplay else None
    return answers(scene, encounter) and attitude == rolled


def fits(cards: Sequence[SceneCard], encounter: EncounterRoll | None) -> list[float]:
    """How well each scene answers what was rolled. Results that no scene fits are let go."""
    if encounter is None:
        return [1] * len(cards)
    kinds = encounter.kinds
    held = (kinds if turns_to_talk(c.scene, encounter) else c.scene.encounters for c in cards)
    return [_fit(c, encounter, _overlap(kinds, own)) for c, own in zip(cards, held, strict=True)]


@cache
def _overlap(asked: tuple[Encounter, ...], held: tuple[Encounter, ...]) -> float:
    return 0.01 ** len(set(asked) - set(held)) * 0.4 ** len(set(held) - set(asked))


def _fit(card: SceneCard, encounter: EncounterRoll, weight: float) -> float:
    scene = card.scene
    if group := scene.group:
        if group.threat and encounter.strength not in group.threat:
            weight *= 0.02
        if encounter.combat and group.why == encounter.combat.reason:
            weight *= 8
        if encounter.roleplay and group.parley:
            weight *= 6 if group.parley.skill in encounter.roleplay.skills else 1
            weight *= 8 if group.mood == encounter.roleplay.attitude else 1
    if encounter.tasks:
        tested = scene.skills_tested
        weight *= 12 ** sum(not tested.isdisjoint(task.skills) for task in encounter.tasks)
        weight /= max(1, len(tested))  # Or the scenes that test most skills would be everywhere.
        weight *= 12 if len(scene.barriers) == len(encounter.tasks) else 1
    return weight
