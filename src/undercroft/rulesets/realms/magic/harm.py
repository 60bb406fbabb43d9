"""The priest's powers against evil."""

from functools import partial

from undercroft.adventure.places import Area
from undercroft.crawl.toolkit import Use, features, surroundings
from undercroft.rulesets.realms.catalogue import DEFENCES, Defence, Imposable
from undercroft.rulesets.realms.events import Did
from undercroft.rulesets.realms.fight.damage import slay
from undercroft.rulesets.realms.fight.state import Creature, Delve
from undercroft.rulesets.realms.magic.casting import Cast, Uses, at_many, attacks, burst, simply
from undercroft.rulesets.realms.perils.conditions import impose


def evil_foes(delve: Delve) -> list[Creature]:
    """The Evil Class, and any group that the adventure calls evil."""
    fight = delve.state.fight
    if fight is None:
        return []
    wicked = delve.site.groups[fight.group].evil
    return [foe for foe in fight.foes() if wicked or foe.block.evil]


def detect_evil(cast: Cast) -> list[Use]:
    delve, here = cast.delve, cast.delve.state.area

    def sense(area: Area) -> bool:
        groups = [g for g in area.groups if g.evil and g.id not in delve.world.gone]
        delve.world.edges.update(group.id for group in groups)
        return bool(groups) or any({"evil", "curse"} & set(f.tags) for f in area.features)

    def effect() -> None:
        delve.world.attempted.add(f"sensed/{here}")
        sources = [group.name for group in surroundings.groups(delve) if group.evil]
        delve.world.edges.update(g.id for g in surroundings.groups(delve) if g.evil)
        for feature in delve.area.features:
            if {"evil", "curse"} & set(feature.tags) and feature.id not in delve.world.overcome:
                if feature.kind in ("container", "curiosity", "scenery"):
                    features.reveal(delve, feature)
                if feature in surroundings.features(delve):
                    delve.world.edges.add(feature.id)
                    sources.append(feature.name)
        for source in sources:
            delve.table.tell(Did("evil-here", source))
        if lurking := not sources and sense(delve.area):
            delve.table.tell(Did("evil-here", "something unseen"))
        beyond = [
            delve.site.heading(link, here)
            for _, link in surroundings.exits(delve, here)
            if [area for area in surroundings.ahead(delve, link, here) if sense(area)]
        ]
        for heading in dict.fromkeys(beyond):
            delve.table.tell(Did("evil-beyond", heading))
        if not (sources or lurking or beyond):
            delve.table.tell(Did("no-evil"))

    return [simply("on-party", effect)] if delve.state.phase == "dungeon" else []


def _cow_evil(condition: Imposable, cast: Cast) -> list[Use]:
    foes = evil_foes(cast.delve)

    def effect(defence: Defence) -> None:
        for foe in foes:
            if attacks(cast, foe, defence):
                impose(cast.delve, foe, condition)

    return at_many(cast, foes, ("understanding",), effect) if foes else []


def holy_blast(cast: Cast) -> list[Use]:
    if not (foes := evil_foes(cast.delve)):
        return []
    return at_many(cast, foes, ("might",), lambda d: burst(cast, foes, d, cast.level, "other"))


def banish_evil(cast: Cast) -> list[Use]:
    foes = evil_foes(cast.delve)

    def effect(defence: Defence) -> None:
        for foe in foes:
            if attacks(cast, foe, defence):
                foe.gone = True
                slay(cast.delve, foe, "banished")

    return at_many(cast, foes, DEFENCES, effect) if foes else []


USES: dict[str, Uses] = {
    "Detect Evil": detect_evil,
    "Repel Evil": partial(_cow_evil, "terrified"),
    "Restrain Evil": partial(_cow_evil, "restrained"),
    "Holy Blast": holy_blast,
    "Banish Evil": banish_evil,
}
