"""How bots fight, spend points, heal and train, from what a player can see."""

from collections.abc import Sequence

from undercroft.crawl.protocol.tactics import Tactics, Temper
from undercroft.crawl.view import GroupView
from undercroft.engine.choices import Option, Question
from undercroft.rulesets.d6 import codes
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.catalogue import SPELLS
from undercroft.rulesets.d6.fight.state import View
from undercroft.rulesets.d6.party import advancement

_RUNS_BELOW: dict[Temper, float] = {"careful": 0.3, "talker": 0.4, "greedy": 0.25, "reckless": 0}
_RESTS_BELOW: dict[Temper, float] = {"careful": 0.7, "talker": 0.7, "greedy": 0.55, "reckless": 0}
_POINTS_KEPT: dict[Temper, int] = {"careful": 3, "talker": 2, "greedy": 4, "reckless": 0}
_SAFE_RESTS = 2
_USUAL_ARMOUR = 3.0
_A_DIE = 3.5
# What a success is worth, in Body Points of damage.
_SPELL_WORTH = {
    "stun": 14.0,
    "counter": 25.0,
    "light": 30.0,
    "weapon": 9.0,
    "armour": 5.0,
    "agility": 4.0,
    "curse": 3.0,
}


def _share(hero: Adventurer) -> float:
    return hero.body / hero.most_body


def _hero(view: View, hero_id: str | None) -> Adventurer:
    return next(hero for hero in view.heroes if hero.id == hero_id)


class Prudence(Tactics[Adventurer]):
    def health(self, view: View) -> float:
        party = [hero for hero in view.heroes if not hero.replaced and not hero.waiting]
        if not view.fighting:
            party = [hero for hero in party if hero.living]
        return sum(h.body for h in party if h.standing) / (sum(h.most_body for h in party) or 1)

    def fight(self, view: View, options: Sequence[Option], temper: Temper) -> Option:
        hero, verbs = _hero(view, options[0].who), {option.verb: option for option in options}
        if self.health(view) < _RUNS_BELOW[temper] and not _nearly_won(view):
            return verbs["flee"]
        present = view.present
        in_need = temper != "reckless" and any(_share(ally) < 0.4 for ally in present)
        if in_need and "draught" in verbs:
            return verbs["draught"]
        screened = any(ally.standing and ally.stance.front for ally in present)
        plain = verbs.get("strike") or verbs.get("shoot") or options[0]
        best, most = None, 0.0
        for option in options:
            if option.chance is None or (screened and _keeps_back(hero, option, temper)):
                continue
            worth = option.chance * _worth(view, hero, option, plain, in_need=in_need)
            if worth > most:
                best, most = option, worth
        fate = verbs.get("fate")
        if best and fate and best.verb != "fight-cast" and (fate.tags or temper == "reckless"):
            return fate
        if "water" in verbs and (most < 6 or (fate and fate.tags)):
            return verbs["water"]
        return best or verbs.get("reload") or verbs.get("advance") or verbs["defend"]

    def answer(self, view: View, question: Question, temper: Temper) -> Option:
        options = question.options
        match question.topic:
            case "point-test" | "point-attack" | "point-wound":
                spare = _hero(view, question.who).points > _POINTS_KEPT[temper]
                return options[0] if spare else options[1]
            case "fate-test":
                spare = temper == "reckless" or _hero(view, question.who).fate > 1
                return options[0] if spare else options[1]
            case "study":
                return options[1] if temper == "reckless" else options[0]
            case "more" | "shop":
                return options[-1]
        return options[0]

    def upkeep(self, view: View, options: Sequence[Option], temper: Temper) -> Option | None:
        health, rest = self.health(view), None
        for option in options:
            verb = option.verb
            if verb == "rest":
                rest = option
            elif verb in _UPKEEP and _worth_doing(view, option, temper):
                return option
        worst = min((_share(hero) for hero in view.present), default=1.0)
        tired = min(health, worst + 0.15) < _RESTS_BELOW[temper]
        return rest if tired and view.rests < _SAFE_RESTS and view.rations else None

    def wants_town(self, view: View, temper: Temper) -> bool:
        if temper == "reckless":
            return False
        lost = sum(not hero.living and not hero.replaced for hero in view.heroes)
        return self.health(view) < 0.55 or 3 * lost > len(view.present)

    def relishes(self, view: View, group: GroupView, temper: Temper) -> bool:
        return temper == "reckless" or (temper != "talker" and self.health(view) > 0.75)


def _nearly_won(view: View) -> bool:
    battle = view.battle
    left = [foe.health for foe in battle.foes if foe.health != "down"] if battle else []
    return left == ["badly hurt"]


def _keeps_back(hero: Adventurer, option: Option, temper: Temper) -> bool:
    return "exposes" in option.tags and temper != "reckless" and "melee combat" not in hero.skills


def _worth(view: View, hero: Adventurer, option: Option, plain: Option, *, in_need: bool) -> float:
    """Of a success. The plain attack shows the damage that the others build on."""
    if option.verb == "fight-cast":
        does = option.tags[0]
        if does == "bolt":
            return SPELLS[str(option.about[0])].effect.mean - _USUAL_ARMOUR + 1
        if does == "heal":
            worst = min(view.present, key=_share)
            return 20.0 if in_need and option.about[0] not in worst.tended else 0.0
        if does == "ward":
            return 9.0 if _share(hero) < 0.6 else 0.0
        return _SPELL_WORTH.get(does, 0.0)
    damage = max(1.0, codes.read(str(plain.about[2])).mean - _USUAL_ARMOUR)
    if option.verb == "flurry":
        return damage * int(option.about[0])
    return damage + _A_DIE if option.verb == "all-out" else damage


_UPKEEP = frozenset(("cast-on", "cast", "treat", "dose", "healer", "inn", "smith", "train"))


def _worth_doing(view: View, option: Option, temper: Temper) -> bool:
    """Each of these uses something up, or makes the next casting harder, so the list runs out."""
    likely = (option.chance or 0) >= 0.35
    match option.verb:
        case "cast":
            return likely and option.tags[0] == "light" and view.light == "dark"
        case "cast-on" if option.tags[0] == "cure":
            return True
        case "cast-on" | "treat" | "dose":
            limit = 0.35 if option.verb == "dose" or temper == "reckless" else 0.7
            hurt = _share(_hero(view, option.tags[1])) < limit
            return hurt and (likely or option.chance is None)
        case "inn":
            return any(
                hero.castings
                or hero.tended
                or (_share(hero) < 0.8 and not hero.condition("diseased"))
                for hero in view.present
            )
        case "train":
            hero = _hero(view, option.who)
            best = advancement.affordable(hero)[0]
            return hero.points - advancement.cost(hero, best) >= _POINTS_KEPT[temper]
    return True
