"""Matters within the party: pace, duties, handing gear over, theft and infighting."""

from undercroft.crawl.toolkit import NEVER_MIND, Move, Option, Question, Used, clock, menus, party
from undercroft.rulesets.diceless.adventurer import MOST_ITEMS, Adventurer, Gear
from undercroft.rulesets.diceless.events import Did, Fought, Suffered
from undercroft.rulesets.diceless.fight.state import Delve
from undercroft.rulesets.diceless.party import kit
from undercroft.rulesets.diceless.perils import wounds


def moves(delve: Delve) -> list[Move]:
    heroes = delve.able()
    offered = [Move("orders", "orders", (), party.SUBJECT, act=_give_orders)]
    if any(hero.stripped for hero in heroes):
        offered.insert(0, Move("armour-on", "armour-on", (), party.SUBJECT, act=kit.don))
    if len(heroes) > 1:
        offered.append(Move("quarrel", "quarrel", (), party.SUBJECT, act=_quarrel))
    return offered


def _choose_gear(delve: Delve, topic: str, owner: Adventurer, who: str) -> Gear | None:
    things = ((Option(str(n), "named", (gear.name,)), gear) for n, gear in enumerate(owner.gear))
    return menus.pick(delve, topic, things, (owner.name,), who)


def _give_orders(delve: Delve) -> None:
    records, heroes = delve.records, delve.able()
    orders = [
        "walk" if records.running else "run",
        "map" if records.unmapped else "no-map",
    ]
    if len(heroes) > 1:
        orders += ["torch-bearer", "mapper"]
    orders += ["hand-over"] + ["armour-off"] * any(hero.armoured for hero in heroes)
    options = [Option(order, order) for order in orders]
    match order := delve.table.ask(Question("orders", [*options, NEVER_MIND])).id:
        case "run" | "walk":
            records.running = order == "run"
            delve.table.tell(Did(order))
        case "map" | "no-map":
            records.unmapped = order == "no-map"
            delve.table.tell(Did(order))
        case "torch-bearer" | "mapper":
            if chosen := menus.pick_hero(delve, order, heroes, pays=True):
                duty = "map" if order == "mapper" else "torch"
                for hero in heroes:
                    hero.duty = duty if hero is chosen else "" if hero.duty == duty else hero.duty
                delve.table.tell(Did("duty", chosen.name, duty))
        case "armour-off":
            armoured = [hero for hero in heroes if hero.armoured]
            if chosen := menus.pick_hero(delve, order, armoured, pays=True):
                kit.strip(delve, [chosen])
        case "hand-over":
            hand_over(delve)
    kit.share_duties(delve)


def hand_over(delve: Delve) -> None:
    """The dead who lie here can be relieved of their gear too."""
    fallen = [h for h in delve.state.heroes if h.status == "dead" and h.area == delve.state.area]
    owner = menus.pick_hero(
        delve, "giver", [hero for hero in (*delve.present(), *fallen) if hero.gear]
    )
    if not owner or not (gear := _choose_gear(delve, "gift", owner, owner.id)):
        return
    takers = [hero for hero in delve.able() if hero is not owner and _can_take(hero, gear)]
    options = [Option(hero.id, "named", (hero.name,)) for hero in takers]
    leave = Option("leave", "leave-behind", (f"the {gear.name}",), costs=(owner.id,), final=True)
    options += [leave, NEVER_MIND]
    answer = delve.table.ask(Question("taker", options, who=owner.id)).id
    if answer == "leave":
        owner.part_with(gear)
        delve.table.tell(Suffered("lost", owner.name, gear.name))
    elif answer != NEVER_MIND.id:
        owner.part_with(gear)
        delve.hero(answer).gear.append(gear)
        delve.table.tell(Did("takes", delve.hero(answer).name, gear.name))


def _can_take(hero: Adventurer, gear: Gear) -> bool:
    wearable = gear.article.kind not in ("armour", "shield") or hero.may_use(gear.key)
    return wearable and len(hero.gear) < MOST_ITEMS


def _quarrel(delve: Delve) -> None:
    heroes = delve.able()
    if not (hero := menus.pick_hero(delve, "aggrieved", heroes)):
        return
    if not (
        victim := menus.pick_hero(delve, "victim", [h for h in heroes if h is not hero], hero.id)
    ):
        return
    talent = next((name for name in ("Pickpocket", "Stealthy") if hero.has(name)), "")
    rob = Option("rob", "rob", (victim.name,), costs=(victim.id,))
    options = [rob] if talent and not hero.armoured else []
    options += [Option("duel", "duel", (victim.name,), costs=(hero.id, victim.id)), NEVER_MIND]
    answer = delve.table.ask(Question("quarrel", options, (hero.name,), hero.id)).id
    if answer == "duel":
        _infight(delve, hero, victim)
    elif answer == "rob" and (gear := _choose_gear(delve, "theft", victim, hero.id)):
        if gear.article.kind in ("armour", "shield") or not _can_take(hero, gear):
            delve.table.tell(Did("too-bulky", hero.name, gear.name), (hero.id,))
            return
        victim.part_with(gear)
        hero.gear.append(gear)
        delve.table.tell(Used(talent), (hero.id,))
        delve.table.tell(Did("filched", hero.name, gear.name), (hero.id,))


def _infight(delve: Delve, first: Adventurer, second: Adventurer) -> None:
    """Each takes a wound a round, until one yields or falls."""
    options = [Option("yield", "yield"), Option("fight", "fight-round")]
    while first.living and second.living:
        delve.table.tell(Fought("infighting", first.name, second.name))
        for hero in (second, first):
            wounds.wound(delve, hero, 1)
        if not (first.living and second.living):
            break
        questions = [Question("yield", options, (hero.name,), hero.id) for hero in (first, second)]
        answers = zip((first, second), delve.table.ask_all(questions), strict=True)
        if beggar := next((hero for hero, answer in answers if answer.id == "yield"), None):
            delve.table.tell(Fought("yielded", beggar.name))
            break
    clock.spend_turn(delve)
