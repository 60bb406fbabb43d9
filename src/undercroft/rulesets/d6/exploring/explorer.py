"""What characters can do between fights: heal, cast, train, and turn a gift to some new use."""

from collections.abc import Callable, Iterator
from functools import partial

from undercroft.adventure.contents import Group
from undercroft.crawl.toolkit import Exploring, Means, Move, Phrase, Used, clock, surroundings
from undercroft.english import slug
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import QUALITIES, SPELLS
from undercroft.rulesets.d6.exploring import solutions
from undercroft.rulesets.d6.fight.state import D6Fight, Delve
from undercroft.rulesets.d6.magic import casting
from undercroft.rulesets.d6.party import advancement
from undercroft.rulesets.d6.perils import healing
from undercroft.rulesets.d6.records import D6Records

FLOOR_AWARD = 3
_HEALING, _SPELLS = Phrase("healing"), Phrase("spells")
_RELIABLE = 0.5
_DOING = {
    does: [name for name, spell in SPELLS.items() if spell.does == does]
    for does in ("heal", "cure", "light", "reveal")
}


class D6Exploring(Exploring[Adventurer, D6Fight, D6Records]):
    def moves(self, delve: Delve, facing: Group | None) -> list[Move]:
        if facing:
            quick = (*_spells(delve), *_first_aid(delve))
            return [move for move in quick if move.verb in ("cast-on", "dose")]
        return [
            *solutions.moves(delve),
            *_spells(delve),
            *_first_aid(delve),
            *advancement.moves(delve),
        ]

    def solutions(self, delve: Delve) -> list[Move]:
        return solutions.moves(delve)

    def means(self, delve: Delve) -> list[Means[Adventurer]]:
        """A spell that the caster could not count on is no help in a pinch."""
        means = [
            Means(slug(name), name, hero, SPELLS[name].aims, partial(_strain, delve, hero, name))
            for name, (hero, chance) in casting.casters(delve).items()
            if SPELLS[name].aims and chance >= _RELIABLE
        ]
        gifted = {name: hero for hero in delve.able() for name in hero.qualities}
        return means + [
            Means(slug(name), name, hero, QUALITIES[name].aims)
            for name, hero in gifted.items()
            if QUALITIES[name].aims
        ]

    def entered(self, delve: Delve, first: bool) -> None:
        for hero in delve.state.heroes:
            if hero.leisure:
                hero.leisure -= 1

    def new_floor(self, delve: Delve) -> None:
        """Each floor counts as an adventure, with its award and its chance to train."""
        advancement.award(delve, delve.present(), FLOOR_AWARD)
        for hero in delve.present():
            advancement.take_leisure(hero, 2)


def _strain(delve: Delve, hero: Adventurer, name: str) -> None:
    hero.castings += 1
    delve.table.tell(Used(name))


def _timely(delve: Delve) -> list[str]:
    """The spells that there is a use for, whether or not anyone can cast them."""
    area, world, present = delve.state.area, delve.world, delve.present()
    names: list[str] = []
    if patients := [hero for hero in present if hero.body < hero.most_body or hero.conditions]:
        for does, (may, _) in _ON_A_PATIENT.items():
            names += [name for name in _DOING[does] if any(may(hero, name) for hero in patients)]
    if surroundings.light(delve) not in ("lit", "glow"):
        names += _DOING["light"]
    if area in world.described:
        names += (name for name in _DOING["reveal"] if f"{name}/{area}" not in world.attempted)
    return names


def _spells(delve: Delve) -> Iterator[Move]:
    for name, (hero, chance) in casting.casters(delve, _timely(delve)).items():
        does = SPELLS[name].does
        if does == "heal" or does == "cure":
            may, work = _ON_A_PATIENT[does]
            for patient in delve.present():
                if may(patient, name):
                    yield Move(
                        f"cast:{slug(name)}:{patient.id}",
                        "cast-on",
                        (hero.name, name, patient.name, patient.body, patient.most_body),
                        _HEALING,
                        who=hero.id,
                        chance=chance,
                        target=patient.as_target,
                        means=name,
                        act=_timed,
                        args=(1, work, hero, name, patient),
                    )
        else:
            yield Move(
                f"cast:{slug(name)}",
                "cast",
                (hero.name, name),
                _SPELLS,
                who=hero.id,
                chance=chance,
                means=name,
                act=_timed,
                args=(1, casting.light if does == "light" else casting.reveal, hero, name),
            )


_ON_A_PATIENT = {"heal": (casting.may_heal, casting.heal), "cure": (casting.may_cure, casting.cure)}


def _first_aid(delve: Delve) -> Iterator[Move]:
    patients = [hero for hero in delve.present() if hero.body < hero.most_body]
    if not patients:
        return
    able = delve.able()
    healers = [hero for hero in able if "healing" in hero.skills]
    healers.sort(key=lambda healer: healer.code("healing"), reverse=True)
    bearer = next((hero for hero in able if healing.DRAUGHT in hero.kit), None)
    for patient in patients:
        healer = next((healer for healer in healers if healer.id not in patient.tended), None)
        for verb, giver, minutes, work in (
            ("treat", healer, 10, healing.treat),
            ("dose", bearer, 1, healing.drink),
        ):
            if giver:
                yield Move(
                    f"{verb}:{patient.id}",
                    verb,
                    (giver.name, patient.name, patient.body, patient.most_body),
                    _HEALING,
                    who=giver.id,
                    target=patient.as_target,
                    costs=(giver.id,) if verb == "dose" else (),
                    act=_timed,
                    args=(minutes, work, giver, patient),
                )


def _timed(delve: Delve, minutes: int, work: Callable[..., None], *args: object) -> None:
    work(delve, *args)
    clock.spend(delve, minutes)
