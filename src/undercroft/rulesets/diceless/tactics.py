"""How bots play. They know the bestiary, as a player may, and nothing that the referee hides."""

from collections.abc import Sequence

from undercroft.crawl.protocol.tactics import Tactics, Temper
from undercroft.crawl.view import GroupView
from undercroft.engine.choices import Option, Question
from undercroft.rulesets.diceless import dealings
from undercroft.rulesets.diceless.adventurer import Adventurer
from undercroft.rulesets.diceless.bestiary import bestiary
from undercroft.rulesets.diceless.fight.specials import CONTAGIONS
from undercroft.rulesets.diceless.fight.state import View

_LIKELY_ROUNDS = {"weak": 2, "average": 4, "strong": 7, "": 4}
_CHEAP_GEAR = 10


def _first(options: Sequence[Option], *verbs: str) -> Option | None:
    return next((option for verb in verbs for option in options if option.verb == verb), None)


def _fighters(view: View) -> list[Adventurer]:
    return [
        hero
        for hero in view.present
        if hero.status == "up" and not (hero.condition("held") or hero.condition("terrified"))
    ]


def _room(view: View) -> int:
    return sum(hero.room for hero in _fighters(view))


def _specials(kinds: Sequence[str]) -> set[str]:
    known = bestiary()
    return {special for kind in kinds if kind in known for special in known[kind].specials}


def _drink(view: View, options: Sequence[Option], key: str) -> Option | None:
    for option in options:
        if option.verb == "drink" and option.about[1] == key:
            hero = next(hero for hero in view.heroes if hero.id == option.who)
            if key != "remedy" or hero.wounds >= 3:
                return option
    return None


class Prudence(Tactics[Adventurer]):
    def health(self, view: View) -> float:
        heroes = [hero for hero in view.heroes if hero.living]
        most = sum(hero.most_wounds for hero in heroes)
        return sum(hero.room for hero in heroes if hero.status == "up") / most if most else 0

    def dares(self, view: View, group: GroupView, temper: Temper) -> bool:
        if temper == "reckless":
            return True
        specials = _specials([kind for kind, _ in group.members])
        sorcery = any(hero.apprentice and hero.room > 2 for hero in view.present)
        if group.fearsome or (specials & {"bodiless", "silver-only"} and not sorcery):
            return False
        if specials & {"plague", "vampirism", "lycanthropy"} and temper != "greedy":
            return any(hero.holding("elixir") for hero in view.present)
        rounds = _LIKELY_ROUNDS[dealings.appraisal(view.heroes, group.name)]
        likely = min(rounds * (3 if "heavy" in specials else 2), 5 * len(view.present))
        return _room(view) > likely + (0 if temper == "greedy" else 1) or self.health(view) > 0.8

    def relishes(self, view: View, group: GroupView, temper: Temper) -> bool:
        """A weak foe is cheaper to fight than to pay, and has pockets."""
        if temper in ("reckless", "talker"):
            return temper == "reckless"
        rank = dealings.appraisal(view.heroes, group.name)
        cheap = rank == "weak" or (rank == "average" and (temper == "greedy" or not group.aware))
        return cheap and self.health(view) > 0.6 and self.dares(view, group, temper)

    def wants_town(self, view: View, temper: Temper) -> bool:
        return temper != "reckless" and self.health(view) < (0.3 if temper == "greedy" else 0.4)

    def fight(self, view: View, options: Sequence[Option], temper: Temper) -> Option:
        attack, flee = options[0], _first(options, "flee")
        battle = view.battle
        assert battle and flee
        terrified = sum(bool(hero.condition("terrified")) for hero in view.present)
        if attack is flee or (temper != "reckless" and 2 * terrified > len(view.present)):
            return flee
        heroes, room = _fighters(view), _room(view)
        specials = _specials([foe.kind for foe in battle.foes])
        bolt = _first(options, "lightning") if "missile-proof" not in specials else None
        if "futile" in attack.tags:
            return _first(options, "strike-light") or bolt or flee
        if volley := _first(options, "volley"):
            return volley
        if temper == "reckless":
            return (room < 3 and _drink(view, options, "remedy")) or attack
        if study := _first(options, "study"):
            return study
        rank = next((word for word in ("weak", "average", "strong") if word in battle.note), "")
        if temper != "careful" and (bargain := _first(options, "bargain")):
            return bargain
        if room <= 5 and (remedy := _drink(view, options, "remedy")):
            return remedy
        if (
            battle.round == 1
            and rank != "weak"
            and (dose := _first(options, "holy-water", "poison"))
        ):
            return dose
        left = _LIKELY_ROUNDS[rank] - battle.round + 1
        if left >= 4 and (strike := _first(options, "leader-wounds")) and battle.round == 1:
            return strike
        lone = len(battle.foes) == 1 and "(" not in battle.foes[0].name
        caster = next((hero for hero in heroes if bolt and hero.id == bolt.who), None)
        if bolt and caster and caster.room > 2 and (lone or (left >= 4 and battle.round <= 2)):
            return bolt
        return (left > 1 and rank != "weak" and _way_out(view, options, room)) or attack

    def answer(self, view: View, question: Question, temper: Temper) -> Option:
        options = question.options
        match question.topic:
            case "wounds":
                return _scapegoat(view, options) or options[0]
            case "price":
                return _cheapest(view, question, temper)
            case "dissolve":
                return (
                    options[0] if options[0].id in ("bedroll", "backpack", "rope") else options[-1]
                )
            case "bargain":
                wanted = "silver" if temper == "greedy" else "peace"
                return next(option for option in options if option.id == wanted)
            case "watch":
                return options[-1] if temper == "reckless" or view.rests in (1, 3) else options[0]
            case "alchemist":
                return next((option for option in options if option.id == "remedy"), options[-1])
            case "outfitter":
                return next((option for option in options if option.id == "armour"), options[-1])
        return options[0]

    def upkeep(self, view: View, options: Sequence[Option], temper: Temper) -> Option | None:
        if view.phase == "town":
            return _in_town(view, options)
        if chosen := _first(options, "armour-on", "learn", "lengthen") or _drink(
            view, options, "elixir"
        ):
            return chosen
        health = self.health(view)
        if health < 0.5 and (remedy := _drink(view, options, "remedy")):
            return remedy
        if temper == "reckless":
            return None
        if chosen := _trinkets(view, options, temper):
            return chosen
        if view.torches < 2 or temper in ("greedy", "careful"):
            night_eyes = any("Nocturnal" in hero.talents for hero in _fighters(view))
            if night_eyes and (douse := _first(options, "douse")):
                return douse
        if chosen := _first(options, "empathetic", "study", "oracle", "cunning", "bookish"):
            return chosen
        return (
            _lesser_talents(view, options)
            or _get_by(view, options, temper)
            or _rest(view, options, health)
        )


def _way_out(view: View, options: Sequence[Option], room: int) -> Option | None:
    """Running costs a round too, so it has to be done with a round's wounds in hand."""
    heroes = _fighters(view)
    room += sum(hero.armoured for hero in heroes)
    held = any(hero.condition("held") for hero in view.present)
    if room > min(4, 2 * len(heroes)) + 1:
        return None
    if held or room == 0:
        return _first(options, "sacrifice")
    return (
        _first(options, "vanish") or _drink(view, options, "stimulant") or _first(options, "flee")
    )


def _scapegoat(view: View, options: Sequence[Option]) -> Option | None:
    """Where wounds carry something worse, one takes them all: whoever has it already."""
    battle = view.battle
    specials = _specials([foe.kind for foe in battle.foes]) if battle else set()
    feared = [name for special, (name, _) in CONTAGIONS.items() if special in specials]
    if not feared:
        return None
    heroes = {f"take:{hero.id}": hero for hero in _fighters(view) if hero.room}
    takers = [option for option in options if option.id in heroes and "left" in option.note]
    if "held" in feared or "petrified" in feared:
        # Whoever is taken out of the fight should have the least to give.
        wounds = max((int(option.about[1]) for option in takers), default=0)
        able = [option for option in takers if option.about[1] == wounds]
        return min(able, key=lambda option: heroes[option.id].room, default=None)
    infected = [option for option in takers if any(map(heroes[option.id].condition, feared))]
    return next(iter(infected or (takers if battle and battle.round == 1 else ())), None)


def _cheapest(view: View, question: Question, temper: Temper) -> Option:
    ways = {option.id: option for option in question.options}
    hero = next(hero for hero in view.heroes if hero.id == question.who)
    if temper == "reckless":
        return ways.get("wounds", question.options[0])
    if "time" in ways and view.torches > 3:
        return ways["time"]
    if "gear" in ways and int(ways["gear"].about[2]) <= _CHEAP_GEAR:
        return ways["gear"]
    if "silver" in ways and temper != "greedy":
        return ways["silver"]
    if "wounds" in ways and int(ways["wounds"].about[1]) <= min(3, hero.room - 2):
        return ways["wounds"]
    return ways.get("point") or ways.get("time") or ways["fail"]


def _lesser_talents(view: View, options: Sequence[Option]) -> Option | None:
    """Each is worth one try on a floor."""
    for option in options:
        if option.verb in ("dowser", "trailblazer", "cast"):
            hero = next(hero for hero in view.heroes if hero.id == option.who)
            if option.verb == "cast":
                if option.about[1] == "Oracle" and hero.wounds < 3:
                    return option
            elif hero.last_used.get(option.verb.title()) != view.floor:
                return option
    return None


def _trinkets(view: View, options: Sequence[Option], temper: Temper) -> Option | None:
    """A ring that tells something is worth a wound to someone unhurt, and a libation a theft."""
    if (ring := _first(options, "ring")) and ring.about[1] in ("Bookish", "Cunning", "Oracle"):
        wearer = next(hero for hero in view.heroes if hero.id == ring.who)
        if not wearer.wounds and not view.facing:
            return ring
    marks = temper == "greedy" and view.groups and not view.facing
    alone = len(view.present) == 1 and view.facing and not view.facing.aware
    return _drink(view, options, "libation") if marks or alone else None


def _get_by(view: View, options: Sequence[Option], temper: Temper) -> Option | None:
    facing = view.facing
    if facing is None or dealings.appraisal(view.heroes, facing.name) == "weak":
        return None
    if temper != "greedy" and (illusion := _first(options, "illusion")):
        caster = next(hero for hero in view.heroes if hero.id == illusion.who)
        gullible = "watchful" not in _specials([kind for kind, _ in facing.members])
        if (
            gullible
            and caster.room > 3
            and dealings.appraisal(view.heroes, facing.name) == "strong"
        ):
            return illusion
    if temper == "talker" and (pact := _first(options, "pact")):
        return pact
    feast = _first(options, "feast")
    return feast if feast and view.rations - int(feast.about[0]) >= len(view.present) else None


def _rest(view: View, options: Sequence[Option], health: float) -> Option | None:
    """The first and third days are quiet, and the second is worth it only for what follows."""
    present = view.present
    provided = view.rations >= len(present) and all(hero.water for hero in present)
    stone = any(hero.status == "down" for hero in present)
    dying = any(
        hero.condition("plague-stricken") or hero.condition("vampire-bitten") for hero in present
    )
    if stone or (provided and not dying and view.rests == 0 and health < 0.7):
        return _first(options, "rest")
    return None


def _in_town(view: View, options: Sequence[Option]) -> Option | None:
    if chosen := _drink(view, options, "elixir") or _first(options, "sell", "cure", "repair"):
        return chosen
    dying = any(
        hero.condition("plague-stricken") or hero.condition("vampire-bitten")
        for hero in view.present
    )
    if not dying and (inn := _first(options, "inn")):
        return inn
    return _first(options, "learn", "lengthen", "restock", "ask-veteran")
