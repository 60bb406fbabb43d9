"""The best ending that each way of winning leaves open."""

from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Approach, Feature, Needs
from undercroft.adventure.parts import within
from undercroft.adventure.site import Site
from undercroft.adventure.story import RANKS, Ending, Rank


def best_rank(site: Site, goal: Feature, way: Approach) -> Rank | None:
    ranks = {ending.rank for ending in open_endings(site, goal, way)}
    return next((rank for rank in RANKS if rank in ranks), None)


def open_endings(site: Site, goal: Feature, way: Approach) -> list[Ending]:
    """A win gets the first ending whose needs hold, so one that is sure hides all after it."""
    asked, done = way.needs or Needs(), (*way.success, *goal.reward)
    sure = _flags(done) | set(asked.flags)
    never = (set(asked.unless) | _only_by_other_ways(site, goal)) - sure
    gone = {item for effect in done if effect.do == "lose" for item in effect.items}
    gone |= {effect.person for effect in done if effect.do == "leave"}
    had = {*asked.items, *asked.people, *asked.clues, *asked.overcome} - gone
    had |= {effect.person for effect in done if effect.do == "join"}
    had |= {item for effect in done if effect.do == "gain" for item in effect.items}
    endings = []
    for ending in site.adventure.story.endings:
        needs = ending.needs or Needs()
        things = {*needs.items, *needs.people, *needs.clues, *needs.overcome}
        if never & set(needs.flags) or sure & set(needs.unless) or gone & things:
            continue
        endings.append(ending)
        fates = needs.slain or needs.living or needs.unbeaten or needs.trait or needs.coins
        if sure >= set(needs.flags) and never >= set(needs.unless) and had >= things and not fates:
            break
    return endings


def _flags(effects: fx.Effects) -> set[str]:
    return {effect.flag for effect in effects if effect.do == "flag"}


def _only_by_other_ways(site: Site, goal: Feature) -> set[str]:
    """The flags that nothing sets but a way of winning, of which a party takes only one."""
    ways = [way for way in goal.approaches if way.overcomes != "never"]
    own = {id(effect) for way in ways for effect in way.success}
    parts = (part for part in within(site.adventure) if id(part) not in own)
    elsewhere = {part.flag for part in parts if type(part) is fx.SetFlag}
    return set[str]().union(*(_flags(way.success) for way in ways)) - elsewhere
