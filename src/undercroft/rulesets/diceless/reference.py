"""The rules in words, and the figures that the printed key shows."""

from undercroft import english
from undercroft.adventure.contents import Creatures, Group, Item, Test
from undercroft.adventure.effects import Afflict, Edge, Harm, Heal, Spoil, Touch
from undercroft.adventure.vocabulary import BANDS, AreaRule
from undercroft.crawl.toolkit import CatalogueReference, ListingRow, Portrait, roll_call, weapon_of
from undercroft.rulesets.diceless import plain
from undercroft.rulesets.diceless.bestiary import Block, Monster, bestiary
from undercroft.rulesets.diceless.catalogue import DATA, GEAR_KINDS, SPELLS, TALENTS
from undercroft.rulesets.diceless.fight import enemy, specials
from undercroft.rulesets.diceless.party import kit
from undercroft.rulesets.diceless.perils import fortunes
from undercroft.rulesets.diceless.perils.ailments import POISON_HOURS
from undercroft.rulesets.diceless.town import market
from undercroft.rulesets.diceless.trials import attempts, prices


class DicelessReference(CatalogueReference):
    data = DATA
    wandering = (
        "They come in turn, on a floor’s second day of rest and daily from the fourth. They attack "
        "a party that rests, or leaves for town, with over half of its wounds taken."
    )

    def listing(self) -> dict[str, list[ListingRow]]:
        return {
            "monsters": [_monster(monster) for monster in bestiary().values()],
            "talents": [
                {
                    "name": name,
                    "source": "book",
                    "text": t.text,
                    "unarmoured": t.unarmoured,
                    "skills": list(t.skills),
                }
                for name, t in TALENTS.items()
            ],
            "spells": [
                {
                    "name": name,
                    "source": "book",
                    "text": spell.text,
                    "high_sorcery": name not in TALENTS,
                }
                for name, spell in SPELLS.items()
            ],
            "items": [
                {
                    "name": article.name,
                    "source": article.source,
                    "text": article.text,
                    "kind": article.kind,
                    "magic": article.magic,
                    "price": article.price,
                    "band": market.band(article.price),
                }
                for article in GEAR_KINDS.values()
            ],
        }

    def test(self, test: Test, level: int) -> str:
        step = BANDS.index(test.band)
        if not step:
            return "anyone can"
        talents = english.listed(attempts.TALENTS_FOR[test.skill], "or")
        full = _asked(prices.price(test.skill, step))
        if step <= attempts.TALENT_BANDS:
            return f"{talents}, or {full}"
        reduced = _asked(prices.price(test.skill, step - attempts.TALENT_BANDS))
        return f"{reduced} with {talents}, or else {full}"

    def area_rule(self, rule: AreaRule) -> str:
        return DATA.pages.upshots[rule]

    def harm(self, harm: Harm, level: int) -> str:
        wounds = english.counted(fortunes.hazard(harm, 1)[0], "wound")
        if harm.who == "party" and harm.monster:
            wounds += ", shared"
        elif harm.who == "party" and harm.severity in ("grave", "deadly"):
            wounds += f" ({fortunes.WORST_HAZARD} at most in all)"
        return wounds + (", armour no help" if harm.cause in ("gas", "drowning") else "")

    def heal(self, heal: Heal, level: int) -> str:
        return english.counted(fortunes.HEALS[heal.severity], "wound")

    def upshot(self, effect: Afflict | Edge | Spoil | Touch) -> str:
        if isinstance(effect, Afflict) and effect.condition == "poisoned" and effect.minutes:
            hours = min(max(1, effect.minutes // 60), POISON_HOURS)
            return f"{english.counted(hours, 'wound')} in that time, never fatal"
        return super().upshot(effect)

    def stat_lines(self, group: Group) -> list[str]:
        band, plan = enemy.read(group)
        # The pace is the bestiary's, and would be untrue of a child or a cripple.
        pace = "" if group.casting and group.casting.harmless else ", moves {} ft"
        kinds = english.listed(
            f"{roll_call(group, kind)} ({_armed(block)}{pace.format(block.movement)})"
            for kind, block in zip(band.members, band.blocks, strict=True)
        )
        bonus = [*plan.bonus, *[0] * plan.rounds][: plan.rounds - 1]
        bonus.append(sum(plan.bonus) - sum(bonus))
        blows = ", ".join(str(band.toll_per_round + plan.fury + extra) for extra in bonus)
        fierce = f", and fierce (+{plan.fury} a round)" * bool(plan.fury)
        lines = [
            f"{english.capital(kinds)}. {enemy.strength(plan.rounds).title()}: "
            f"{english.counted(plan.rounds, 'round')}, bonus +{sum(plan.bonus)}{fierce}. "
            f"Wounds by round: {blows}."
        ]
        rules = DATA.pages.specials
        lines += [rules["hunts"]] * plan.hunts
        lines += [rules["prowls"].format(places=plan.prowls)] * bool(plan.prowls)
        lines += (
            rules[special].format(blast=english.counted(plan.blast, "wound"))
            for special in band.specials
            if (plan.carrier or special not in specials.ONLY_CARRIERS)
            and (plan.blast or special != "spikes")
        )
        return lines + [f"{persona}." for persona in plan.personas]

    def as_listed(self, kind: Creatures) -> bool:
        listed, block = bestiary().get(kind.name), Block.model_validate(kind.numbers)
        figures = (block.damage_bonus, block.movement)
        return listed is not None and figures == (listed.damage_bonus, listed.movement)

    def gear(self, item: Item) -> str:
        return kit.read_gear(item).article.text if item.numbers else item.text

    def portrait(self, group: Group, kind: Creatures) -> Portrait:
        return plain.portrait(group, kind)

    def plain_gear(self, item: Item) -> tuple[str, str]:
        return plain.gear(item)


def _armed(block: Block) -> str:
    """Its weapon, if a scene gave it one. Otherwise the bonus that its kind can have."""
    weapon, *others = {weapon_of(blow) for blow in block.blows}
    return weapon if weapon and not others else f"bonus up to {block.damage_bonus}"


def _asked(price: prices.PriceToPass) -> str:
    if price.minutes:
        return english.duration(price.minutes)
    return f"{price.silver} silver" if price.silver else english.counted(price.wounds, "wound")


def _monster(monster: Monster) -> ListingRow:
    rules = DATA.pages.specials
    blast = english.counted(monster.damage_bonus, "wound")
    return {
        "name": monster.name,
        "source": monster.source,
        "text": " ".join([monster.text, *(rules[s].format(blast=blast) for s in monster.specials)]),
        "damage_bonus": None if monster.parents else monster.damage_bonus,
        "movement": None if monster.parents else monster.movement,
        "specials": list(monster.specials),
    }
