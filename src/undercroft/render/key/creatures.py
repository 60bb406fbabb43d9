"""A group's bullet: who they are, how they stand, what they want, and the ways past them."""

import re
from contextlib import suppress
from itertools import pairwise

from undercroft import english
from undercroft.adventure.contents import Group
from undercroft.adventure.proof.facts import opposes
from undercroft.adventure.walks import PAUSE
from undercroft.crawl.protocol.ruleset import find_ruleset
from undercroft.errors import UndercroftError
from undercroft.render.key.approaches import approach_line
from undercroft.render.key.outcomes import holding, outcome, reward
from undercroft.render.key.phrasing import Phrasing, is_plural, lowered, trait_name
from undercroft.render.key.runs import (
    Words,
    area,
    around,
    aside,
    bold,
    joined,
    listed,
    sentence,
    told,
)
from undercroft.render.key.structure import Bullet

THREATS = {
    "weaker": "an easy fight",
    "equal": "an even fight",
    "stronger": "a hard fight",
    "overwhelming": "too strong to fight",
}
_VERB = re.compile(r"^(want|fight)s\b")
_MINDS = {"foreign": "no common tongue", "mindless": "deaf to reason"}


def head_count(group: Group) -> str:
    return english.listed(
        english.a(kind.singular) if kind.count == 1 else f"{kind.count} {kind.plural}"
        for kind in group.members
    )


def stance(group: Group) -> str:
    """Such as "hostile, asleep, bars the way"."""
    on_sight = group.attacks and group.attitude == "hostile"
    words = (
        group.attitude,
        "asleep" * group.asleep,
        "never surprised" * (group.alert and opposes(group)),
        _MINDS.get(group.mind, ""),
        ("attacks if woken" if group.asleep else "attacks on sight") if on_sight else "",
        "bars the way" * (opposes(group) and not on_sight and not group.hidden),
    )
    return ", ".join(filter(None, words))


def motives(group: Group, *phrases: str) -> Words:
    """Phrases that start "wants" or "fights", with their verbs agreeing."""
    said = [phrase for phrase in phrases if phrase]
    if is_plural(group) and not group.leader:
        said = [_VERB.sub(r"they \1", phrase) for phrase in said]
    elif is_plural(group) and said and _VERB.match(said[0]):
        # A leader's wishes are the band's, and are written as one person's: "his brother".
        said[0] = f"{group.leader} {said[0]}"
    return joined(map(sentence, said))


def _introduction(phrasing: Phrasing, group: Group) -> Words:
    """Its name, its leader and its numbers, with nothing said twice."""
    first, heads = group.members[0], head_count(group)
    alone = len(group.members) == first.count == 1
    leader = group.leader if group.leader not in group.name else ""
    faction = phrasing.site.factions[group.faction].name if group.faction else ""
    faction *= faction.lower().removeprefix("the ") != first.plural.lower()
    of = around("of ", lowered(faction) if faction.lower() not in group.name.lower() else "")
    led = around(", led by ", "" if alone else leader)
    if group.name.lower().removeprefix("the ") in (first.singular.lower(), first.plural.lower()):
        what = f", {heads}" * (first.singular != "person")
        who = (bold(leader), what) if alone and leader else (bold(heads), led)
        return who, aside(of)
    name = bold(f"{leader}, {group.name}" if alone and leader else group.name)
    # The scene may show clay figures or dead hounds, and borrow the nearest creature's figures.
    shown = group.seen + (phrasing.site.areas[phrasing.here].read_aloud if phrasing.here else "")
    named = any(word in f"{group.name} {shown}" for word in (first.singular, first.plural))
    if group.casting and group.casting.borrowed and "members" not in group.written:
        return name, aside(of)  # Its stat line counts the heads.
    borrowed = shown and not named and not group.hidden
    return name, aside(("run as " if borrowed else "", heads, led), of)


def round_of(phrasing: Phrasing, group: Group) -> Words:
    """Such as "3, 7 and 9 in turn, 10 minutes in each; a round takes about 40 minutes"."""
    stops = group.round
    legs = (phrasing.site.walks.route(*leg) for leg in pairwise((*stops, *stops[:1])))
    minutes = sum(PAUSE + (leg.minutes if leg else 0) for leg in legs)
    whole = english.duration(5 * round(minutes / 5))
    pace = f"{PAUSE} minutes in each; a round takes about {whole}"
    return listed(map(area, stops)), f" in turn, {pace}"


def threat_of(group: Group) -> str:
    threat = THREATS[group.threat]
    if group.attitude == "friendly" and group.threat != "overwhelming":
        threat += " if attacked"
    if group.casting and group.casting.harmless and "members" not in group.written:
        threat = "no fighter" + "s" * is_plural(group)
    return threat


def group_bullet(phrasing: Phrasing, group: Group) -> Bullet:
    # With no figures, the threat stands in their place.
    threat = threat_of(group) * phrasing.reference.has_figures
    weight = bold(threat) if group.threat == "overwhelming" and threat else threat
    means = listed(map(trait_name, group.means), "or")
    text = phrasing.line(
        sentence(_introduction(phrasing, group)),
        sentence("appears only after ", _bringing_on(phrasing, group)) if group.hidden else "",
        sentence(stance(group), around("; ", weight)),
        sentence(around("patrols ", listed(map(area, group.round)))),
        sentence(around("cannot be beaten without ", means)),
        told(phrasing.site.seen(group)) if group.hidden or not phrasing.here else "",
        _homebrew_notes(phrasing, group),
        motives(group, group.want, group.reason),
        sentence(around("mood: ", lowered(group.feeling))),
        holding(phrasing, "Loot", group.loot, group.id),
        reward(phrasing, group.reward, group.id),
    )
    hailed = joined([told(group.greeting), outcome(phrasing, group.on_greet, group.id)])
    details = (
        phrasing.line(around([bold("If hailed."), " "], hailed)),
        *(approach_line(phrasing, group, approach) for approach in group.approaches),
        phrasing.line(_bargains(phrasing, group)),
    )
    stats = tuple(phrasing.reference.stat_lines(group))
    return Bullet(text, "creatures", stats, tuple(filter(None, details)))


def _homebrew_notes(phrasing: Phrasing, group: Group) -> Words:
    """The line for the referee that a user gave each of its monsters."""
    adventure = phrasing.site.adventure
    if not adventure.packs:
        return ""
    from undercroft.generator.homebrew.additions import homebrew_of, packs_of  # slow to import

    with suppress(UndercroftError):  # an adventure can be run without its packs
        monsters = homebrew_of(packs_of(adventure), find_ruleset(adventure.rules)).monsters
        return joined(sentence(monsters[k.name].text) for k in group.members if k.name in monsters)
    return ""


def _bringing_on(phrasing: Phrasing, group: Group) -> Words:
    kinds = [kind for kind in ("fought", "sent") if phrasing.index.sources[kind, group.id]]
    return listed((phrasing.deeds(kind, group.id) for kind in kinds or ["fought"]), "or")


def _bargains(phrasing: Phrasing, group: Group) -> Words:
    """The ways past that every group of its sort allows."""
    if not opposes(group) or group.hidden:
        return ""
    fed = any(way.needs and way.needs.trait == "food" for way in group.approaches)
    ways = (
        (bold("talk a way past"), aside(phrasing.bare_test(group.parley, "parley")))
        if group.parley
        else "",
        (bold("pay "), phrasing.reference.money(group.toll)) if group.toll else "",
        (bold("throw food"), " and slip by") if group.mind == "animal" and not fed else "",
    )
    return sentence(listed(ways, "or"))
