"""The bot's way in."""

from collections.abc import Sequence

from undercroft.crawl.protocol.tactics import Tactics, Temper
from undercroft.crawl.view import GroupView
from undercroft.engine.choices import Option, Question
from undercroft.rulesets.d6.adventurer import Adventurer
from undercroft.rulesets.d6.fight.state import View
from undercroft.rulesets.d6.tactics import fighting, upkeep
from undercroft.rulesets.d6.tactics.upkeep import hero_of


class D6Tactics(Tactics[Adventurer]):
    def health(self, view: View) -> float:
        party = [hero for hero in view.heroes if not hero.replaced and not hero.waiting]
        if not view.fighting:
            party = [hero for hero in party if hero.living]
        return sum(h.body for h in party if h.standing) / (sum(h.most_body for h in party) or 1)

    def fight(self, view: View, options: Sequence[Option], temper: Temper) -> Option:
        return fighting.choose(view, options, temper, self.health(view))

    def answer(self, view: View, question: Question, temper: Temper) -> Option:
        options = question.options
        match question.topic:
            case "point-test" | "point-attack" | "point-wound":
                spare = hero_of(view, question.who).points > upkeep.POINTS_KEPT[temper]
                return options[0] if spare else options[1]
            case "fate-test":
                spare = temper == "reckless" or hero_of(view, question.who).fate > 1
                return options[0] if spare else options[1]
            case "study":
                return options[1] if temper == "reckless" else options[0]
            case "more" | "shop":
                return options[-1]
        return options[0]

    def upkeep(self, view: View, options: Sequence[Option], temper: Temper) -> Option | None:
        return upkeep.choose(view, options, temper, self.health(view))

    def wants_town(self, view: View, temper: Temper) -> bool:
        if temper == "reckless":
            return False
        lost = sum(not hero.living and not hero.replaced for hero in view.heroes)
        return self.health(view) < 0.55 or 3 * lost > len(view.present)

    def relishes(self, view: View, group: GroupView, temper: Temper) -> bool:
        return temper == "reckless" or (temper != "talker" and self.health(view) > 0.75)
