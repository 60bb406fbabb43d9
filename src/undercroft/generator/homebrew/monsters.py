"""A pack's monsters, as the rule sets read them."""

from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from undercroft import english
from undercroft.content.blanks import MonsterBlank, blanks_of
from undercroft.content.cures import cures, key_of, nearest
from undercroft.content.packs import Figures, Pack
from undercroft.content.sources import Fault
from undercroft.content.spreadsheet import key_for
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.crawl.protocol.species import Species

_FILLED_IN = ("singular", "plural", "folk")
_RULES = ("rules", "rule_set", "ruleset", "system", "game")
_HEADINGS = {"description": "text", "notes": "text", "special": "specials"}


class Bestiaries(NamedTuple):
    monsters: dict[str, dict[str, Species]]
    """By rule set and name."""
    faults: list[Fault]
    notes: list[Fault]
    """What was passed over."""


def blanks(species: type[Species]) -> list[MonsterBlank]:
    """What a user can say of a monster: its name, what must be given, and then the rest."""
    every = (b._replace(required=False) if b.key in _FILLED_IN else b for b in _fields(species))
    return sorted(every, key=lambda b: (b.key != "name", not b.required, b.key != "folk"))


def _fields(species: type[Species]) -> list[MonsterBlank]:
    return [blank for blank in blanks_of(species).values() if blank.key != "source"]


@lru_cache(maxsize=32)
def bestiaries(pack: Pack) -> Bestiaries:
    read = Bestiaries({}, [], [])
    for entry in pack.monsters:
        for rules, species in _rule_sets(entry, read.faults).items():
            if monster := _monster(entry, species, read):
                known = read.monsters.setdefault(rules, {})
                if monster.name in known:
                    cure = f"the pack has one already for {rules}. Give each its own name."
                    read.faults.append(entry.spot.fault("name", cure))
                known[monster.name] = monster
    return read._replace(notes=list(dict.fromkeys(read.notes)))


def _rule_sets(entry: Figures, faults: list[Fault]) -> dict[str, type[Species]]:
    """The one that the entry names, or else the one whose figures it gives."""
    said = next((entry.values[key] for key in _RULES if key in entry.values), None)
    typed = english.slug(str(said))
    names = [typed] if typed in ruleset_names() else ruleset_names()
    forms = {name: form for name in names if (form := find_ruleset(name).stocking.species)}
    if said is not None:
        titled = {
            n: f for n, f in forms.items() if typed in (n, english.slug(find_ruleset(n).title))
        }
        if not titled:
            cure = nearest(typed, forms) if forms else "It takes no monsters from packs."
            faults.append(entry.spot.fault("rules", f"{str(said)[:60]!r} will not do. {cure}"))
        return titled
    own = set(entry.values) - set(Species.model_fields)
    fits = {name: sum(bool(field_of(form, key)) for key in own) for name, form in forms.items()}
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    if len(best) != 1:
        cure = f"its figures do not show its game. Give `rules`: {english.listed(forms, 'or')}."
        faults.append(entry.spot.fault("", cure))
        return {}
    return {best[0]: forms[best[0]]}


@lru_cache(maxsize=4096)
def field_of(species: type[Species], heading: str) -> str:
    """The field that a key or a column's heading stands for, if any."""
    fields = {
        key_for(key).replace("_", ""): key for key in (*blanks_of(species), *species.model_fields)
    }
    key = key_for(heading)
    key = (_HEADINGS | species.headings).get(key, key)
    return fields.get(key.replace("_", ""), "")


def _monster(entry: Figures, species: type[Species], read: Bestiaries) -> Species | None:
    spot, forms = entry.spot, blanks_of(species)
    values: dict[str, Any] = {}
    faults = []
    for heading, value in entry.values.items():
        key = field_of(species, heading)
        if heading in _RULES or key == "source":
            continue
        if not key:
            cure = nearest(heading, [blank.key for blank in _fields(species)])
            if spot.row:
                text = f"the column `{heading}` is not a figure, and was left out. {cure}"
                read.notes.append(Fault(spot.source.path, text))
            else:
                faults.append(spot.fault(heading, f"there is no key `{heading[:60]}`. {cure}"))
        elif (typed := forms[key].read(value) if key in forms else value) is not None:
            table, _, inner = key.rpartition(".")
            held = values.setdefault(table, {}) if table else values
            if not isinstance(held, dict) or (inner in held and inner != "text"):
                faults.append(spot.fault(heading, f"`{key}` is given twice. Keep one."))
            else:
                held[inner] = f"{held[inner]} {typed}" if inner in held else typed
    try:
        monster = species.model_validate(values)
    except ValidationError as error:
        for steps, cure in cures(error, forms):
            if spot.row and cure.startswith("this is missing"):
                cure = f"this is missing. Fill it in, in a column headed `{key_of(steps)}`."
            faults.append(spot.fault(key_of(steps), cure))
    else:
        if not faults:
            return monster
    read.faults.extend(faults)
    return None
