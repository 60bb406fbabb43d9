"""What a bot does between fights: use its talents, bargain, rest and shop."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, GroupView, Intent
from undercroft.rulesets.diceless.adventurer import DAY, talents_of
from undercroft.rulesets.diceless.exploring import avoiding_fights, insight
from undercroft.rulesets.diceless.fight.state import View
from undercroft.rulesets.diceless.magic.potions import ILLS
from undercroft.rulesets.diceless.magic.sorcery import castings_by
from undercroft.rulesets.diceless.party.advancement import TALENT_COST
from undercroft.rulesets.diceless.tactics.estimates import (
    drink,
    fighters,
    first,
    specials_of,
)

_BLEEDING, _RESTS_BELOW = 0.5, 0.7
_WORTH_A_TRY = frozenset(("Oracle", "Cunning", "Bookish", "Dowser", "Trailblazer"))
_NOTABLE = {*ILLS, *_WORTH_A_TRY}


def in_dungeon(
    view: View, options: Sequence[Intent], style: BotStyle, health: float
) -> Intent | None:
    if _is_idle(view, style, health):
        return None
    options = list(options)
    if chosen := first(options, "armour-on", "learn", "lengthen") or drink(view, options, "elixir"):
        return chosen
    if health < 0.5 and (remedy := drink(view, options, "remedy")):
        return remedy
    if style == "reckless":
        return None
    if chosen := _trinkets(view, options, style):
        return chosen
    if view.torches < 2 or style in ("greedy", "careful"):
        night_eyes = any("Nocturnal" in hero.talents for hero in fighters(view))
        if night_eyes and (douse := first(options, "douse")):
            return douse
    if chosen := first(options, "empathetic", "study", "oracle", "cunning", "bookish"):
        return chosen
    return (
        _lesser_talents(view, options)
        or _get_by(view, options, style)
        or _rest(view, options, health)
    )


def _is_idle(view: View, style: BotStyle, health: float) -> bool:
    """Reading the options takes time, so they are left alone if none could be of use."""
    if health < 0.5 or (health < _RESTS_BELOW and not view.rests):
        return False
    party = view.present
    talents = talents_of(party)
    if "Nocturnal" in talents and view.torch_left:
        return False
    if view.facing or (("Empathetic" in talents or style == "greedy") and view.groups):
        return False
    today, floor = 1 + view.minutes // DAY, view.floor
    for hero in party:
        if hero.status != "up" or hero.stripped or hero.skill_points >= TALENT_COST:
            return False
        if hero.conditions and any(condition.name in _NOTABLE for condition in hero.conditions):
            return False
        for talent in hero.talents:
            occasion = today if talent in insight.DAILY else floor
            if talent in _WORTH_A_TRY and hero.last_used.get(talent) != occasion:
                return False
        if not hero.wounds and hero.holding("ring"):
            return False
        borrows = "Bookish" in hero.talents and "Oracle" not in talents and hero.wounds < 3
        if borrows and hero.last_used.get("Oracle") != today and castings_by(hero, "Oracle"):
            return False
    return True


def _lesser_talents(view: View, options: Sequence[Intent]) -> Intent | None:
    """Each is worth one try on a floor."""
    for option in options:
        if option.verb in ("dowser", "trailblazer", "cast"):
            hero = view.hero(option.who)
            if option.verb == "cast":
                if option.means == "Oracle" and hero.wounds < 3:
                    return option
            elif hero.last_used.get(option.means) != view.floor:
                return option
    return None


def _trinkets(view: View, options: Sequence[Intent], style: BotStyle) -> Intent | None:
    """A ring that tells something is worth a wound to someone unhurt, and a libation a theft."""
    if (ring := first(options, "ring")) and ring.means in ("Bookish", "Cunning", "Oracle"):
        wearer = view.hero(ring.who)
        if not wearer.wounds and not view.facing:
            return ring
    marks = style == "greedy" and view.groups and not view.facing
    alone = len(view.present) == 1 and view.facing and not view.facing.aware
    return drink(view, options, "libation") if marks or alone else None


def _get_by(view: View, options: Sequence[Intent], style: BotStyle) -> Intent | None:
    facing = view.facing
    if facing and (theft := first(options, "pilfer")) and _worth_robbing(view, facing, style):
        return theft
    if facing is None or avoiding_fights.appraisal(view.heroes, facing.name) == "weak":
        return None
    if style != "greedy" and (illusion := first(options, "illusion")):
        caster = view.hero(illusion.who)
        gullible = "watchful" not in specials_of([kind for kind, _ in facing.members])
        if (
            gullible
            and caster.wounds_left > 3
            and avoiding_fights.appraisal(view.heroes, facing.name) == "strong"
        ):
            return illusion
    if style == "talker" and (pact := first(options, "pact")):
        return pact
    feast = first(options, "feast")
    return feast if feast and view.rations - feast.amount_paid >= len(view.present) else None


def _worth_robbing(view: View, group: GroupView, style: BotStyle) -> bool:
    """A thief who is caught starts a fight, so it must be one that the party can bear."""
    rank = avoiding_fights.appraisal(view.heroes, group.name)
    fit = all(hero.wounds < hero.wounds_left for hero in view.present)
    return style == "greedy" and rank in ("weak", "average") and fit and not group.fearsome


def _rest(view: View, options: Sequence[Intent], health: float) -> Intent | None:
    """The first and third days are quiet, and the second is worth it only for what follows.

    No day is quiet for a party that is bleeding.
    """
    present = view.present
    provided = view.rations >= len(present) and all(hero.water for hero in present)
    stone = any(hero.status == "down" for hero in present)
    dying = any(
        hero.condition("plague-stricken") or hero.condition("vampire-bitten") for hero in present
    )
    if stone or (provided and not dying and view.rests == 0 and _BLEEDING <= health < _RESTS_BELOW):
        return first(options, "rest")
    return None


def in_town(view: View, options: Sequence[Intent]) -> Intent | None:
    if chosen := drink(view, options, "elixir") or first(options, "sell", "cure", "repair"):
        return chosen
    dying = any(
        hero.condition("plague-stricken") or hero.condition("vampire-bitten")
        for hero in view.present
    )
    if not dying and (inn := first(options, "inn")):
        return inn
    return first(options, "learn", "lengthen", "restock", "ask-veteran")
