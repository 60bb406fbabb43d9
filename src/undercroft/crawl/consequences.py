"""Carries out the adventure's effects."""

from typing import assert_never

from undercroft import limits
from undercroft.adventure import effects as fx
from undercroft.adventure.places import Link
from undercroft.crawl import clock, describing, endings, events, inventory, party, torches, triggers
from undercroft.crawl.delve import Delve
from undercroft.crawl.moves import doors, features, reactions, resting, roaming, travelling
from undercroft.crawl.state import Hero


def apply(delve: Delve, effects: fx.Effects, actor: Hero | None = None) -> None:
    if delve.depth >= limits.CHAIN:
        return
    delve.depth += 1
    for effect in effects:
        if delve.state.over or not (delve.anyone_able() or delve.present()):
            break
        if delve.off_stage and effect.do not in fx.OFF_STAGE:
            continue
        _apply(delve, effect, actor or delve.foremost())
    delve.depth -= 1


def _apply(delve: Delve, effect: fx.Effect, actor: Hero) -> None:
    fortunes, site = delve.rules.fortunes, delve.site
    match effect:
        case fx.Say():
            delve.table.tell(events.Narrated(effect.text))
        case fx.Gain(fee=True):
            inventory.earn(delve, effect.coins, effect.worth)
        case fx.Gain():
            items = [site.items[item] for item in effect.items]
            rations = effect.rations * len(delve.living())
            inventory.gain(delve, items, effect.coins, effect.torches, rations)
        case fx.Learn():
            describing.learn(delve, effect.clue)
        case fx.SetFlag():
            triggers.set_flag(delve, effect.flag)
        case fx.Harm():
            fortunes.harm(delve, _those(delve, effect.who, actor), effect)
        case fx.Heal():
            fortunes.heal(delve, _those(delve, effect.who, actor), effect)
        case fx.Afflict():
            fortunes.afflict(delve, _those(delve, effect.who, actor), effect)
        case fx.Cure():
            fortunes.cure(delve, _those(delve, effect.who, actor), effect)
        case fx.Spoil():
            fortunes.spoil(delve, _those(delve, effect.who, actor), effect)
        case fx.Touch():
            fortunes.touch(delve, effect)
        case fx.Lose():
            rations = effect.rations * len(delve.living())
            inventory.lose(delve, effect.items, effect.coins, effect.torches, rations)
            if effect.light:
                torches.douse(delve)
        case fx.Reveal():
            for feature in effect.features:
                features.reveal(delve, site.features[feature])
            for link in effect.links:
                doors.reveal(delve, site.links[link])
        case fx.MapOut():
            delve.world.mapped |= {area: effect.notes.get(area, "") for area in effect.areas}
            delve.table.tell(events.Happened("mapped"))
        case fx.Open():
            doors.throw_open(delve, site.links[effect.link])
            _tell_from_afar(delve, site.links[effect.link])
        case fx.Close():
            doors.close(delve, site.links[effect.link], forceable=effect.forceable)
            _tell_from_afar(delve, site.links[effect.link])
        case fx.MoveTo():
            travelling.enter(delve, effect.area)
        case fx.PassTime():
            delve.table.tell(events.TimePassed(effect.minutes))
            clock.spend(delve, effect.minutes)
        case fx.Camp():
            resting.camp(delve)
        case fx.Noise():
            reactions.noise(delve)
        case fx.Sway():
            reactions.sway(delve, effect.group, effect.attitude, announce=True)
        case fx.Fight():
            reactions.provoke(delve, site.groups[effect.group], effect.surprised)
        case fx.Dismiss():
            reactions.dismiss(delve, site.groups[effect.group])
        case fx.Send():
            roaming.send(delve, site.groups[effect.group], effect.area)
        case fx.Remove():
            features.remove(delve, site.features[effect.feature])
        case fx.Delay():
            delve.state.delay += effect.minutes
        case fx.Overcome():
            overcome(delve, effect.target, actor)
        case fx.Edge():
            delve.world.edges.update(site.things_at(effect.target))
        case fx.Join():
            party.join(delve, site.people[effect.person])
        case fx.Leave():
            party.part(delve, site.people[effect.person])
        case fx.ReachGoal():
            endings.reach_goal(delve)
        case _:
            assert_never(effect)


def _tell_from_afar(delve: Delve, link: Link) -> None:
    """A deed that moves a door elsewhere is not left without a sign."""
    told = delve.table.told
    said = told and isinstance(told[-1][0], events.Narrated | events.Happened)
    if not (delve.off_stage or said or delve.inside in (link.a, link.b)):
        delve.table.tell(events.Happened("far-door"))


def _those(delve: Delve, who: fx.Who, actor: Hero) -> list[Hero]:
    if who == "party":
        return delve.present()
    return [actor] if actor.living else []


def overcome(delve: Delve, target: str, actor: Hero | None = None) -> None:
    """A feature is dealt with, or a group lets the party by."""
    if target in delve.site.features:
        features.overcome(delve, delve.site.features[target], actor)
    else:
        reactions.overcome(delve, delve.site.groups[target], "wits")
