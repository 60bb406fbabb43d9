"""The bot's way in."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, GroupView, Intent, Question, Tactics
from undercroft.rulesets.realms.adventurer import Adventurer
from undercroft.rulesets.realms.catalogue import ARMOUR, PRICES
from undercroft.rulesets.realms.fight.state import View
from undercroft.rulesets.realms.perils.health import SICKNESS
from undercroft.rulesets.realms.tactics import fighting, shopping, upkeep

_HOMESICK: dict[BotStyle, float] = {"careful": 0.5, "talker": 0.5, "greedy": 0.35, "reckless": 0.0}
_WORTH_STORING = ("magic-blast", "magic-bolt", "haste")


class RealmsTactics(Tactics[Adventurer]):
    bearable_losses = 0.75

    def health(self, view: View) -> float:
        return fighting.health([hero for hero in view.present if not hero.hired] or view.present)

    def fight(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent:
        return fighting.choose(view, options, style)

    def answer(self, view: View, question: Question, style: BotStyle) -> Intent:
        """Every list of uses puts the sensible one first."""
        topic, options = question.topic, question.options
        if topic == "spare":
            return options[style in ("reckless", "greedy")]
        if topic == "shop":
            hero = view.hero(question.who)
            wish = shopping.wish(hero, view.coins)
            return next((option for option in options if option.id == wish), options[-1])
        if topic == "aim" and options[0].verb == "brew":
            stored = (o for name in _WORTH_STORING for o in options if o.id == name)
            return next(stored, options[0])
        return options[-1] if topic == "lesson" else options[0]

    def upkeep(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent | None:
        if view.phase == "town":
            return upkeep.in_town(view, options)
        return upkeep.in_dungeon(view, options, style)

    def relishes(self, view: View, group: GroupView, style: BotStyle) -> bool:
        """Fights are where the loot is, but not while one blow would fell somebody."""
        if style in ("reckless", "talker"):
            return style == "reckless"
        return self.health(view) > 0.7 and all(h.hp > 0.4 * h.hit_points for h in view.present)

    def wants_town(self, view: View, style: BotStyle) -> bool:
        if style == "reckless":
            return False
        party, coins = view.present, view.coins - shopping.KEPT_BACK
        left = whole = 0
        for hero in party:
            left, whole = left + hero.hp, whole + hero.hit_points
            for condition in hero.conditions:
                if (
                    condition.name in SICKNESS
                    and condition.amount <= -2
                    and coins >= PRICES["cure"]
                ):
                    return True
        if left < _HOMESICK[style] * whole:
            return True
        if view.house["training"] and any(
            h.experience >= 100 * h.level and h.level < h.highest_level() for h in party
        ):
            return coins >= PRICES["training"] * max(hero.level for hero in party)
        if view.floor == 1:
            return False
        # One trip for everyone's armour, and not one for each suit.
        suits = [suit for hero in party if (suit := shopping.better_armour(hero, coins))]
        return bool(suits) and coins >= sum(ARMOUR[s].price for s in suits[:2])
