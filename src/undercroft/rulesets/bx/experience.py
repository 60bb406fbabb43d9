"""Experience, levels gained and lost, and the spells that go with them."""

from undercroft import english
from undercroft.crawl.toolkit import About, Option, Question

from . import health
from .adventurer import Adventurer
from .catalogue import ABILITIES, CLASSES, HIGHEST_LEVEL, MODIFIERS, SPELLS
from .state import Delve, Did, Suffered, Won

_NOTES = {name: entry.text for name, entry in (*CLASSES.items(), *SPELLS.items())}


def choose(delve: Delve, topic: str, names: list[str], about: About, who: str | None = None) -> str:
    """A class, a spell or the like."""
    options = [Option(english.slug(n), "named", (n,), note=_NOTES.get(n, "")) for n in names]
    chosen = (
        delve.table.ask(Question(topic, options, about, who)).id if names[1:] else options[0].id
    )
    return next(name for name in names if english.slug(name) == chosen)


def percent(hero: Adventurer) -> int:
    """What the prime requisites add to experience."""
    first, *others = (hero.scores[ABILITIES.index(ability)] for ability in hero.kind.prime)
    if not others:
        return -20 if first < 6 else -10 if first < 9 else 0 if first < 13 else 5 + 5 * (first > 15)
    if hero.calling == "Elf":
        return 0 if min(first, *others) < 13 else 10 if first >= 16 else 5
    return 5 * sum(score >= 13 for score in (first, *others))


def share_out(delve: Delve) -> None:
    """Nobody rises more than one level at a time."""
    living = delve.living()
    each, delve.records.xp = delve.records.xp // max(1, len(living)), 0
    for hero in living if each else ():
        earned, table = each * (100 + percent(hero)) // (200 if hero.hired else 100), hero.kind.xp
        if hero.level + 1 < HIGHEST_LEVEL:
            earned = max(0, min(earned, table[hero.level + 1] - 1 - hero.xp))
        hero.xp += earned
        delve.table.tell(Won("xp", hero.name, count=earned))
        if hero.level < HIGHEST_LEVEL and hero.xp >= table[hero.level]:
            rise(delve, hero, hero.id)


def hit_points(hero: Adventurer, face: int) -> int:
    return max(1, face + MODIFIERS[hero.scores[ABILITIES.index("CON")]])


def rise(delve: Delve, hero: Adventurer, who: str | None) -> None:
    gain = hit_points(hero, delve.table.roll("hit points", 1, hero.kind.hit_die, who=who)[0])
    hero.level, hero.hp, hero.most_hp = hero.level + 1, hero.hp + gain, hero.most_hp + gain
    delve.table.tell(Won("level", hero.name, str(gain), hero.level))
    fill(hero, delve, who)


def drain(delve: Delve, hero: Adventurer, levels: int) -> None:
    delve.table.tell(Suffered("drained", hero.name, count=max(0, hero.level - levels)))
    if hero.level <= levels:
        return health.kill(delve, hero)
    lost, hero.level = hero.most_hp * levels // hero.level, hero.level - levels
    hero.hp, hero.most_hp = max(1, hero.hp - lost), hero.most_hp - lost
    hero.prepared, hero.spells = slots(hero, hero.prepared)[0], slots(hero, hero.spells)[0]
    hero.xp = hero.kind.xp[hero.level - 1]
    return None


def slots(hero: Adventurer, names: list[str]) -> tuple[list[str], list[int]]:
    """Those of these spells that they can hold, and the level of each place that is left."""
    counts, kept = hero.kind.slots[hero.level - 1], []
    free = [level for level, count in enumerate(counts, 1) for _ in range(count)]
    for name in names:
        if (level := SPELLS[name].levels.get(hero.kind.magic, 0)) in free:
            free.remove(level)
            kept.append(name)
    return kept, free


def spells_of(hero: Adventurer, level: int, *, known: bool = False) -> list[str]:
    """A cleric, who has no book, knows them all."""
    names = [name for name, spell in SPELLS.items() if spell.levels.get(hero.kind.magic) == level]
    return [name for name in names if known and name in hero.book] or names


def fill(hero: Adventurer, delve: Delve | None = None, who: str | None = None) -> None:
    """A book holds as many spells as its owner can memorise. With a `delve`, they are chosen."""
    for level in slots(hero, hero.book)[1] if hero.kind.magic == "Magic-User" else ():
        new = [name for name in spells_of(hero, level) if name not in hero.book]
        hero.book.append(choose(delve, "learn", new, (hero.name, level), who) if delve else new[0])
        if delve:
            delve.table.tell(Won("learns", hero.name, hero.book[-1]))
    for level in slots(hero, hero.prepared)[1]:
        names = spells_of(hero, level, known=True)
        fresh = [name for name in names if name not in hero.prepared and (hero.book or level > 1)]
        hero.prepared.append((fresh or names)[0])


def prepare(delve: Delve, hero: Adventurer) -> None:
    """Before the party has done anything, they are memorised at once."""
    hero.prepared = [
        choose(delve, "prepare", spells_of(hero, level, known=True), (hero.name, level), hero.id)
        for level in slots(hero, [])[1]
    ]
    hero.spells = hero.spells if delve.state.minutes else list(hero.prepared)
    delve.table.tell(Did("prepares", hero.name, english.listed(hero.prepared)))
