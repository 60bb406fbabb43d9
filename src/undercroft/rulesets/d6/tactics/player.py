"""The bot's way in."""

from collections.abc import Sequence

from undercroft.crawl.toolkit import BotStyle, GroupView, Intent, Question, Tactics
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.fight.state import View
from undercroft.rulesets.d6.tactics import fighting, upkeep


class D6Tactics(Tactics[Adventurer]):
    def health(self, view: View) -> float:
        left = whole = 0
        for hero in view.heroes:
            if not (hero.replaced or hero.waiting) and (hero.living or view.fighting):
                whole += hero.most_body
                left += hero.body if hero.standing else 0
        return left / (whole or 1)

    def fight(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent:
        return fighting.choose(view, options, style, self.health(view))

    def answer(self, view: View, question: Question, style: BotStyle) -> Intent:
        options = question.options
        match question.topic:
            case "point-test" | "point-attack" | "point-wound":
                spare = view.hero(question.who).points > upkeep.POINTS_KEPT[style]
                return options[0] if spare else options[1]
            case "fate-test":
                spare = style == "reckless" or view.hero(question.who).fate > 1
                return options[0] if spare else options[1]
            case "spare":
                return options[style in ("reckless", "greedy")]
            case "study":
                return options[1] if style == "reckless" else options[0]
            case "more" | "shop":
                return options[-1]
        return options[0]

    def upkeep(self, view: View, options: Sequence[Intent], style: BotStyle) -> Intent | None:
        return upkeep.choose(view, options, style, self.health(view))

    def wants_town(self, view: View, style: BotStyle) -> bool:
        if style == "reckless":
            return False
        lost = sum(not hero.living and not hero.replaced for hero in view.heroes)
        return self.health(view) < 0.55 or 3 * lost > len(view.present)

    def relishes(self, view: View, group: GroupView, style: BotStyle) -> bool:
        return style == "reckless" or (style != "talker" and self.health(view) > 0.75)
