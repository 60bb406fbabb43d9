"""One monster from its keys or columns, in the form that a rule set gives it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from undercroft import english
from undercroft.content.blanks import MonsterBlank, blanks_of
from undercroft.content.cures import cures, key_of, nearest
from undercroft.content.spreadsheet import key_for
from undercroft.crawl.protocol.ruleset import find_ruleset, ruleset_names
from undercroft.crawl.protocol.species import Species

_FILLED_IN = ("singular", "plural", "folk")
RULES_KEYS = ("rules", "rule_set", "ruleset", "system", "game")
_HEADINGS = {"description": "text", "notes": "text", "special": "specials"}


class UnsoundError(Exception):
    """Its arguments are pairs of a key and a cure."""


def blanks(species: type[Species]) -> list[MonsterBlank]:
    """What a user can say of a monster: its name, what must be given, and then the rest."""
    every = (b._replace(required=False) if b.key in _FILLED_IN else b for b in _fields(species))
    return sorted(every, key=lambda b: (b.key != "name", not b.required, b.key != "folk"))


def _fields(species: type[Species]) -> list[MonsterBlank]:
    return [blank for blank in blanks_of(species).values() if blank.key != "source"]


@lru_cache(maxsize=4096)
def field_of(species: type[Species], heading: str) -> str:
    """The field that a key or a column's heading stands for, if any."""
    fields = {
        key_for(key).replace("_", ""): key for key in (*blanks_of(species), *species.model_fields)
    }
    key = key_for(heading)
    key = (_HEADINGS | species.headings).get(key, key)
    return fields.get(key.replace("_", ""), "")


def all_forms() -> dict[str, type[Species]]:
    return {name: form for name in ruleset_names() if (form := find_ruleset(name).stocking.species)}


def form_of(rules: str) -> type[Species]:
    form = find_ruleset(rules).stocking.species
    assert form
    return form


def game_named(values: Mapping[str, object]) -> object:
    return next((values[key] for key in RULES_KEYS if key in values), None)


def fits_of(values: Mapping[str, object]) -> dict[str, int]:
    """How many of its figures each rule set knows."""
    own = [key for key in values if not field_of(Species, key)]
    return {
        name: sum(bool(field_of(form, key)) for key in own) for name, form in all_forms().items()
    }


def has_all_required(species: type[Species], values: Mapping[str, object]) -> bool:
    given = {field_of(species, heading) for heading in values}
    return all(blank.key in given for blank in blanks(species) if blank.required)


def rule_set_of(values: Mapping[str, object]) -> str:
    """The one that the entry names, or else the one whose figures it gives."""
    if (said := game_named(values)) is not None:
        typed = english.slug(str(said))
        if typed in ruleset_names() and find_ruleset(typed).stocking.species:
            return typed
        for name in all_forms():
            if typed == english.slug(find_ruleset(name).title):
                return name
        known = typed in ruleset_names()
        cure = "It takes no monsters from packs." if known else nearest(typed, all_forms())
        raise UnsoundError(("rules", f"{str(said)[:60]!r} will not do. {cure}"))
    fits = fits_of(values)
    best = [name for name, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1 and fits[best[0]]:
        best = [name for name in best if has_all_required(form_of(name), values)] or best
        # Hit dice and armour class alone meant Realms before any other game had them.
        best = ["realms"] if "realms" in best else best
    if len(best) != 1:
        cure = f"its figures do not show its game. Give `rules`: {english.listed(fits, 'or')}."
        raise UnsoundError(("", cure))
    return best[0]


def monster_of(species: type[Species], given: Mapping[str, object], *, strict: bool) -> Species:
    """Unless it is `strict`, a key that is no figure is passed over."""
    forms = blanks_of(species)
    values: dict[str, Any] = {}
    faults = []
    for heading, value in given.items():
        key = field_of(species, heading)
        if heading in RULES_KEYS or key == "source" or not (key or strict):
            continue
        if not key:
            cure = nearest(heading, [blank.key for blank in _fields(species)])
            faults.append((heading, f"there is no key `{heading[:60]}`. {cure}"))
        elif (typed := forms[key].read(value) if key in forms else value) is not None:
            table, _, inner = key.rpartition(".")
            held = values.setdefault(table, {}) if table else values
            if not isinstance(held, dict) or (inner in held and inner != "text"):
                faults.append((heading.strip(), f"`{key}` is given twice. Keep one."))
            else:
                earlier = english.sentence(str(held.get(inner, "")))
                held[inner] = f"{earlier} {typed}" if earlier else typed
    try:
        monster = species.model_validate(values)
    except ValidationError as error:
        for steps, cure in cures(error, forms):
            if not strict and cure.startswith("this is missing"):
                cure = f"this is missing. Fill it in, in a column headed `{key_of(steps)}`."
            faults.append((key_of(steps), cure))
    if faults:
        raise UnsoundError(*faults)
    return monster
