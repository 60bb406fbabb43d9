"""Written keys: reading one, and saying what of it is played."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from undercroft import files
from undercroft.adventure.file import is_grid, is_json
from undercroft.adventure.places import Plan
from undercroft.adventure.proof import Verdict, prove
from undercroft.content.packs import Pack, read_pack
from undercroft.errors import FileError, OptionError
from undercroft.formats.keys import reader
from undercroft.formats.keys.reader import Reading as Reading
from undercroft.formats.keys.remarks import Kind, in_order, quoted
from undercroft.formats.keys.remarks import Remark as Remark

FindPack = Callable[[str], Pack]
_PART = re.compile(r'[\w ,-]+ "([^"]+)": (.+)')
_AREA = re.compile(r"\b[Aa]reas? ([\w-]+)")


def is_key(text: str, name: str) -> bool:
    """A file is known by what it holds. Only a key with no rooms yet is known by its name."""
    if is_json(text):
        return False
    if name.lower().endswith((".md", ".markdown")) or "```map" in text:
        return True
    return not is_grid(text) and reader.has_rooms(text)


def read(
    text: str,
    name: str,
    *,
    plan: Plan | None = None,
    packs: Sequence[Pack] = (),
    find_pack: FindPack | None = None,
    unfinished: bool = False,
    **settings: object,
) -> Reading:
    """`settings` that are not None replace those at the top of the key."""
    from undercroft.api import making
    from undercroft.generator.rerolling import is_blank

    given = {setting: value for setting, value in settings.items() if value is not None}
    find_pack = find_pack or _no_pack
    reading = reader.read(
        text,
        name,
        plan=plan,
        packs=packs,
        find_pack=find_pack,
        overrides=given,
        unfinished=unfinished,
    )
    if not reading.stock:
        return reading
    blank = {area.id for area in reading.adventure.areas if is_blank(area)}
    try:
        adventure = making.stock(
            reading.adventure, seed=reading.adventure.seed or reading.adventure.title
        )
    except OptionError as error:
        if not unfinished:
            raise
        return reading._replace(remarks=(Remark(0, "fault", str(error)), *reading.remarks))
    told = (
        Remark(
            reading.lines.get(area.id, 0),
            "played",
            f"room {area.id} is stocked: {quoted(area.read_aloud, 300)}",
        )
        for area in adventure.areas
        if area.id in blank
    )
    return reading._replace(adventure=adventure, remarks=in_order((*reading.remarks, *told)))


def read_file(
    path: Path, *, map: Path | None = None, packs: Sequence[Pack] = (), **settings: object
) -> Reading:
    from undercroft.formats.importers.maps import load_map

    text, plan = files.read_text(path), load_map(map) if map else None
    if not is_key(text, f"{path}.md"):
        raise FileError(f"{path}: this is JSON, not a written key. Name a Markdown file.")
    beside = packs_beside(path)
    return read(
        text, str(path), plan=plan, packs=packs, find_pack=beside, unfinished=False, **settings
    )


def packs_beside(key: Path) -> FindPack:
    return partial(_pack_in, key.parent)


def _pack_in(folder: Path, name: str) -> Pack:
    """A stranger's key cannot bring in a file from anywhere else."""
    if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise FileError(f"the pack {name!r} is outside the key's folder. Put it beside the key.")
    return read_pack(folder / name)


def _no_pack(name: str) -> Pack:
    raise FileError(f"there is no pack {name!r}. Add it under Homebrew, and open the key again.")


def kept_plan(kept: str) -> Plan | None:
    """The map that a `Manuscript` holds."""
    try:
        return Plan.model_validate_json(kept) if kept else None
    except ValidationError:
        raise FileError(
            "The map that was kept with this key is damaged. Import it again."
        ) from None


def checked(reading: Reading) -> tuple[Remark, ...]:
    """The reader's remarks, and the proof's, each at the line of whatever it is about."""
    proved, found = prove(reading.adventure), list(reading.remarks)
    kinds: tuple[Kind, Kind] = ("fault", "warning")
    for kind, findings in zip(kinds, proved, strict=True):
        for finding in findings:
            if (part := _PART.fullmatch(finding)) and part[1] in reading.parts:
                found.append(Remark(reading.parts[part[1]], kind, part[2]))
                continue
            lines = (reading.lines.get(area, 0) for area in _AREA.findall(finding))
            # Nobody means a room that they have keyed to be out of reach.
            line, cut_off = next(filter(None, lines), 0), "no way there" in finding
            cure = " Give it an exit that leads in." * cut_off
            found.append(Remark(line, "fault" if cut_off and line else kind, finding + cure))
    return in_order(found)


def verdict(remarks: Sequence[Remark]) -> Verdict:
    faults = tuple(str(remark) for remark in remarks if remark.kind == "fault")
    return Verdict(faults, tuple(str(remark) for remark in remarks if remark.kind == "warning"))
