"""Makes an adventure: first its design, which no rule set's numbers touch, and then the thing."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Plan
from undercroft.adventure.proof import prove
from undercroft.content.packs import Pack
from undercroft.content.theme_content import SceneCard, ThemeContent
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.engine.streams import Stream
from undercroft.generator.assembly.building import build
from undercroft.generator.assembly.context import BuildContext
from undercroft.generator.figures import finished
from undercroft.generator.homebrew.additions import homebrew_of, warnings_about
from undercroft.generator.homebrew.featuring import feature_monsters, featured_scenes, rescaled
from undercroft.generator.options import Options, sizes, vet
from undercroft.generator.planning.concept import choose_concept, choose_content
from undercroft.generator.planning.design import Design
from undercroft.generator.planning.dungeon import BareDungeon
from undercroft.generator.planning.floors import lay_out_floors
from undercroft.generator.planning.hiding import hide
from undercroft.generator.planning.populating import populate
from undercroft.generator.planning.scene_picker import ScenePicker
from undercroft.generator.shaping.finishing import shaped

_ATTEMPTS = 4


def generate(
    options: Options,
    rules: Ruleset,
    imported: Plan | None = None,
    *,
    avoid: Collection[str] = (),
    party: Sequence[Any] = (),
    packs: Sequence[Pack] = (),
) -> Adventure:
    """`avoid` holds scenes to do without if others will serve. `party` is stocked for, if given.

    `packs` must have been vetted.
    """
    options = completed(options, rules, imported, packs)
    content = choose_content(options, about(imported), packs)
    heroes = frozenset(hero.name for hero in party)
    for attempt in range(_ATTEMPTS):
        design, dungeon = draft(
            options, rules, content, imported, attempt=attempt, avoid=avoid, heroes=heroes
        )
        context = BuildContext(design, dungeon, content, rules, party)
        adventure = finished(shaped(build(context), content), rules, context.briefs)
        # The rule set may miss an order, and a pack may hold anything, so the result is proved.
        verdict = prove(adventure)
        if not verdict.faults:
            break
    remarks = (*warnings_about(packs, rules), *rescaled(context, adventure)) if packs else ()
    warnings = (*adventure.warnings, *remarks, *verdict.faults)
    return adventure.model_copy(update={"warnings": warnings, "own_party": bool(party)})


def completed(
    options: Options, rules: Ruleset, imported: Plan | None, packs: Sequence[Pack]
) -> Options:
    """With what the packs and the map add, once it is known that an adventure can be made."""
    options = replace(options, house=homebrew_of(packs, rules).house | options.house)
    vet(options, rules)
    return replace(options, floors=max(options.floors, len(imported.floors) if imported else 1))


def about(imported: Plan | None) -> str:
    return f"{imported.title} {imported.story}" if imported else ""


def concept(
    options: Options,
    rules: Ruleset,
    content: ThemeContent,
    imported: Plan | None,
    story: str = "",
    favoured: Sequence[str] = (),
    avoid: Collection[str] = (),
    heroes: frozenset[str] = frozenset(),
) -> Design:
    floors = sizes(options, rules, imported)
    return choose_concept(
        options,
        content,
        sum(size.rooms for size in floors),
        imported,
        story_id=story,
        favoured=favoured,
        frame=rules.stocking.frame(rules.house(options.house)),
        encounters=sum(size.encounters or 0 for size in floors),
        avoid=avoid,
        heroes=heroes,
    )


def draft(
    options: Options,
    rules: Ruleset,
    content: ThemeContent,
    imported: Plan | None = None,
    *,
    attempt: int = 0,
    avoid: Collection[str] = (),
    heroes: frozenset[str] = frozenset(),
    insisted: Sequence[SceneCard] = (),
) -> tuple[Design, BareDungeon]:
    """The rule set gives only its layout, size and density. `insisted` go in if they can."""
    floors = sizes(options, rules, imported)
    rooms = [size.rooms for size in floors]
    featured = not insisted and bool(content.added)
    if featured:
        insisted = featured_scenes(Stream(options.seed, "featured", attempt), content, floors)
    first = insisted[0].scene if insisted else None
    story = first.stories[0] if first and first.stories else ""
    favoured = _factions_for(content, insisted)
    design = concept(options, rules, content, imported, story, favoured, avoid, heroes)
    if insisted and (room := insisted[0].room) and room.serves:
        _serve(design, room.serves)
    layout, timed = options.layout or rules.stocking.layout, sum(s.encounters or 0 for s in floors)
    dungeon = lay_out_floors(design, layout, rooms, content, imported, timed)
    picker = ScenePicker(
        design, dungeon, content, (a for p in dungeon.plans for a in p.keys.values())
    )
    picker.avoided = frozenset(avoid)
    stream = Stream(options.seed, "design", attempt)
    populate(picker, stream, floors, rules.stocking.inhabited, insisted)
    if featured:
        feature_monsters(
            picker, stream.branch("monsters"), BuildContext(design, dungeon, content, rules)
        )
    hide(picker, stream.branch("hiding"), insisted)
    return design, dungeon


def _factions_for(content: ThemeContent, insisted: Sequence[SceneCard]) -> list[str]:
    groups = list(insisted[0].scene.sides.values()) if insisted else []
    named = [group.faction for group in groups if group.faction]
    folks = groups[0].folk if groups else ()
    return named or [f.id for f in content.factions.values() if f.folk in folks][:1]


def _serve(design: Design, served: Any) -> None:
    if served in ("underground", "above-ground", "strange"):
        design.locations[1:] = [served]
    else:
        design.purposes[1:] = [served]
