"""How bots play, from what a player can see."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, GroupView, Intent, Question, Tactics

from .adventurer import Adventurer
from .catalogue import GEAR, POWERS, TABLES, Power
from .state import View

_RUNS_BELOW = {"careful": 0.3, "talker": 0.4, "greedy": 0.25, "reckless": 0}
_RESTS_BELOW = {"careful": 0.65, "talker": 0.65, "greedy": 0.5, "reckless": 0}
_CUES = {"menace": 1.3, "hurt": 1.2, "aside": 0.05, "exposes": 0.2}
_URGENT = ("envenomed", "paralysed")


def _power(option: Intent) -> Power:
    return POWERS[GEAR[option.means].casts if option.verb.startswith("use") else option.means]


class BxTactics(Tactics[Adventurer]):
    def health(self, view: View) -> float:
        """In a fight, those who have died in it count against the party."""
        left = whole = 0
        for hero in view.heroes:
            if hero.status == "up" and not hero.waiting:
                left, whole = left + hero.hp, whole + hero.most_hp
            elif not hero.replaced and hero.area == view.area and (hero.living or view.fighting):
                whole += hero.most_hp
        return left / (whole or 1)

    def fight(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent:
        health, best, most, idle = self.health(view), None, 0.0, {}
        for option in options:
            if option.means:
                worth = _magic(view, option, health)
            elif option.amount:
                worth = option.amount * (option.chance or 0)
                for tag in option.tags:
                    bold = tag == "exposes" and view.hero(option.who).figures.ac >= 15
                    worth *= 1 if bold else _CUES.get(tag, 1)
            else:
                worth, idle[option.verb] = 0, option
            if worth > most:
                best, most = option, worth
        # From what it was warned of, a party runs as soon as the warning has proved true.
        warned = (
            health < 0.9 and style != "reckless" and any(g.fearsome and g.bars for g in view.groups)
        )
        if (warned or health < _RUNS_BELOW[style]) and (battle := view.battle):
            left = [foe.health for foe in battle.foes if foe.health not in ("down", "fled")]
            best = best if left == ["badly hurt"] else None
        elif not best and health > 0.6 and view.present[1:]:
            best = idle.get("wait") or idle.get("fall-back")
        return best or idle["flee"]

    def answer(self, view: View, question: Question, style: BotStyle) -> Intent:
        return question.options[question.topic == "spare" and style in ("reckless", "greedy")]

    def upkeep(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent | None:
        present, rest = view.present, None
        hale = all(h.hp >= 0.7 * h.most_hp and not h.conditions for h in present)
        for option in options if view.phase == "town" or not hale else ():
            verb = option.verb
            if verb in ("cast-on", "use-on") and option.target:
                hero, power = view.hero(option.target.id), _power(option)
                ill = any(
                    c.name in power.cures and c.name in TABLES.ailments for c in hero.conditions
                )
                if ill or (
                    power.heals and hero.hp / hero.most_hp < (0.7 if verb == "cast-on" else 0.45)
                ):
                    return option
            spent = verb == "inn" and any(len(hero.spells) < len(hero.prepared) for hero in present)
            if spent or verb in ("temple", "smith", "fletcher"):
                return option
            rest = option if verb == "rest" else rest
        tired = rest and self.health(view) < _RESTS_BELOW[style]
        return rest if tired and view.rests < 2 and view.rations else None

    def wants_town(self, view: View, style: BotStyle) -> bool:
        lost = sum(h.status == "dead" and not (h.replaced or h.hired) for h in view.heroes)
        return style != "reckless" and (self.health(view) < 0.5 or 3 * lost >= len(view.present))

    def relishes(self, view: View, group: GroupView, style: BotStyle) -> bool:
        return style == "reckless" or (style != "talker" and self.health(view) > 0.75)


def _magic(view: View, option: Intent, health: float) -> float:
    """It is saved until it would do much more than a weapon, or things go badly."""
    if option.amount:
        enough = (2 + 2 * view.hero(option.who).level) * (1 if health > 0.6 else 0.3)
        return option.amount if option.amount >= enough else 0.01
    power = _power(option)
    if power.targets != "ally":
        return 6.0 * (health < 0.7 and (power.does == "summon" or power.condition == "hasted"))
    if any(c.name in power.cures and c.name in _URGENT for h in view.present for c in h.conditions):
        return 8.0
    return 4.0 * bool(power.heals and any(h.hp < 0.35 * h.most_hp for h in view.present))
