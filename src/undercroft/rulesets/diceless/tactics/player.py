"""How bots play. They know the bestiary, as a player may, and nothing that the referee hides."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, GroupView, Intent, Question, Tactics
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.exploring import avoiding_fights
from undercroft.rulesets.diceless.fight.state import View
from undercroft.rulesets.diceless.tactics import fighting, upkeep
from undercroft.rulesets.diceless.tactics.estimates import (
    LIKELY_ROUNDS,
    room_left,
    specials_of,
)

_CHEAP_GEAR = 10


class DicelessTactics(Tactics[Adventurer]):
    def health(self, view: View) -> float:
        left = whole = 0
        for hero in view.heroes:
            if hero.living:
                whole += (most := hero.most_wounds)
                left += max(0, most - hero.wounds) if hero.status == "up" else 0
        return left / whole if whole else 0

    def dares(self, view: View, group: GroupView, style: BotStyle) -> bool:
        if style == "reckless":
            return True
        specials = specials_of([kind for kind, _ in group.members])
        sorcery = any(hero.apprentice and hero.wounds_left > 2 for hero in view.present)
        if group.fearsome or (specials & {"bodiless", "silver-only"} and not sorcery):
            return False
        if specials & {"plague", "vampirism", "lycanthropy"} and style != "greedy":
            return any(hero.holding("elixir") for hero in view.present)
        rank = avoiding_fights.appraisal(view.heroes, group.name)
        likely = LIKELY_ROUNDS[rank] * (3 if "heavy" in specials else 2)
        likely = min(likely, 5 * len(view.present)) * (2 if rank == "fierce" else 1)
        return room_left(view) > likely + (0 if style == "greedy" else 1) or self.health(view) > 0.8

    def relishes(self, view: View, group: GroupView, style: BotStyle) -> bool:
        """A weak foe is cheaper to fight than to pay, and has pockets."""
        if style in ("reckless", "talker"):
            return style == "reckless"
        rank = avoiding_fights.appraisal(view.heroes, group.name)
        cheap = rank == "weak" or (rank == "average" and (style == "greedy" or not group.aware))
        return cheap and self.health(view) > 0.6 and self.dares(view, group, style)

    def wants_town(self, view: View, style: BotStyle) -> bool:
        return style != "reckless" and self.health(view) < (0.3 if style == "greedy" else 0.4)

    def fight(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent:
        return fighting.choose(view, options, style)

    def answer(self, view: View, question: Question, style: BotStyle) -> Intent:
        options = question.options
        match question.topic:
            case "spare":
                return options[style in ("reckless", "greedy")]
            case "wounds":
                return fighting.scapegoat(view, options) or options[0]
            case "price":
                return _cheapest(view, question, style)
            case "dissolve":
                return (
                    options[0] if options[0].id in ("bedroll", "backpack", "rope") else options[-1]
                )
            case "bargain":
                wanted = "silver" if style == "greedy" else "peace"
                return next(option for option in options if option.id == wanted)
            case "watch":
                return options[-1] if style == "reckless" or view.rests in (1, 3) else options[0]
            case "alchemist":
                return next((option for option in options if option.id == "remedy"), options[-1])
            case "outfitter":
                return next((option for option in options if option.id == "armour"), options[-1])
        return options[0]

    def upkeep(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent | None:
        if view.phase == "town":
            return upkeep.in_town(view, options)
        return upkeep.in_dungeon(view, options, style, self.health(view))


def _cheapest(view: View, question: Question, style: BotStyle) -> Intent:
    ways = {option.id: option for option in question.options}
    hero = view.hero(question.who)
    if style == "reckless":
        return ways.get("wounds", question.options[0])
    if "time" in ways and view.torches > 3:
        return ways["time"]
    if "gear" in ways and ways["gear"].amount_paid <= _CHEAP_GEAR:
        return ways["gear"]
    if "silver" in ways and style != "greedy":
        return ways["silver"]
    if "wounds" in ways and ways["wounds"].amount_paid <= min(3, hero.wounds_left - 2):
        return ways["wounds"]
    return ways.get("point") or ways.get("time") or ways["fail"]
