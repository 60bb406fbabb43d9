"""The priest's curses. None of them works on the innocent."""

from undercroft.crawl.toolkit import REFEREE, Option, Phrase, Use, foe_id
from undercroft.rulesets.realms.bestiary import Monster
from undercroft.rulesets.realms.catalogue import Defence, Imposable
from undercroft.rulesets.realms.events import Fought, Noted
from undercroft.rulesets.realms.fight.state import Creature
from undercroft.rulesets.realms.magic.casting import Cast, Uses, at_one_foe
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.perils.conditions import impose

_BEAR = Monster(name="She-Bear", hit_dice=10, attack=6, defences=(18, 18, 18, 18), verb="mauls")


def _innocent(cast: Cast) -> bool:
    """Those who met the party as friends, and were set upon."""
    fight = cast.delve.state.fight
    if fight is None:
        return False
    group = cast.delve.site.groups[fight.group]
    return group.attitude == "friendly" and not group.evil


def _curse(
    cast: Cast,
    defence: Defence,
    name: Imposable,
    figures: str = "",
    amount: int = 0,
    living: bool = False,
) -> list[Use]:
    innocent = _innocent(cast)
    return at_one_foe(
        cast,
        (defence,),
        lambda foe: impose(cast.delve, foe, name, figures, amount),
        lambda foe: innocent or (living and foe.block.body != "living"),
        unless=name,
    )


def slow_enemy(cast: Cast) -> list[Use]:
    return _curse(cast, "might", "slowed", amount=1)


def silence_enemy(cast: Cast) -> list[Use]:
    uses = _curse(cast, "understanding", "silenced")
    casters = [foe.id for foe in cast.foes if foe.block.magical and not foe.condition("silenced")]
    return sorted(uses, key=lambda use: use.option.id not in casters)


def blind_enemy(cast: Cast) -> list[Use]:
    return _curse(cast, "might", "blinded", "defences attack", -2)


def cause_disease(cast: Cast) -> list[Use]:
    figures = "defences attack damage"
    return _curse(cast, "might", "plagued", figures, -half_up(cast.level), living=True)


def bears_of_judgement(cast: Cast) -> list[Use]:
    delve, fight = cast.delve, cast.delve.state.fight
    if fight is None or fight.bears:
        return []
    hit_dice = sum(foe.block.hit_dice for foe in fight.creatures)
    frivolous = _innocent(cast) or 2 * hit_dice < cast.level

    def effect() -> None:
        fight.bears = True
        for which in ("grey", "brown"):
            hit_points = sum(delve.table.roll("hit dice", _BEAR.hit_dice, audience=REFEREE))
            number, name = len(fight.creatures) + 1, f"the {which} she-bear"
            bear = Creature(foe_id(number), name, which, _BEAR, hit_points, ally=not frivolous)
            delve.table.tell(Noted("hit-points", name, count=hit_points), REFEREE)
            fight.creatures.append(bear)
            fight.cut_in(bear.id)
        delve.table.tell(Fought("bears-turn" if frivolous else "bears", cast.caster.name))

    note = Phrase("unworthy") if frivolous else ""
    costs = tuple(hero.id for hero in delve.able()) if frivolous else ()
    return [Use(Option("bears", "bears", note=note, costs=costs), effect)]


USES: dict[str, Uses] = {
    "Slow Enemy": slow_enemy,
    "Silence Enemy": silence_enemy,
    "Blind Enemy": blind_enemy,
    "Cause Disease": cause_disease,
    "Bears of Judgement": bears_of_judgement,
}
