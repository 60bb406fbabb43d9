"""What characters can do between fights: dress wounds, study, probe, decipher and work magic."""

from undercroft.adventure.contents import Feature, Group
from undercroft.crawl.toolkit import (
    Exploring,
    Means,
    Move,
    Phrase,
    Price,
    Target,
    aimed_move,
    clock,
    doors,
    examining,
    features,
    party,
    reactions,
    surroundings,
)
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.events import Deed, Did, Won
from undercroft.rulesets.realms.exploring import vampires
from undercroft.rulesets.realms.fight.state import Delve, RealmsFight
from undercroft.rulesets.realms.kit import outfitting
from undercroft.rulesets.realms.magic import magic_items, offers
from undercroft.rulesets.realms.magic.casting import HOUR
from undercroft.rulesets.realms.magic.fire import MOST_CARRIED, to_town
from undercroft.rulesets.realms.party import experience
from undercroft.rulesets.realms.party.levels import dressing_divisor
from undercroft.rulesets.realms.perils import calendar, health
from undercroft.rulesets.realms.records import RealmsRecords

QUIET_HOURS = 4
"""Of study on one floor. After them, every other hour brings wanderers."""
_PARTY = party.SUBJECT


class RealmsExploring(Exploring[Adventurer, RealmsFight, RealmsRecords]):
    def moves(self, delve: Delve, facing: Group | None) -> list[Move]:
        at_leisure = facing is None and delve.state.phase == "dungeon"
        problems = features.problems(delve) if at_leisure and delve.area.features else []
        offered = offers.outside(delve, facing, problems) + magic_items.outside(delve)
        if at_leisure:
            if not delve.state.slipped:
                offered += _recovering(delve)
            if delve.area.features:
                offered += _probing(delve) + _working_out(delve, problems) + vampires.moves(delve)
            offered.append(outfitting.REARRANGE)
        return offered

    def solutions(self, delve: Delve) -> list[Move]:
        problems, offered = features.problems(delve), []
        if problems or doors.shut(delve):
            for hero in offers.casters(delve):
                offered += offers.solutions(delve, hero, problems)
            offered += _working_out(delve, problems)
        return offered + vampires.moves(delve) if delve.records.vampires else offered

    def means(self, delve: Delve) -> list[Means[Adventurer]]:
        return offers.means(delve)

    def walking_minutes(self, delve: Delve, feet: int) -> int:
        minutes = 1 + feet // 60
        if delve.records.overloaded or delve.ruled("slow"):
            return 2 * minutes
        if minutes > 1 and any(hero.condition("hasted") for hero in delve.able()):
            return minutes // 2
        return minutes

    def new_floor(self, delve: Delve) -> None:
        experience.take_stock(delve)

    def noticed(self, delve: Delve, group: Group) -> bool:
        unseen = all(hero.condition("invisible") for hero in delve.able())
        return group.alert or (not unseen and super().noticed(delve, group))


def _recovering(delve: Delve) -> list[Move]:
    offered, surgeon, student, undressed = [], None, None, False
    for hero in delve.able():
        undressed = undressed or hero.undressed > 0
        if hero.career == "warrior":
            if hero.career_level > (surgeon.career_level if surgeon else 2):
                surgeon = hero
        elif hero.career == "priest" and hero.fatigue:
            student = hero
        elif delve.shut_in:
            continue
        elif hero.seat == "tower" and party.together(delve) and len(delve.living()) <= MOST_CARRIED:
            key, about = (
                f"portal:{hero.id}",
                (hero.name, calendar.until_twilight(delve.state.minutes)),
            )
            offered.append(Move(key, "portal", about, _PARTY, act=_portal, args=(hero,)))
    if surgeon and undressed:
        name = (surgeon.name,)
        offered.append(
            Move(
                "dress", "dress", name, _PARTY, actor=surgeon.id, act=dress_wounds, args=(surgeon,)
            )
        )
    if student:
        offered.append(move := Move("study", "study", (student.name,), _PARTY, act=study))
        move.actor, move.price = student.id, Price(HOUR, "minutes")
        if delve.records.study_hours.get(delve.area.floor, 0) >= QUIET_HOURS:
            move.note, move.tags = Phrase("lingered"), ("risky",)
    return offered


def dress_wounds(delve: Delve, warrior: Adventurer) -> None:
    """Once for each patient after each fight, and only that fight's wounds."""
    delve.table.tell(Did("dresses", warrior.name))
    for patient in delve.present():
        if fresh := patient.undressed:
            roll = sum(delve.table.roll("field dressing", 2, who=warrior.id))
            health.mend(delve, patient, min(fresh, roll // dressing_divisor(warrior) + 1))
            patient.undressed = 0
    clock.spend_turn(delve)


def study(delve: Delve) -> None:
    for priest in delve.able():
        if priest.career == "priest" and (eased := min(priest.fatigue, priest.career_level)):
            priest.fatigue -= eased
            delve.table.tell(Won("studies", priest.name, count=eased))
    studied, floor = delve.records.study_hours, delve.floor
    hours = studied[floor.number] = studied.get(floor.number, 0) + 1
    clock.spend(delve, HOUR, burning=False)
    if (
        hours > QUIET_HOURS
        and hours % 2
        and floor.wanderers
        and delve.able()
        and not delve.state.over
    ):
        reactions.visit(delve, floor.wanderers[hours // 2 % len(floor.wanderers)])


def _portal(delve: Delve, wizard: Adventurer) -> None:
    clock.spend(delve, calendar.until_twilight(delve.state.minutes), burning=False)
    if wizard.status == "up" and not (delve.state.over or delve.state.fights_due):
        delve.table.tell(Did("portal", wizard.name))
        to_town(delve)


def _probing(delve: Delve) -> list[Move]:
    """It is offered beside anything unexamined, so the offer betrays no trap."""
    world, offered = delve.world, []
    if f"probe/{delve.state.area}" in world.attempted:
        return []
    if all(feature.id in world.examined for feature in surroundings.features(delve)):
        return []
    able, subject = delve.able(), examining.SUBJECT
    prober = next((hero for hero in able if "pole" in hero.kit), None) or delve.with_trait("pole")
    if prober:
        offered.append(
            Move(
                "probe",
                "probe",
                (prober.name,),
                subject,
                actor=prober.id,
                act=_probe,
                args=(prober,),
            )
        )
    if sent := next((hero for hero in able if hero.hired), None):
        offered.append(
            Move(
                "send",
                "send",
                (sent.name,),
                subject,
                costs=(sent.id,),
                act=_send_ahead,
                args=(sent,),
            )
        )
    return offered


def _working_out(delve: Delve, problems: list[tuple[Target, Feature]]) -> list[Move]:
    offered = []
    for target, feature in problems:
        if "writing" in feature.tags and "magic" in feature.tags:
            helper = next((hero for hero in delve.able() if hero.career == "wizard"), None)
            verb = "decipher"
        elif feature.kind == "trap" and "mechanism" in feature.tags:
            helper, verb = delve.with_trait("pole"), "prod"
        else:
            continue
        if helper:
            move = aimed_move(verb, target, _work_out, helper, feature, verb)
            move.about, move.actor, move.tags = (helper.name,), helper.id, ("solves",)
            offered.append(move)
    return offered


def _probe(delve: Delve, hero: Adventurer) -> None:
    delve.world.attempted.add(f"probe/{delve.state.area}")
    delve.table.tell(Did("probes", hero.name))
    if not features.uncover(delve, secret_doors=False, hidden=False):
        delve.table.tell(Did("nothing-gives"))
    clock.spend_turn(delve)


def _send_ahead(delve: Delve, hireling: Adventurer) -> None:
    delve.world.attempted.add(f"probe/{delve.state.area}")
    delve.table.tell(Did("sent-ahead", hireling.name))
    traps = [
        feature
        for feature in surroundings.features(delve)
        if feature.kind == "trap" and feature.id not in delve.world.overcome
    ]
    for trap in traps[:1]:
        features.spring(delve, trap, hireling)
    if not traps:
        delve.table.tell(Did("nothing-gives"))
    clock.spend_turn(delve)


def _work_out(delve: Delve, hero: Adventurer, feature: Feature, how: Deed) -> None:
    delve.table.tell(Did(how, hero.name, feature.name))
    features.overcome(delve, feature, hero)
    clock.spend_turn(delve)
