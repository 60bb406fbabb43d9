"""Tries a sound pack out: its scenes in real adventures, and its monsters against a party."""

from collections.abc import Iterator

from undercroft.adventure.model import Adventure
from undercroft.adventure.proof import prove
from undercroft.content import bundled
from undercroft.content.packs import Pack
from undercroft.content.sources import Fault
from undercroft.content.theme_content import content_for
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.generator.assembly.building import build
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.homebrew.rehearsal import rehearsals
from undercroft.generator.making import draft
from undercroft.generator.options import Options, vet
from undercroft.generator.planning.concept import choose_content


def faults_in_play(pack: Pack, rules: Ruleset) -> Iterator[Fault]:
    """Each scene is forced into an adventure, which must then be proved."""
    unseen = {f"{pack.id}/{scene}": scene for scene in pack.scenes}
    hosts = [story.theme for story in pack.stories.values() if story.theme]
    for theme in [pack.id] if pack.theme else dict.fromkeys((*hosts, *bundled.theme_names())):
        if not unseen:
            return
        content = content_for(theme, [pack])
        cards = [content.cards[card] for card in unseen if card in content.cards]
        cards = [c for c in cards if set(c.scene.stories) <= content.stories.keys()]
        for rehearsal in rehearsals(content, cards, rules):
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
    pack: Pack, rules: Ruleset, options: Options, kind: str, count: int
) -> tuple[Adventure, str]:
    """An adventure, and the area in it where `count` of a monster wait just as they are written."""
    vet(options, rules)
    content = choose_content(options, packs=[pack])
    design, dungeon = draft(options, rules, content)
    context = BuildContext(design, dungeon, content, rules)
    adventure, brief = build(context), context.briefs[1]
    muster = rules.stocking.summon(context.stream("arena"), brief, kind, count)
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
