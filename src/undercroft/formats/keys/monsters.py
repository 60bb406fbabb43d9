"""A `Monsters:` line: "Skrag the ogre and 1d4 goblins, asleep; 2 wights (HD 3, AC 13)"."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from undercroft import english
from undercroft.adventure.contents import Group, Test
from undercroft.adventure.vocabulary import Folk, Threat
from undercroft.content.cures import nearest
from undercroft.content.stat_blocks import figures_of, spans_in
from undercroft.crawl.protocol.species import noun_forms
from undercroft.crawl.protocol.stocking import Muster
from undercroft.errors import UndercroftError
from undercroft.formats.keys.bestiary import Bestiary
from undercroft.formats.keys.context import KeyContext, typed
from undercroft.formats.keys.dividing import Room
from undercroft.formats.keys.phrases import COUNT, FIGURE, amount, bracketed, parted
from undercroft.formats.keys.remarks import UnplayableError, quoted
from undercroft.formats.keys.stat_lines import figures_in, has_figures, species_of

_MOST, _MOST_KINDS = 100, 20
_THREATS: tuple[Threat, ...] = get_args(Threat)
_COUNTED = re.compile(rf"({COUNT}) ?(?:[x×] | )(.+)|(.+?) ?[x×] ?({FIGURE})", re.IGNORECASE)
_LEADER = re.compile(r"([A-Z][\w'’-]+(?: [A-Z][\w'’-]+)?),? the (.+)")
_RUN_AS = re.compile(r"(?:(?:run|treat|stats) )?as (?:an? )?(.+)", re.IGNORECASE)
_ROUND = re.compile(r"patrol\w*\b\D*([0-9].*)", re.IGNORECASE)
_MANNERS: dict[str, dict[str, Any]] = {
    "friendly": {"attitude": "friendly"},
    "neutral|wary|indifferent": {"attitude": "neutral"},
    "hostile": {"attitude": "hostile"},
    "asleep|sleeping": {"asleep": True},
    "guarding|on guard|bars? the way": {"guards": True},
    "attacks?(?: on sight)?|ambush": {"attacks": True},
    "hidden": {"hidden": True},
    "alert": {"alert": True},
    "answers? (?:a |any )?noises?": {"answers": True},
}


@dataclass(slots=True)
class _Kind:
    """One sort of creature, as it was typed."""

    words: str
    count: str = ""
    leader: str = ""
    details: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Band:
    """Those that are met together."""

    kinds: list[_Kind] = field(default_factory=list)
    manner: dict[str, Any] = field(default_factory=dict)
    asides: list[str] = field(default_factory=list)
    round: list[str] = field(default_factory=list)


def bands_in(context: KeyContext, bestiary: Bestiary, text: str) -> list[Band]:
    """A semicolon or a full stop begins another group, if creatures follow it."""
    bands: list[Band] = []
    for clause in parted(_with_figures_bracketed(text), r";|\. (?=[A-Z0-9])"):
        for index, part in enumerate(parted(clause, r",|:| [-–—] | and | with (?=[0-9])| \+ ")):
            last = bands[-1] if bands else None
            if last and last.round and re.fullmatch(r"[A-Z]?[0-9]+[a-z]?\.?", part):
                last.round.append(part.strip("."))
            elif last and not bracketed(part)[0]:
                _add_details(last, last.kinds[-1], bracketed(part)[1])
            elif last and not _names_creatures(context, bestiary, part):
                if not _heeded(last, part):
                    last.kinds[-1].details.append(part)
            else:
                bands += [Band()] * (not index or not last)
                bands[-1].kinds.append(_kind(bands[-1], part))
    return bands


def _with_figures_bracketed(text: str) -> str:
    """So that a stat block's own commas and semicolons part nothing."""
    for start, end in reversed(list(spans_in(text))):
        if text.count("(", 0, start) + text.count("[", 0, start) <= sum(
            text.count(mark, 0, start) for mark in ")]"
        ):
            text = f"{text[:start]}({text[start:end]}){text[end:]}"
    return text


def _names_creatures(context: KeyContext, bestiary: Bestiary, part: str) -> bool:
    outside, inside = bracketed(part)
    if _RUN_AS.match(outside) or has_figures(context.rules, outside):
        return False
    counted = _COUNTED.fullmatch(outside)
    if counted and re.match(r"(hp|xp|hd|hit|of|is|are|has|have)\b", counted[2] or "", re.I):
        return False
    described = _RUN_AS.match(inside) or has_figures(context.rules, inside)
    led = _LEADER.fullmatch(outside)
    named = bestiary.named(led[2]) if led else bestiary.exactly(outside.removeprefix("the "))
    return bool(counted or described or named or re.fullmatch(FIGURE, inside))


def _heeded(band: Band, part: str) -> bool:
    """Whether it is nothing but a word on how they behave."""
    if found := _ROUND.match(part):
        band.round += re.findall(r"[A-Z]?[0-9]+[a-z]?", found[1])
        return True
    for pattern, manner in _MANNERS.items():
        if found := re.match(rf"(?:all |both |but )?(?:{pattern})\b", part, re.IGNORECASE):
            band.manner |= manner
            return not part[found.end() :].strip(" .")
    return False


def _kind(band: Band, part: str) -> _Kind:
    outside, inside = bracketed(part)
    kind = _Kind(outside)
    if found := _COUNTED.fullmatch(outside):
        kind.count, kind.words = found[1] or found[4], found[2] or found[3]
    elif found := _LEADER.fullmatch(outside):
        kind.leader, kind.words = found.groups()
    kind.words = re.sub(r"(?i)^(the|some) ", "", kind.words)
    first, _, rest = kind.words.partition(" ")
    if rest and _heeded(band, first):
        kind.words = rest
    _add_details(band, kind, inside)
    return kind


def _add_details(band: Band, kind: _Kind, inside: str) -> None:
    for detail in parted(inside):
        if not kind.count and not kind.details and re.fullmatch(FIGURE, detail):
            kind.count = detail
        elif figures_of(detail)[0] or not _heeded(band, detail):
            kind.details.append(detail)


def group_of(
    context: KeyContext, bestiary: Bestiary, band: Band, group_id: str, room: Room | None
) -> tuple[Group | None, list[str]]:
    """Of those that can be played, with a fault for each of the others."""
    musters, faults = [], []
    for kind in band.kinds[:_MOST_KINDS]:
        try:
            musters.append((kind, *_muster(context, bestiary, band, kind, group_id)))
        except (UnplayableError, UndercroftError) as error:
            faults.append(str(error))
    if band.kinds[_MOST_KINDS:]:
        faults.append(f"a group can have {_MOST_KINDS} kinds. Begin another with a semicolon.")
    stops = [context.room_called(label, room) for label in band.round]
    faults += (
        f"there is no room {label} to patrol. Use a number that begins a room."
        for label, stop in zip(band.round, stops, strict=True)
        if not stop
    )
    if not musters:
        return None, faults
    musters.sort(key=lambda each: (not each[0].leader, -_THREATS.index(each[1].threat)))
    (kind, first, folk), members = musters[0], tuple(m.members[0] for _, m, _ in musters)
    threat = _threat([muster.threat for _, muster, _ in musters])
    attitude = band.manner.get("attitude", "hostile")
    talks = first.mind in ("speaks", "foreign") and not first.implacable
    parley = Test(skill="persuasion", band="difficult" if attitude == "hostile" else "moderate")
    given = {"attacks": attitude == "hostile" and not talks and threat != "overwhelming"}
    given |= band.manner | {"attitude": attitude}
    if stops := [stop for stop in stops if stop]:
        given["round"] = tuple(stop.id for stop in stops if stop)
    group = Group(
        id=group_id,
        name=english.listed(f"the {m.singular if m.count == 1 else m.plural}" for m in members),
        members=members,
        leader=kind.leader,
        folk=folk,
        toll=0,
        want="; ".join(band.asides),
        **given,
    )
    figures = {
        "threat": threat,
        "means": tuple(dict.fromkeys(means for _, m, _ in musters for means in m.means)),
        "mind": first.mind,
        "evil": first.evil and attitude != "friendly",
        "alert": group.alert or (first.alert and not group.asleep),
        "parley": parley if talks else None,
        "numbers": first.numbers,
    }
    return typed(group).model_copy(update=figures), faults


def _threat(threats: list[Threat]) -> Threat:
    """Two kinds that would each be a fight of their own make a harder one."""
    *others, worst = sorted(map(_THREATS.index, threats))
    return _THREATS[worst + (worst < 2 and sum(others) >= max(1, worst))]


def _muster(
    context: KeyContext, bestiary: Bestiary, band: Band, kind: _Kind, group_id: str
) -> tuple[Muster, Folk]:
    stocking, brief = context.rules.stocking, context.brief
    stream = context.stream(group_id.partition("-")[0], kind.words.lower())
    count = amount(kind.count, stream) if kind.count else 1
    if not 1 <= count <= _MOST:
        raise UnplayableError(f"there cannot be {count:,} {kind.words}. Use 1 to {_MOST}.")
    borrowed = next((found[1] for d in kind.details if (found := _RUN_AS.fullmatch(d))), "")
    details = ", ".join(detail for detail in kind.details if not _RUN_AS.fullmatch(detail))
    figures, asides = figures_in(context.rules, details)
    if not figures and (elsewhere := bestiary.figures_for(borrowed or kind.words)):
        figures, asides = figures_in(context.rules, f"{elsewhere}; {details}")
    name = bestiary.named(borrowed or kind.words)
    if figures and stocking.species:
        known = brief.known(stocking.bestiary()).get(name)
        species = species_of(stocking.species, kind.words, figures, known)
        name, brief = species.name, replace(brief, homebrew={species.name: species})
    elif not name:
        raise UnplayableError(_unknown(context, bestiary, borrowed or kind.words))
    band.asides += asides
    muster = stocking.summon(stream, brief, name, count)
    creatures, words = muster.members[0], kind.words[:60]
    if not bestiary.exactly(words) or borrowed:
        singular, plural = noun_forms(words)
        creatures = creatures.model_copy(update={"singular": singular, "plural": plural})
    listed = brief.known(stocking.bestiary()).get(name)
    folk: Folk = listed.folk[0] if listed else "beasts" if muster.mind == "animal" else "outlaws"
    return replace(muster, members=(creatures,)), folk


def _unknown(context: KeyContext, bestiary: Bestiary, words: str) -> str:
    within = next(filter(None, map(bestiary.exactly, words.split())), "")
    names = [name.lower() for name in bestiary.names]
    near = "" if within else nearest(words.lower(), names, " ").strip()
    like = (within or bestiary.names[0]).lower() if bestiary.names else "NAME"
    return (
        f"there is no monster {quoted(words)} in {context.rules.title}. {near} ".rstrip()
        + " Use a name from its bestiary, borrow one’s figures with"
        f" “(as {like})”, or give its own in brackets."
    )


def told(group: Group) -> str:
    """For the list of what is played."""
    kinds = (
        english.counted(kind.count, kind.singular, kind.plural)
        + f" (as {kind.name})"
        * (english.slug(kind.name) not in map(english.slug, (kind.singular, kind.plural)))
        for kind in group.members
    )
    threat = (
        "too strong to fight"
        if group.threat == "overwhelming"
        else f"{group.threat} than the party".replace("equal than", "equal to")
    )
    return f"{english.listed(kinds)}, {group.attitude}{', asleep' * group.asleep}, {threat}"
