"""Deleting areas, doors and furniture, but for any key or clue that the adventure still needs."""

import re
from collections.abc import Collection

from undercroft import english
from undercroft.adventure import effects as fx
from undercroft.adventure.contents import Feature
from undercroft.adventure.loose_ends import without_loose_ends
from undercroft.adventure.mentions import SENTENCE_GAP
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import remade, replaced, retold
from undercroft.adventure.removing import given, wanted, without
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import Part, Worded
from undercroft.drawing.canvas import Canvas, Drawn, fresh_id, ids_in
from undercroft.drawing.entrance import set_entrance
from undercroft.errors import OptionError


def delete(
    adventure: Adventure,
    *,
    areas: Collection[str] = (),
    links: Collection[str] = (),
    features: Collection[str] = (),
) -> Drawn:
    """A floor goes with its last area. The entrance moves next door, and a goal is unchosen."""
    canvas, site = Canvas(adventure), Site(adventure)
    if unknown := set(features) - site.features.keys():
        raise OptionError(f"There is no furniture {min(unknown)[:80]!r}. Choose some on the map.")
    places = [*(canvas.area(area).id for area in areas), *(site.home[f] for f in features)]
    if not places:
        return Drawn(without(adventure, links=links))
    if not site.areas.keys() - set(areas):
        raise OptionError("An adventure needs one room. Draw another before you delete this.")
    heir, said = _heir(canvas, places[0], areas), []
    if adventure.entrance in areas:
        entrance = _heir(canvas, adventure.entrance, areas)
        adventure = set_entrance(adventure, entrance).adventure
        said.append(f"The entrance is now {canvas.named(entrance)}.")
    if adventure.goal in areas:
        adventure = adventure.model_copy(update={"goal": adventure.entrance})
    left = without(adventure, features, areas=areas, links=links)
    floors = tuple(f for f in left.floors if any(area.floor == f.number for area in left.areas))
    wanderers = [g.id for f in left.floors if all(f is not k for k in floors) for g in f.wanderers]
    left = without(left, wanderers).model_copy(update={"floors": floors})
    if site.has_goal and not Site(left).has_goal:
        said.append("The goal went with it. Choose another.")

    orphans, needs = given([adventure]) - given([left]), wanted([left])
    items = [i for i in left.items if i.id in orphans and i.id in needs]
    clues = [c for c in left.clues if c.id in orphans and (c.id in needs or c.kind == "secret")]
    left = without(left, orphans - {item.id for item in items} - {clue.id for clue in clues})
    if items or clues:
        left = _with_bundle(left, heir, [item.id for item in items], [clue.id for clue in clues])
        names = [*(i.name for i in items), *([english.some(len(clues), "clue")] if clues else [])]
        said.append(f"The adventure needs {english.listed(names)}: now in {canvas.named(heir)}.")
    left = without_loose_ends(left) if left.story.truth else left
    things = ids_in(adventure) - ids_in(left) - set(areas)
    return Drawn(_unmentioned(left, areas, things), said=" ".join(said))


def _heir(canvas: Canvas, area: str, going: Collection[str]) -> str:
    """The nearest room that stays. One that is no further in is best, since a key opens onward."""
    depths = canvas.depths()
    queue, seen = [area], {area}
    for here in queue:
        beyond = (link.beyond(here) for link in canvas.links_at(here))
        fresh = [other for other in dict.fromkeys(beyond) if other not in seen]
        queue += fresh
        seen.update(fresh)
    staying = [other for other in (*queue, *canvas.areas) if other not in going]
    depth = depths.get(area, 0)
    return min(staying, key=lambda a: (not canvas.is_room(a), depths.get(a, 0) > depth))


def _with_bundle(adventure: Adventure, area: str, items: list[str], clues: list[str]) -> Adventure:
    gains = [fx.Gain(items=tuple(items))] if items else []
    bundle = Feature(
        id=fresh_id("bundle", ids_in(adventure)),
        name="a dropped bundle",
        kind="container",
        seen="A bundle has been dropped by the wall.",
        on_search=(*gains, *(fx.Learn(clue=clue) for clue in clues)),
    )
    home = Site(adventure).areas[area]
    return replaced(adventure, home.model_copy(update={"features": (*home.features, bundle)}))


def _unmentioned(adventure: Adventure, areas: Collection[str], things: set[str]) -> Adventure:
    """Generated sentences about what has gone go for good, since its id may be used again."""
    rooms, others = ("|".join(map(re.escape, ids)) or "(?!)" for ids in (areas, things))
    gone = re.compile(
        rf"\[\[({rooms})\]\]|\{{(room|sense|tip):({rooms})\}}|\{{\w+:({others})[|}}]", re.I
    )

    def cleared(text: str) -> str:
        if not gone.search(text):
            return text
        return " ".join(one for one in SENTENCE_GAP.split(text) if not gone.search(one))

    typed = {area.id for area in adventure.areas if area.kind == "room" and not area.scenes}

    def clear(part: Part) -> Part:
        if not isinstance(part, Worded) or getattr(part, "id", "") in typed:
            return part
        patterns = {text: cleared(pattern) for text, pattern in part.mentions}
        part = retold(part, lambda t: t if t in patterns else cleared(t), sparing=part.written)
        if patterns == dict(part.mentions):
            return part
        return part.model_copy(update={"mentions": tuple(patterns.items())})

    return remade(adventure, clear)
