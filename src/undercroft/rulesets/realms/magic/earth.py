"""Earth magic: solids."""

from collections.abc import Callable
from functools import partial

from undercroft.crawl.toolkit import Option, Phrase, Use, doors, layout, party
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import Defence, Imposable
from undercroft.rulesets.realms.events import Fought, Suffered
from undercroft.rulesets.realms.fight.damage import slay
from undercroft.rulesets.realms.fight.state import Combatant, Creature
from undercroft.rulesets.realms.magic import statues
from undercroft.rulesets.realms.magic.casting import (
    HOUR,
    Cast,
    Uses,
    at_many,
    at_one_foe,
    attacks,
    boon,
    caught,
    fighters_first,
    lure,
    simply,
)
from undercroft.rulesets.realms.perils.conditions import impose

_STRONGEST = 18
_ON_A_CHASM = 4
_FORMS: dict[Imposable, str] = {"disguised": "disguise", "shrunk": "shrink", "enlarged": "grow"}


def change_form(cast: Cast) -> list[Use]:
    """A new size brings the reach of that size, but never its strength."""
    minutes = HOUR * cast.level
    uses = lure(cast, "earth")
    for hero in cast.delve.able():
        for condition, verb in _FORMS.items():
            use = boon(cast, hero, condition, minutes=minutes, what=verb)
            use.option.verb = verb
            use.option.costs = () if verb == "disguise" else (hero.id,)
            uses.append(use)
    return uses


def modify_strength(cast: Cast) -> list[Use]:
    minutes = HOUR * cast.level
    others = [hero for hero in fighters_first(cast, "strengthened") if hero is not cast.caster]
    raised = [
        boon(cast, hero, "strengthened", "might", amount, minutes)
        for hero in others or [cast.caster]
        if (amount := min(cast.level, _STRONGEST - hero.might)) > 0
    ]

    def weaken(foe: Creature) -> None:
        impose(cast.delve, foe, "weakened", "might", -cast.level)

    return raised + at_one_foe(cast, ("might",), weaken, unless="weakened")


def magic_door_or_wall(cast: Cast) -> list[Use]:
    delve, fight = cast.delve, cast.delve.state.fight
    if fight is None:
        return [
            Use(
                Option(
                    exit_id,
                    "doorway",
                    (delve.site.heading(link, delve.state.area), layout.way_name(link)),
                ),
                partial(doors.throw_open, delve, link),
            )
            for exit_id, link, _ in (doors.shut(delve) if delve.state.phase == "dungeon" else ())
        ]

    def wall() -> None:
        foes = fight.foes()
        shut_out = [foe for foe in foes[(len(foes) + 1) // 2 :] if not foe.block.flies]
        for foe in shut_out:
            foe.status = "walled"
        fight.walled = True
        delve.table.tell(Fought("wall" if shut_out else "bare-wall", "", count=len(shut_out)))

    return [simply("wall", wall)]


def change_stone_form(cast: Cast) -> list[Use]:
    delve = cast.delve
    uses = at_one_foe(
        cast, ("might",), partial(statues.petrify, delve), lambda f: f.block.body == "unliving"
    )
    uses += statues.restorations(delve)
    for use in uses if delve.state.fight else ():
        use.effect = partial(_by_touch, cast, use.effect)
        use.option.note = Phrase("by-touch")
    return uses


def _by_touch(cast: Cast, effect: Callable[[], object]) -> None:
    assert cast.delve.state.fight is not None
    cast.delve.state.fight.joined = True
    if cast.caster.rank == "back":
        cast.caster.rank = "front"
        cast.delve.state.fight.stepped_up.append(cast.caster.id)
    effect()


def create_chasm(cast: Cast) -> list[Use]:
    delve, fight = cast.delve, cast.delve.state.fight
    if fight is None or not cast.foes:
        return []
    friends = [t for t in caught(cast, 10) if isinstance(t, Adventurer) or t.ally]
    targets = [t for t in (*cast.foes[:_ON_A_CHASM], *friends) if not _airborne(cast, t)]

    def effect(defence: Defence) -> None:
        for target in targets:
            if not attacks(cast, target, defence):
                continue
            if isinstance(target, Adventurer):
                delve.table.tell(Suffered("swallowed", target.name))
                party.bury(delve, target)
                target.lost = True
            else:
                target.gone, target.coins, target.goods, target.wonders = True, 0, [], []
                fight.loot_lost = fight.loot_lost or target is fight.creatures[0]
                slay(delve, target, "swallowed")

    return at_many(cast, targets, ("agility",), effect)


def _airborne(cast: Cast, target: Combatant) -> bool:
    flies = isinstance(target, Creature) and target.block.flies
    return flies or target.condition("flying") is not None or cast.delve.ruled("weightless")


USES: dict[str, Uses] = {
    "Change Form": change_form,
    "Modify Strength": modify_strength,
    "Magic Door or Wall": magic_door_or_wall,
    "Change Stone Form": change_stone_form,
    "Create Chasm": create_chasm,
}
