"""What a bot does between fights: heal, rest, prepare and shop."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, GroupView, Intent
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.bestiary import bestiary
from undercroft.rulesets.realms.catalogue import POWERS, SPELLS, ConditionName
from undercroft.rulesets.realms.fight.state import View
from undercroft.rulesets.realms.magic.magic_items import REMEDIES
from undercroft.rulesets.realms.odds import half_up
from undercroft.rulesets.realms.perils.fortunes import SAFE_RESTS
from undercroft.rulesets.realms.perils.health import is_sick
from undercroft.rulesets.realms.tactics.shopping import wish

_WORTH_HEALING: dict[BotStyle, float] = {
    "careful": 0.3,
    "talker": 0.3,
    "greedy": 0.45,
    "reckless": 0.7,
}
"""The share of hit points lost."""
_KEPT = 0.3
"""The share of their hit points that a caster keeps."""
_CHEAPEST = 2
"""Of a priest's powers, in hit points."""
_ERRANDS = ("cure", "uncurse", "raise", "train", "make-stone", "transmute")
_AT_ONCE = ("dress", "Raise Dead", "Cure Disease", "Remove Curse", "Say Grace")
_OURS = frozenset(("cast", "use", "dress", "study", "rest"))
_BOONS: dict[str, ConditionName] = {"Haste": "hasted", "Bless": "blessed"}
_FINDERS = ("map", "trap-wand", "treasure-wand")
_CURSES: tuple[ConditionName, ...] = ("cursed", "marked")
_LURES = ("Illusory Mist", "Change Form", "Breeze")


class OptionsByName:
    """The options by name: a spell's, a thing's kind, or a verb."""

    def __init__(self, view: View, options: Sequence[Intent]) -> None:
        self.party = view.present
        self._options = options
        self._named: dict[str, Intent] | None = None

    @property
    def named(self) -> dict[str, Intent]:
        """Reading the options takes time, so ask only once there is a need."""
        if self._named is None:
            self._named = {}
            for option in self._options:
                # Potions and scrolls are kept for a fight.
                if option.verb in _OURS and (option.verb != "use" or option.means not in SPELLS):
                    self._named.setdefault(option.means or option.verb, option)
        return self._named

    def first(self, *names: str, keep: float = _KEPT) -> Intent | None:
        """The first of these on offer that leaves its caster this share of their hit points."""
        for name in names:
            if option := self.named.get(name):
                if option.verb != "cast":
                    return option
                caster = next(hero for hero in self.party if hero.id == option.who)
                if caster.hp - option.amount_paid >= keep * caster.hit_points:
                    return option
        return None


def in_town(view: View, options: Sequence[Intent]) -> Intent | None:
    """The worst armoured shop first, so that the money is spread."""
    shops = {}
    for option in options:
        if option.verb in _ERRANDS:
            return option
        if option.verb == "shop":
            shops[option.who] = option
    for hero in sorted(
        view.present, key=lambda hero: (hero.career == "wizard", hero.defence("ac"))
    ):
        if hero.id in shops and wish(hero, view.coins):
            return shops[hero.id]
    return next((option for option in options if option.verb == "sell-gear"), None)


def in_dungeon(view: View, options: Sequence[Intent], style: BotStyle) -> Intent | None:
    choices = OptionsByName(view, options)
    ailing = [h for h in choices.party if h.wounds or h.fatigue or h.conditions]
    if _is_urgent(view) and (chosen := choices.first(*_AT_ONCE)):
        return chosen
    if ailing and (chosen := _healing(choices, style)):
        return chosen
    if group := view.facing:
        return _preparing(choices, group, style)
    if not view.torches and view.torch_left < 20 and (light := choices.first("Light")):
        return light
    if style == "reckless":
        return choices.first("rest") if _is_spent(choices.party, 0.7) and not view.rests else None
    if ailing and (chosen := _recovering(view, choices)):
        return chosen
    held = [w.kind for hero in choices.party for w in hero.wonders if w.kind in _FINDERS]
    if not held:
        return None
    return choices.first(
        *(k for k in _FINDERS if k in held and (k != "trap-wand" or view.features))
    )


def _is_urgent(view: View) -> bool:
    """Whether there could be a use for any of `_AT_ONCE`."""
    dresser = undressed = False
    for hero in view.heroes:
        if hero.status == "dead":
            if not (hero.replaced or hero.lost) and _is_known(view, "Raise Dead"):
                return True
        elif hero.conditions and (
            (is_sick(hero) and _is_known(view, "Cure Disease"))
            or (hero.suffers(_CURSES) and _is_known(view, "Remove Curse"))
        ):
            return True
        dresser = dresser or (hero.career == "warrior" and hero.level > 2)
        undressed = undressed or hero.undressed > 0
    return (dresser and undressed) or not view.rations


def _is_known(view: View, power: str) -> bool:
    for hero in view.heroes:
        if hero.career == "priest" and POWERS[power].level <= half_up(hero.career_level):
            return True
    return False


def _healing(choices: OptionsByName, style: BotStyle) -> Intent | None:
    share = _WORTH_HEALING[style]
    hurt = [h for h in choices.party if h.wounds >= 2 and h.wounds >= share * h.hit_points]
    if not hurt or not _may_heal(choices.party):
        return None
    powers = ("Healing Aura",) if len(hurt) > 1 else ()
    grave = any(2 * hero.wounds >= hero.hit_points for hero in hurt)
    things = ("healing", "elixir") if grave else ()
    return choices.first(*powers, "Healing Touch", "medicine", "Create Medicine", *things)


def _may_heal(party: Sequence[Adventurer]) -> bool:
    for hero in party:
        if hero.career == "priest" and hero.hp - _CHEAPEST >= _KEPT * hero.hit_points:
            return True
        for wonder in hero.wonders:
            if wonder.kind in REMEDIES:
                return True
    return False


def _is_spent(party: Sequence[Adventurer], share: float) -> bool:
    return any(hero.fatigue >= share * hero.hit_points for hero in party)


def _recovering(view: View, choices: OptionsByName) -> Intent | None:
    party = choices.party
    priests = others = 0.0
    left = whole = 0
    for hero in party:
        left, whole = left + hero.hp, whole + hero.hit_points
        if hero.fatigue and hero.career == "priest":
            priests = max(priests, hero.fatigue / hero.hit_points)
        elif hero.fatigue:
            others = max(others, hero.fatigue / hero.hit_points)
    if priests >= 0.2 and others < 0.4:
        study = choices.named.get("study")
        if study and "risky" not in study.tags:
            return study
    if max(priests, others) >= 0.35 and view.rests < SAFE_RESTS and "rest" in choices.named:
        # What is spent just before a rest costs nothing.
        spare = not any(hero.wounds for hero in party)
        brewing = (
            ("Create Potion",) if any(h.level >= 3 and h.flasks and h.hp > 6 for h in party) else ()
        )
        return choices.first(*("Create Medicine",) * spare, *brewing, "rest")
    if left < 0.4 * whole and view.floor > 1:
        return choices.first("Teleport", keep=0)
    return None


def _preparing(choices: OptionsByName, group: GroupView, style: BotStyle) -> Intent | None:
    if style == "reckless":
        return None
    if (style == "talker" or group.fearsome) and (lure := choices.first(*_LURES, keep=0.5)):
        return lure
    if group.fearsome or group.attitude != "hostile":
        return None
    known = bestiary().get(group.members[0][0])
    if known and known.evil and (sensing := choices.first("Detect Evil", keep=0.6)):
        return sensing
    warriors = [hero for hero in choices.party if hero.career == "warrior"]
    for spell, condition in _BOONS.items():
        unaided = warriors and not any(warrior.condition(condition) for warrior in warriors)
        if group.aware and unaided and (boon := choices.first(spell, keep=0.75)):
            return boon
    return None
