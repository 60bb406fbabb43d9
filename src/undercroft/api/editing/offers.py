"""The field that is offered for each kind of text, number or choice."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from undercroft import english
from undercroft.adventure.contents import Clue, Feature, Group, Item
from undercroft.adventure.effects import Gain
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import id_of, prose_fields
from undercroft.adventure.places import Area, Link
from undercroft.adventure.vocabulary import Part, Worded
from undercroft.api.editing import things, words
from undercroft.api.editing.fields import Choices, Field, Stage
from undercroft.api.editing.labels import LINES, TEXTS

Setter = Callable[[Adventure, str], Adventure]


def name_of(part: Worded, field: str) -> str:
    if isinstance(part, Adventure):
        return field
    kind = type(part).__name__.lower()
    return f"story/{field}" if kind == "story" else f"{kind}:{id_of(part)}/{field}"


def same(*values: str) -> Choices:
    return tuple((value, value) for value in values)


def single_field(name: str, label: str, value: str, setter: Setter, choices: Choices = ()) -> Field:
    def change(adventure: Adventure, values: Mapping[str, str]) -> Adventure:
        return setter(adventure, values[name])

    return Field(name, label, value, change, "choice" if choices else "text", choices)


def worded_fields(part: Part) -> list[str]:
    prose = [*prose_fields(type(part)), *["map_note"] * bool(getattr(part, "map_note", ""))]
    return [field for field in prose if field in LINES or field in TEXTS]


def text_fields(part: Worded) -> Iterator[Field]:
    return (_text(part, field) for field in worded_fields(part))


def _text(part: Worded, field: str, label: str = "") -> Field:
    def setter(adventure: Adventure, text: str) -> Adventure:
        return words.set_text(adventure, part, field, text)

    value = getattr(part, field)
    made = single_field(name_of(part, field), label or (LINES | TEXTS)[field], value, setter)
    required = field in ("title", "name") and type(part).model_fields[field].is_required()
    short = field in LINES and "\n" not in value
    return replace(made, kind="line" if short else "text", required=required)


def value_field(part: Worded, field: str, label: str, choices: Choices = ()) -> Field:
    """One of `choices`, or else a number."""

    def setter(adventure: Adventure, value: str) -> Adventure:
        return words.set_values(adventure, part, **{field: value if choices else int(value)})

    made = single_field(name_of(part, field), label, str(getattr(part, field)), setter, choices)
    return made if choices else replace(made, kind="number")


def detail_text_field(owner: Worded, which: str, field: str, value: str, when: str) -> Field:
    def setter(adventure: Adventure, text: str) -> Adventure:
        return words.set_detail(adventure, owner, which, **{field: text})

    return single_field(
        name_of(owner, f"{which}-{field}"), (LINES | TEXTS)[field] + when, value, setter
    )


def cast_name_field(entry: tuple[str, str]) -> Field:
    role, name = entry

    def setter(adventure: Adventure, text: str) -> Adventure:
        return words.set_cast_name(adventure, role, text)

    made = single_field(f"cast:{role}/name", english.capital(role.replace("-", " ")), name, setter)
    return replace(made, kind="line", required=True)


def hint_field(link: Link, side: str) -> Field:
    def setter(adventure: Adventure, text: str) -> Adventure:
        return words.set_hint(adventure, link, side, text)

    value = link.hints[side != link.a]
    return single_field(name_of(link, f"hint-{side}"), f"Sensed from {side}", value, setter)


def clue_field(clue: Clue) -> Field:
    return _text(clue, "text", "Clue")


def item_fields(item: Item) -> Iterator[Field]:
    yield from (_text(item, "name", "Item"), value_field(item, "value", "Its worth"))
    if item.text or "text" in item.written:
        yield _text(item, "text", "What it is like")


def coins_field(owner: Worded, which: str, gain: Gain, when: str) -> Field:
    def setter(adventure: Adventure, coins: str) -> Adventure:
        return things.set_coins(adventure, owner, which, int(coins))

    made = single_field(name_of(owner, f"{which}-coins"), f"Coins{when}", str(gain.coins), setter)
    return replace(made, kind="number")


def holding_field(owner: Worded, which: str, item: Item) -> Field:
    def setter(adventure: Adventure, _: str) -> Adventure:
        return things.take_out(adventure, owner, which, item.id)

    name, choices = name_of(owner, f"{which}-holds-{item.id}"), (("", "here"), ("no", "taken out"))
    return single_field(name, f"Where is {item.name}?", "", setter, choices)


def keep_field(thing: Feature | Group, remove: Callable[[Adventure], Adventure]) -> Field:
    choices = (("", "keep"), ("yes", "remove"))
    made = single_field(
        name_of(thing, "remove"), "Keep it?", "", lambda whole, _: remove(whole), choices
    )
    return replace(made, stage=Stage.REMOVING)


def new_treasure_fields(area: Area) -> tuple[Field, ...]:
    def change(adventure: Adventure, values: Mapping[str, str]) -> Adventure:
        coins, item = int(values["new/coins"]), values["new/item"]
        holder, worth = values["new/holder"], int(values["new/value"])
        return things.add_treasure(adventure, area, holder, coins, item, worth)

    field = partial(Field, change=change, stage=Stage.ADDING)
    return (
        field("new/holder", "Kept in", "a strongbox", required=True),
        field("new/coins", "Coins", "0", kind="number"),
        field("new/item", "An item", ""),
        field("new/value", "Its worth", "0", kind="number"),
    )
