"""What the party knows, topic by topic."""

import re
from collections.abc import Callable, Iterable

from undercroft import english
from undercroft.api.understanding import counting, lexicon, ranking
from undercroft.api.understanding.scene import Scene, sentences_of
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.state import Hero
from undercroft.crawl.view import GroupView

HELP = (
    "Say what you do, in your own words: “search the altar, then go north”, “Edda picks the lock”, "
    "“wedge the door”, “ask her about the bell”. You can also ask: “who is hurt?”, “what do we "
    "carry?”, “where have we not been?”, or what a spell does."
)
_MOST_LISTED = 12
_ASKING_WORDS = frozenset(map(lexicon.stem, lexicon.GRAMMAR["asking_words"].split()))


def about(said: Sentence, scene: Scene, *, clues: bool = True) -> str | None:
    """What the party has been told of whatever the sentence names."""
    view, nouns = scene.view, [t for t in said.terms if t is not said.head or len(said.terms) < 2]
    if heroes := [hero for hero in view.heroes if hero.id in (said.actor, *said.others)]:
        return _health_of(heroes, scene)
    nouns = [term for term in nouns if term.root not in _ASKING_WORDS] or nouns
    known = [(f"{t.name}. {t.text}", t.name) for t in (*view.pack, *view.companions)]
    known += ((", ".join(filter(None, (p.name, p.role))) + ".", p.name) for p in view.people)
    for sight in scene.sights.values():
        name = sight.thing.target.name
        known.append((f"{english.sentence(name)} {sight.text}", name * bool(sight.text)))
    scored = [(sum(n.fit(lexicon.named(name)) > 0.9 for n in nouns), text) for text, name in known]
    best = max((score for score, _ in scored), default=0)
    found = [text.strip() for score, text in scored if score == best > 0][:2]
    reported = not {"say", "said", "mention", "tell", "told", "want", "who"}.isdisjoint(
        said.profile
    )
    for sight in scene.sights.values():
        meant = any(n.fit(sight.names) > 0.75 for n in nouns) or {"he", "she", "they"} & said.words
        told_of = any(n.root in lexicon.named(sight.text) for n in nouns) and not found
        if told_of or (meant and sight.thing.target.kind == "group" and (reported or not found)):
            found += [sight.text] * (sight.text not in " ".join(found))
    for texts, most in ((sentences_of(scene.told), 2), (view.clues if clues else (), 3)):
        hits = {text: sum(n.fit(lexicon.named(text)) > 0.9 for n in nouns) for text in texts}
        fresh = [t for t in hits if hits[t] and t[0].isupper() and t not in " ".join(found)]
        found += sorted(fresh, key=lambda text: -hits[text])[:most]
    return " ".join(found) or None


def company(scene: Scene) -> str:
    def judged(group: GroupView) -> str:
        delve = scene.play.delve
        return (
            "too strong to fight"
            if group.fearsome
            else delve.rules.exploring.judged(delve, group.name)
        )

    groups = (
        f"{group.name} ({', '.join(filter(None, (group.attitude, judged(group))))})"
        for group in scene.view.groups
    )
    return _listing("With you here", groups)


def _listing(heading: str, things: Iterable[str], otherwise: str = "") -> str:
    listed = list(things)
    more = f", and {len(listed) - _MOST_LISTED} more" * (len(listed) > _MOST_LISTED)
    return f"{heading}: {'; '.join(listed[:_MOST_LISTED])}{more}." if listed else otherwise


def _asked_of(said: Sentence, scene: Scene) -> list[Hero]:
    named = [hero for hero in scene.view.heroes if hero.id in (said.actor, *said.others)]
    return named or [hero for hero in scene.view.heroes if hero.living]


def _health_of(heroes: list[Hero], scene: Scene) -> str:
    """The worst off first."""
    lines, sheets = [], [(hero, scene.view.sheet(hero)) for hero in heroes]
    sheets.sort(key=lambda pair: pair[1].meters[0].value / max(1, pair[1].meters[0].maximum))
    for hero, sheet in sheets:
        meter, marks = sheet.meters[0], [*sheet.conditions, *[hero.status] * (hero.status != "up")]
        state = "hurt" if meter.value < meter.maximum else "unhurt"
        figures = f"{meter.name}: {meter.value} of {meter.maximum}"
        lines.append(f"{hero.name} is {english.listed([state, *marks])} ({figures}).")
    return " ".join(lines)


def _points(said: Sentence, scene: Scene) -> str:
    lines = []
    for hero in _asked_of(said, scene):
        sheet = scene.view.sheet(hero)
        figures = [f"{meter.name} {meter.value}" for meter in sheet.meters]
        figures += (f"{k} {v}" for k, v in sheet.stats if re.search("point|luck", k.lower()))
        lines.append(_listing(hero.name, figures))
    return " ".join(lines)


def _turn(said: Sentence, scene: Scene) -> str:
    turn = scene.battle and scene.battle.turn
    return f"It is {scene.view.hero(turn).name}'s turn." if turn else scene.prompt.question


def _barriers(said: Sentence, scene: Scene) -> str:
    ways = (
        f"{way.direction}, {way.name} ({way.barrier or 'nothing bars it, as far as you know'})"
        for way in sorted(scene.exits, key=lambda way: not way.barrier)
        if way.direction in (said.headings or scene.headings)
    )
    return _listing("The ways from here", ways)


def _sections(said: Sentence, scene: Scene, wanted: str) -> str:
    return " ".join(
        _listing(hero.name, lines)
        for hero in _asked_of(said, scene)
        if (
            lines := [
                line.split(": ")[0].rstrip(".")
                for heading, lines in scene.view.sheet(hero).sections
                if re.search(wanted, heading.lower())
                for line in lines
            ]
        )
    )


def _pack(said: Sentence, scene: Scene) -> str:
    view = scene.view
    stores = (
        english.counted(view.torches, "torch", "torches"),
        english.counted(view.rations, "ration"),
    )
    common = english.listed((view.money, *stores, *(thing.name for thing in view.pack)))
    return f"You have {common}. {_sections(said, scene, 'gear|weapon|arm|carr|item')}".strip()


def _holder(said: Sentence, scene: Scene) -> str:
    def has(names: Iterable[str]) -> list[str]:
        return [
            one
            for one in names
            if any(t.root in lexicon.named(one) for t in said.terms[1:] or said.terms)
        ]

    found = [f"{name} is in the common pack." for name in has(t.name for t in scene.view.pack)]
    for hero in scene.view.present:
        lines = (line for _, section in scene.view.sheet(hero).sections for line in section)
        if held := has(line.split(": ")[0].rstrip(".") for line in lines):
            found.append(_listing(hero.name, held))
    return " ".join(found)


def _light(said: Sentence, scene: Scene) -> str:
    left = scene.view.torch_left
    burning = f"The torch has {english.duration(left)} left." if left else "No torch is burning."
    return (
        f"{burning} You have {english.counted(scene.view.torches, 'more torch', 'more torches')}."
    )


def _foes(said: Sentence, scene: Scene) -> str:
    if not scene.battle:
        told = (s.text for s in scene.sights.values() if s.thing.target.kind == "group")
        return " ".join(filter(None, (company(scene), *told)))
    foes = (
        f"{foe.name} ({', '.join(filter(None, (foe.health, *foe.conditions, foe.intent)))})"
        for foe in sorted(scene.battle.foes, key=lambda foe: foe.health in ("down", "fled"))
        if not foe.ally
    )
    return f"{_listing('You face', foes)} {scene.battle.note}".strip()


def _time(said: Sentence, scene: Scene) -> str:
    late, spent = scene.view.lateness, english.duration(scene.view.minutes)
    return f"Time so far: {spent}. {late.words if late else 'Nothing is hurrying you.'}"


def _task(said: Sentence, scene: Scene) -> str:
    inquiry = scene.view.inquiry
    return (
        f"{scene.view.task} {inquiry.question if inquiry else ''}".strip() or "Explore the place."
    )


def _exits(said: Sentence, scene: Scene) -> str:
    places, ways = scene.view.entered, []
    asked = [way for way in scene.exits if way.direction in said.headings]
    for way in asked or scene.exits:
        beyond = way.barrier or places.get(way.leads_to or "", "not yet tried")
        ways.append(f"{way.direction}, {way.name} ({beyond})")
    signs = (scene.sights[way.id].text for way in asked if way.id in scene.sights)
    return " ".join(filter(None, (_listing("The ways from here", ways), *signs)))


def _here(said: Sentence, scene: Scene) -> str:
    things = _listing("You can see", (feature.name for feature in scene.view.features))
    parts = f"{scene.view.place}.", scene.setting, things, company(scene), _exits(said, scene)
    return " ".join(filter(None, parts))


def _odds(said: Sentence, scene: Scene) -> str:
    fits = ranking.ranked(said, scene.candidates, scene)
    choices = [fit.candidate.choice for fit in fits if fit.score] or scene.prompt.choices
    odds = (f"{c.label}, {c.chance:.0%}" for c in choices if c.chance is not None)
    return _listing("Your chances", list(odds)[:3], "There are no odds to be worked out here.")


TOPICS: dict[str, Callable[[Sentence, Scene], str]] = {
    "help": lambda said, scene: HELP,
    "pause": lambda said, scene: "Take your time. Nothing happens until you act.",
    "turn": _turn,
    "points": _points,
    "rumours": lambda said, scene: (
        "" if "rumours" in scene.choices else about(said, scene) or " ".join(scene.view.clues)
    ),
    "holder": _holder,
    "barrier": _barriers,
    "options": lambda said, scene: _listing(
        "You could", (c.label for c in scene.prompt.choices if not c.folded), HELP
    ),
    "unexplored": lambda said, scene: _listing(
        "Not yet tried", scene.view.unexplored(), "You have tried every way that you know of."
    ),
    "light": _light,
    "money": lambda said, scene: f"The purse holds {scene.view.money}.",
    "heads": counting.heads,
    "foes": _foes,
    "health": lambda said, scene: _health_of(_asked_of(said, scene), scene),
    "spells": lambda said, scene: _sections(
        said, scene, "spell|talent|power|skill|magic|miracle|abil"
    ),
    "pack": _pack,
    "time": _time,
    "task": _task,
    "clues": lambda said, scene: " ".join(scene.view.clues) or "You have no clues yet.",
    "people": lambda said, scene: _listing(
        "You have met",
        (", ".join(filter(None, (one.name, one.role))) for one in scene.view.people),
        "You have met nobody of note.",
    ),
    "party": lambda said, scene: _listing(
        "The party",
        (f"{h.name}, {scene.view.sheet(h).calling} ({h.rank} rank)" for h in scene.view.present),
    ),
    "exits": _exits,
    "here": _here,
    "odds": _odds,
}
