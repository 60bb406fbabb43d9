"""Makes an adventure: first its design, which no rule set's numbers touch, and then the thing."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from undercroft.adventure.model import Adventure
from undercroft.adventure.places import Plan
from undercroft.adventure.proof import prove
from undercroft.content.library import Card, Library
from undercroft.content.packs import Pack
from undercroft.crawl.protocol.ruleset import AnyRuleset
from undercroft.engine.streams import Stream
from undercroft.generator.assembly.building import build, finished
from undercroft.generator.assembly.works import Works
from undercroft.generator.homebrew.brew import brew_of, remarks_on
from undercroft.generator.homebrew.featuring import feature_monsters, featured_scenes, rescaled
from undercroft.generator.options import Options, sizes, vet
from undercroft.generator.planning.casting import Caster
from undercroft.generator.planning.concept import choose_library, conceive
from undercroft.generator.planning.design import Design
from undercroft.generator.planning.digging import dig
from undercroft.generator.planning.ground import Ground
from undercroft.generator.planning.hiding import hide
from undercroft.generator.planning.peopling import people

_ATTEMPTS = 4


def generate(
    options: Options,
    rules: AnyRuleset,
    imported: Plan | None = None,
    *,
    avoid: Collection[str] = (),
    party: Sequence[Any] = (),
    packs: Sequence[Pack] = (),
) -> Adventure:
    """`avoid` holds scenes to do without if others will serve. `party` is stocked for, if given.

    `packs` must have been vetted.
    """
    options = replace(options, house=brew_of(packs, rules).house | options.house)
    vet(options, rules)
    library = choose_library(options, imported, packs)
    for attempt in range(_ATTEMPTS):
        design, ground = draft(options, rules, library, imported, attempt=attempt, avoid=avoid)
        works = Works(design, ground, library, rules, party)
        adventure = finished(works, build(works))
        # The rule set may miss an order, and a pack may hold anything, so the result is proved.
        verdict = prove(adventure)
        if not verdict.faults:
            break
    remarks = (*remarks_on(packs, rules), *rescaled(works, adventure)) if packs else ()
    warnings = (*adventure.warnings, *remarks, *verdict.faults)
    return adventure.model_copy(update={"warnings": warnings})


def draft(
    options: Options,
    rules: AnyRuleset,
    library: Library,
    imported: Plan | None = None,
    *,
    attempt: int = 0,
    avoid: Collection[str] = (),
    insisted: Sequence[Card] = (),
) -> tuple[Design, Ground]:
    """The rule set gives only its layout, size and density. `insisted` go in if they can."""
    floors = sizes(options, rules, imported)
    rooms = [size.rooms for size in floors]
    featured = not insisted and bool(library.added)
    if featured:
        insisted = featured_scenes(Stream(options.seed, "featured", attempt), library, floors)
    first = insisted[0].scene if insisted else None
    design = conceive(
        options,
        library,
        sum(rooms),
        imported,
        story_id=first.stories[0] if first and first.stories else "",
        favoured=_factions_for(library, insisted),
    )
    if insisted and (room := insisted[0].room) and room.serves:
        _serve(design, room.serves)
    ground = dig(options.seed, options.layout or rules.stocking.layout, rooms, library, imported)
    caster = Caster(design, ground, library, (a for p in ground.plans for a in p.keys.values()))
    caster.avoided = frozenset(avoid)
    stream = Stream(options.seed, "design", attempt)
    people(caster, stream, floors, rules.stocking.inhabited, insisted)
    if featured:
        feature_monsters(caster, stream.branch("monsters"), Works(design, ground, library, rules))
    hide(caster, stream.branch("hiding"), insisted)
    return design, ground


def _factions_for(library: Library, insisted: Sequence[Card]) -> list[str]:
    groups = list(insisted[0].scene.sides.values()) if insisted else []
    named = [group.faction for group in groups if group.faction]
    folks = groups[0].folk if groups else ()
    return named or [f.id for f in library.factions.values() if f.folk in folks][:1]


def _serve(design: Design, served: Any) -> None:
    if served in ("underground", "above-ground", "strange"):
        design.locations[1:] = [served]
    else:
        design.purposes[1:] = [served]
