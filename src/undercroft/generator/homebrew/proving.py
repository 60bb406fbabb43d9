"""Tries a sound pack out: its scenes in real adventures, and its monsters against a party."""

from collections.abc import Iterator

from undercroft.adventure.model import Adventure
from undercroft.adventure.proof import prove
from undercroft.content import shelf
from undercroft.content.library import library_for
from undercroft.content.packs import Pack
from undercroft.content.sources import Fault
from undercroft.crawl.protocol.ruleset import AnyRuleset
from undercroft.generator.assembly.building import build
from undercroft.generator.assembly.works import Works
from undercroft.generator.homebrew.rehearsal import rehearsals
from undercroft.generator.making import draft
from undercroft.generator.options import Options, vet
from undercroft.generator.planning.concept import choose_library


def faults_in_play(pack: Pack, rules: AnyRuleset) -> Iterator[Fault]:
    """Each scene is forced into an adventure, which must then be proved."""
    unseen = {f"{pack.id}/{scene}": scene for scene in pack.scenes}
    for theme in [pack.id] if pack.theme else shelf.theme_names():
        if not unseen:
            return
        library = library_for(theme, [pack])
        cards = [library.cards[card] for card in unseen if card in library.cards]
        for rehearsal in rehearsals(library, cards, rules):
            adventure = rehearsal.adventure(rules)
            fresh = {card.id: unseen.pop(card.id) for card in rehearsal.cards}
            # A small theme must repeat itself in an adventure of this size.
            for fault in (f for f in prove(adventure).faults if "text is that of" not in f):
                cure = f"in an adventure, {fault.partition(': ')[2]} Mend that."
                blamed = (
                    fresh[card]
                    for area in adventure.areas
                    for card in area.scenes
                    if card in fresh and fault.startswith((f"Area {area.id}:", f"Area {area.id},"))
                )
                yield pack.fault("scene", next(blamed, next(iter(fresh.values()))), "", cure)
    for scene in unseen.values():
        cure = "it can stand in no room. Loosen its `themes`, `terrain`, `faction` or `threat`."
        yield pack.fault("scene", scene, "", cure)


def arena(
    pack: Pack, rules: AnyRuleset, options: Options, kind: str, count: int
) -> tuple[Adventure, str]:
    """An adventure, and the area in it where `count` of a monster wait just as they are written."""
    vet(options, rules)
    library = choose_library(options, None, [pack])
    design, ground = draft(options, rules, library)
    works = Works(design, ground, library, rules)
    adventure, brief = build(works), works.briefs[1]
    muster = rules.stocking.summon(works.stream("arena"), brief, kind, count)
    first = muster.members[0]
    area = next(area for area in adventure.areas if area.id == adventure.goal)
    group = area.groups[0].model_copy(
        update={
            "name": f"the {first.singular if count == 1 else first.plural}",
            "leader": "",
            "reward": (),
            "asleep": False,
            **{key: getattr(muster, key) for key in _MUSTERED},
        }
    )
    bare = area.model_copy(update={"groups": (group,), "rules": (), "triggers": ()})
    areas = tuple(bare if other is area else other for other in adventure.areas)
    return adventure.model_copy(update={"areas": areas}), area.id


_MUSTERED = ("members", "threat", "mind", "evil", "alert", "means", "numbers")
