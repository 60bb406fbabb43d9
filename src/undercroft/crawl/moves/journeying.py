"""The start of a campaign's adventure: the home town, its people, and the road to the site."""

from undercroft import english
from undercroft.adventure.contents import Group, Item
from undercroft.adventure.effects import Cure
from undercroft.adventure.outing import BEYOND, PREFIX, Favour, Neighbour, Outing
from undercroft.crawl import describing, endings, events, informing, inventory, menus, party
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import reactions, travelling
from undercroft.engine.choices import Move, Option, Phrase, yes_or_no

_ROOMS_MAPPED = 5


def begin(delve: Delve) -> None:
    """What the party hears before it sets out, whether or not it then has a road to travel."""
    story, outing, tell = (
        delve.site.adventure.story,
        delve.site.adventure.outing,
        delve.table.tell,
    )
    if outing and delve.state.stage == "home":
        delve.state.phase = "town"
        tell(events.Entered("", outing.town))
        delve.rules.town.arrive(delve)
    for epitaph in delve.world.mourned:
        tell(events.Mourned(epitaph))
    for remark in outing.news if outing else ():
        tell(events.Narrated(remark.text))
    for text in filter(None, _briefing(delve)[0]):
        tell(events.ReadAloud(text))
    for rumour in () if delve.world.entered else story.rumours[:1]:
        describing.learn(delve, rumour)
    describing.find_bequests(delve, "")
    for favour in outing.favours if outing else ():
        grant(delve, favour)
    if outing and not delve.state.stage:
        _reach_the_door(delve, outing)


def _briefing(delve: Delve) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What is told of the hook and the task on setting out, and what waits for the door."""
    story, outing = delve.site.adventure.story, delve.site.adventure.outing
    if delve.world.entered:  # the hook is no longer true of a site that has been half done
        return (story.task,), ()
    if not (outing and outing.hook_at_door and delve.state.stage):
        return (story.hook, story.task), ()
    early, late = story.hook[: -outing.hook_at_door].strip(), story.hook[-outing.hook_at_door :]
    return ((early, story.task), (late,)) if early else ((), (late, story.task))


def home_moves(delve: Delve, outing: Outing) -> list[Move]:
    food = outing.days * len(delve.rules.travel.eaters(delve.living()))
    about, offered = (Phrase("set-out-for", (outing.place,)),), []
    go = Move("set-out", "return", about, travelling.SUBJECT, act=_set_out, args=(outing,))
    days = english.counted(outing.days, "day")
    if food:
        short = food > delve.state.rations
        go.note = Phrase("short-of-food" if short else "days-and-food", (days, food))
    else:
        go.note = days
    if outing.neighbours:
        offered.append(Move("visit", "visit", (), outing.town, act=_visit, args=(outing,)))
    return [go, *offered]


def _visit(delve: Delve, outing: Outing) -> None:
    calls = (
        (Option(f"call:{n}", "call-on", (one.name, one.role), note=one.offer), (n, one))
        for n, one in enumerate(outing.neighbours, 1)
    )
    if chosen := menus.pick(delve, "visit", calls):
        _call_on(delve, *chosen)


def _call_on(delve: Delve, number: int, neighbour: Neighbour) -> None:
    state, done = delve.state, delve.world.attempted
    for remark in neighbour.says:
        delve.table.tell(events.Narrated(remark.text))
    if neighbour.gift and f"{PREFIX}gift/{number}" not in done:
        done.add(f"{PREFIX}gift/{number}")
        grant(delve, neighbour.gift)
    if neighbour.sells and f"{PREFIX}deal/{number}" not in done:
        about = (neighbour.name, neighbour.offer, neighbour.price)
        if state.coins < neighbour.price:
            delve.table.tell(events.TooDear(*about))
        elif delve.table.confirm(yes_or_no("deal", about, None, standing=False)):
            done.add(f"{PREFIX}deal/{number}")
            state.coins -= neighbour.price
            delve.table.tell(events.Paid(neighbour.name, neighbour.price))
            grant(delve, neighbour.sells)


def grant(delve: Delve, favour: Favour) -> None:
    """None of it is treasure, so none of it earns experience."""
    state, world, site = delve.state, delve.world, delve.site
    if favour.text:
        delve.table.tell(events.Narrated(favour.text))
    match favour.kind:
        case "rations":
            inventory.gain(delve, rations=favour.amount * len(delve.living()))
        case "torches":
            inventory.gain(delve, torches=favour.amount)
        case "coins":
            state.coins += favour.amount
            delve.table.tell(events.Gained((delve.rules.reference.money(favour.amount),)))
        case "tool":
            name = f"{PREFIX}{english.slug(favour.name)}"
            inventory.gain(delve, [Item(id=name, name=favour.name, trait=favour.trait)])
        case "cure":
            delve.rules.fortunes.cure(delve, delve.living(), Cure())
        case "edge":
            world.edges.update(site.things_at(site.adventure.goal))
        case "map":
            for area in informing.from_the_door(delve, _ROOMS_MAPPED):
                world.mapped.setdefault(area.id, "")
            delve.table.tell(events.Happened("mapped"))
        case "tip":
            for _ in range(min(favour.amount or 1, _ROOMS_MAPPED)):
                informing.inform(delve, from_afar=True)


def _set_out(delve: Delve, outing: Outing) -> None:
    state = delve.state
    state.phase, state.stage = "road-back", "road"
    delve.table.tell(events.Narrated(outing.road))
    rations = state.rations
    for _ in range(outing.days):
        if delve.anyone_able():
            delve.rules.travel.day(delve)
    eaten = max(0, rations - state.rations)
    how: events.Fare = "fed" if eaten else "unfed"
    delve.table.tell(events.Travelled(how, english.counted(outing.days, "day"), eaten))


def go_on(delve: Delve, outing: Outing) -> bool:
    """Along the road, as far as the next meeting. True once the party is at the door."""
    for group in (delve.site.groups.get(group) for group in outing.meetings):
        if group and f"met/{group.id}" not in delve.world.attempted:
            if group.attitude == "hostile":
                reactions.visit(delve, group)
            else:
                _pass_the_time_of_day(delve, group)
            return False
    for text in filter(None, _briefing(delve)[1]):
        delve.table.tell(events.ReadAloud(text))
    delve.state.stage, delve.state.stirred = "", delve.state.minutes
    _reach_the_door(delve, outing)
    return True


def _pass_the_time_of_day(delve: Delve, group: Group) -> None:
    delve.state.visitor = group.id
    delve.world.aware.add(group.id)
    delve.world.examined.add(group.id)
    reactions.meet(delve, group)
    for text in filter(None, (delve.site.seen(group), group.greeting)):
        delve.table.tell(events.Narrated(text))


def _reach_the_door(delve: Delve, outing: Outing) -> None:
    for text in outing.arrival:
        delve.table.tell(events.Narrated(text))


def portal_moves(delve: Delve) -> list[Move]:
    outing = delve.site.adventure.outing
    if not (outing and outing.portal == delve.inside and party.together(delve)):
        return []
    note = Phrase("leaves-this-site")
    return [Move("beyond", "beyond", (), travelling.SUBJECT, note, final=True, act=_go_beyond)]


def _go_beyond(delve: Delve) -> None:
    delve.world.flags.add(BEYOND)
    delve.table.tell(events.Happened("beyond"))
    endings.finish(delve, "won" if delve.state.goal_reached else "withdrew")
