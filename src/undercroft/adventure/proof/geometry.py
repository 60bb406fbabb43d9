"""The map that is drawn has the same exits as the links that are played."""

from undercroft.adventure.places import Area, Link
from undercroft.adventure.proof.verdict import Findings, imported
from undercroft.adventure.site import Site
from undercroft.adventure.vocabulary import STEPS, Cell

Owners = dict[Cell, str]
"""The area of each cell on a floor."""


def check_geometry(site: Site, findings: Findings) -> None:
    def report(area: str, place: str, text: str) -> None:
        findings.add(place, text, excused=imported(site, area))

    floors: dict[int, Owners] = {number: {} for number in site.floors}
    for area in site.adventure.areas:
        owners = floors[area.floor]
        if not owners.keys().isdisjoint(area.cells):
            other = next(owners[cell] for cell in area.cells if cell in owners)
            report(area.id, f"Area {area.id}", f"it overlaps area {other}.")
        owners.update(dict.fromkeys(area.cells, area.id))
        if not _in_one_piece(area):
            report(area.id, f"Area {area.id}", "its cells are not in one piece.")

    touching = {
        pair
        for link in site.adventure.links
        if not link.cell
        for pair in ((link.a, link.b), (link.b, link.a))
    }
    for owners in floors.values():
        for (x, y), here in owners.items():
            for there in (owners.get((x + 1, y), here), owners.get((x, y + 1), here)):
                if there != here and (here, there) not in touching:
                    text = f"the map shows it open to area {there}, but no link joins them there."
                    report(here, f"Area {here}", text)

    for link in site.adventure.links:
        fault = _link_fault(link, site, floors)
        if fault:
            report(link.a, f'Link "{link.id}", from area {link.a} to {link.b}', fault)


def _in_one_piece(area: Area) -> bool:
    cells = set(area.cells)
    xs, ys = zip(*cells, strict=True)
    if len(cells) == (max(xs) - min(xs) + 1) * (max(ys) - min(ys) + 1):
        return True
    queue = [cells.pop()]
    for x, y in queue:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell in cells:
                cells.remove(cell)
                queue.append(cell)
    return not cells


def _link_fault(link: Link, site: Site, floors: dict[int, Owners]) -> str:
    a, b = site.areas[link.a], site.areas[link.b]
    for area, end in zip((a, b), link.ends, strict=True):
        if floors[area.floor].get(end) != area.id:
            return f"its end {end} is not a cell of area {area.id}."
    if a.floor != b.floor:
        return "it has a doorway, but joins two floors." if link.cell else ""
    if link.direction not in STEPS:
        return ""
    (x, y), (dx, dy) = link.ends[0], STEPS[link.direction]
    if (link.cell or link.ends[1]) != (x + dx, y + dy):
        return f"the map does not show it leading {link.direction}."
    if link.cell is None:
        return ""
    owners = floors[a.floor]
    if link.cell in owners:
        return f"its doorway is a cell of area {owners[link.cell]}."
    beside = [(x + dx + sx, y + dy + sy) for sx, sy in STEPS.values()]
    if link.ends[1] not in beside:
        return f"its doorway does not reach area {link.b}."
    for cell in beside:
        if owners.get(cell, link.a) not in (link.a, link.b):
            return f"the map shows its doorway open to area {owners[cell]} too."
    return ""
