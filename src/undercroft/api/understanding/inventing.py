"""Reads a sentence as an idea that is on no menu: a deed, what it is done to, and what with."""

import re

from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Link
from undercroft.api.understanding import deeds, echo, invention, lexicon, roles, stunting, suiting
from undercroft.api.understanding.invention import Invention
from undercroft.api.understanding.roles import Mention
from undercroft.api.understanding.scene import Scene, Sight
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.ideas import COINS, ITEM, WITS, Deed, Idea

_WITH_NO_TARGET: dict[Deed, Deed] = {
    "call": "shout",
    "pelt": "shout",
    "write": "mark",
    "rest": "sit",
    "sniff": "smell",
}
_CARRYING: tuple[Deed, ...] = (
    "put", "give", "bribe", "pelt", "douse", "jam", "wedge", "tie", "cover", "show", "light", "use",
    "snare", "trip", "distract", "frighten", "poke", "fill",
)  # fmt: skip
"""The object of one of these is what it is done with, if the sentence also says where."""
_SPOKEN: tuple[Deed, ...] = ("give", "bribe", "persuade", "deceive", "frighten", "ask", "show")
_SURFACES = ("floor", "wall", "walls", "ceiling", "ground", "room")
_KILLING = tuple(map(lexicon.stem, ("attack", "kill", "fight", "stab", "slay", "cut_down")))


def invent(said: Sentence, scene: Scene) -> Invention | None:
    """None if the sentence has no deed that can be ruled on. Any other verb is to touch a thing."""
    if scene.view.fighting:
        return stunting.invent(said, scene)
    known = deeds.deed_of(said, scene)
    if known is None and said.head and said.head.means("v:search"):
        searched = _aimed(Idea("understand", said=echo.of(said)), roles.mentions(said), said, scene)
        unlisted = searched and searched.named and searched.on not in (*scene.sights, *_SURFACES)
        return searched._replace(described=True, vague=True) if searched and unlisted else None
    if known is None and (said.head is None or said.head.means(*deeds.ON_THE_MENU)):
        return None
    deed, mentions = known or "touch", roles.mentions(said)
    topic = deeds.topic(said) if deed == "ask" else ""
    mentions = [one for one in mentions if one.head.word not in topic.split()]
    if deed == "copy":
        mentions = [_original(one) for one in mentions]
    if deed in ("tie", "wear") and said.others and re.search(r"\b(?:a?round|to|on)\b", said.bare):
        roped = any("rope" in ideas.kinds_of(term.word) for term in said.nouns)
        if roped and (words := echo.of(said)):
            return invention.of([Idea("prepare", said=words)], scene)
    used = _wielded(deed, mentions, said, scene)
    means = roles.means(used, scene) if used else deeds.implied_means(said, deed)
    lacked = used and means is None and used.role == "tool" and roles.is_a_thing(used)
    if used and lacked and not roles.sights(used, said, scene):
        return Invention([], f"You have no {used.head.word}, and can see none here.", idle=True)
    if deed == "burn" and not (means or "").startswith(ITEM):
        means = means if means in {power.id for power in scene.powers} else "fire"
    amount = (
        deeds.minutes(said)
        if deed == "wait"
        else sum(said.numbers[:1]) * (means in (COINS, "food", "fire"))
    )
    if deed == "pelt" and means == "fire" and not scene.view.facing:
        deed = "light"
    words = echo.of(said) if deed != "ask" or not scene.view.groups else ""
    words *= not re.fullmatch(rf"{deed} the \w+", words)
    idea = Idea(deed, "", means or WITS, said.actor, amount, about=topic, said=words)
    idea = idea if known or not words else idea._replace(verb=ideas.VERB)
    found = _aimed(idea, [one for one in mentions if one is not used], said, scene)
    if used and not (found and found.on) and deed not in ideas.UNAIMED:
        again = _aimed(idea._replace(means=WITS), [used], said, scene)
        found = again if again and again.on else found
    if found is None or not (known or (found.named and found.on not in _SURFACES)):
        return None
    literal = deeds.is_literal(said, deed)
    literal &= deed != "cross" or any(target.id == found.on for target in scene.view.barring)
    idle = (
        not known
        or found.idle
        or (deed in ("take", "give") and found.on in scene.sights and not used)
    )
    return found._replace(
        equipped=bool(used and means),
        unaided=not idea.means.startswith((ITEM, ideas.HERE)),
        vague=deed in deeds.VAGUE and not used,
        literal=literal,
        topic=topic,
        idle=idle,
        described=bool(found.on) and found.on not in scene.sights,
    )


def _original(mention: Mention) -> Mention:
    """Of "a rubbing of the carving", it is the carving."""
    at = next((n for n, term in enumerate(mention.terms) if term.after == "of"), 0)
    return mention._replace(terms=mention.terms[at:])


def _wielded(deed: Deed, mentions: list[Mention], said: Sentence, scene: Scene) -> Mention | None:
    """What the deed is done with."""
    objects = [one for one in mentions if one.role == "object" and not one.later]
    tools = (one for one in mentions if one.role == "tool" and not (deed == "give" and objects))
    if tool := next((one for one in tools if not _is_somebody(one, said, scene)), None):
        return tool if deed != "help" else None
    things = [one for one in objects if not _is_somebody(one, said, scene)]
    if deed in ("give", "bribe", "show"):
        sums = (one for one in mentions if roles.tool(one) in (COINS, "food"))
        things = [one for one in things if not one.head.word.isdecimal()]
        return next(sums, None) or (things[-1] if things else None)
    if things and said.verbs and (said.verbs[0].root == "use" or said.bare.startswith("try the ")):
        return things[0]
    ours = [one for one in mentions if roles.carried(one, scene) and one.role != "aside"]
    if ours and mentions[1:] and not roles.sights(ours[0], said, scene):
        handled = deed in ("take", "burn", "taste") and ours[0] is mentions[0]
        if not (handled or (deed == "move" and roles.described(ours[0], scene))):
            return ours[0]
    elsewhere = any(one.role == "place" or one.later for one in mentions) or objects[1:]
    if not things or not (elsewhere or said.pronoun or deed in ("pelt", "distract", "frighten")):
        return None
    thing = things[-1] if deed == "pelt" else things[0]
    own = roles.carried(thing, scene) or roles.tool(thing)
    at_them = any(_is_somebody(one, said, scene) for one in mentions) or said.personal
    if deed in _CARRYING or deed in ("touch", "move", "cross"):
        fixed = roles.sights(thing, said, scene) and not (own or at_them or deed == "douse")
        loose = deed in _CARRYING or own or (at_them and deed == "move")
        return thing if loose and not fixed else None
    return None


def _is_somebody(mention: Mention, said: Sentence, scene: Scene) -> bool:
    return any(
        isinstance(sight.thing.it, Group) or "alive" in sight.thing.looks
        for sight in roles.sights(mention, said, scene)
    )


def _aimed(idea: Idea, mentions: list[Mention], said: Sentence, scene: Scene) -> Invention | None:
    deed, company = idea.deed, _company(scene)
    if deed == "sing" and said.nouns and (company or any(t.means("f:people") for t in said.nouns)):
        idea, deed = idea._replace(deed="help"), "help"
    if deed in ideas.UNAIMED:
        return invention.of([Idea(deed, amount=idea.amount, said=idea.said)], scene)
    if said.others and deed in ("give", "help", "put", "persuade") and not said.personal:
        if deed == "give" and not {"gear", "hand-over", "orders"} & scene.choices.keys():
            return Invention([], "What the party carries is shared, and used when it can help.")
        return None
    order = ("object", "place", "source", "tool", "aside")
    mentions = sorted(
        mentions, key=lambda one: (one.role == "aside", one.later, order.index(one.role))
    )
    at_them = scene.view.facing and lexicon.pattern("ruse").search(said.bare)
    people = [one for one in mentions if _is_somebody(one, said, scene)]
    placed = deed == "give" and any(one.role == "place" for one in mentions) and not said.personal
    theirs = any(term.root in scene.proper for term in said.nouns) or said.personal
    for_them = deed in (*_SPOKEN, "distract", "snare", "trip") or (
        deed in ("help", "cross") and theirs
    )
    at_their_feet = said.personal or bool(re.search(r"s (?:feet|hands?|lap)\b", said.bare))
    for_them |= deed == "put" and at_their_feet and idea.means.startswith((ITEM, COINS, "food"))
    if company and (at_them or (for_them and not placed) or (deed == "help" and scene.view.facing)):
        mentions = people
    elif people and deed in ("help", "move", "pelt", "cross"):
        mentions = people[:1] + mentions if scene.view.facing or deed == "help" else mentions
    doors = [
        m
        for m in mentions
        if any(s.thing.target.kind == "exit" for s in roles.sights(m, said, scene))
    ]
    if doors and deed in ("dig", "wedge", "call", "put", "light"):
        mentions = doors + mentions
    for mention in mentions:
        sights = roles.sights(mention, said, scene)
        own = roles.carried(mention, scene)
        if own.startswith(ITEM) and not (sights and mention.head.fit(sights[0].names) > 0.8):
            return invention.of([idea._replace(on=own)], scene, named=True)
        word = roles.described(mention, scene)
        if sights and not (word and deed in ("take", "wear") and _is_a_part(mention, sights[0])):
            # What a creature only has about it can be handled like any other thing.
            theirs = bool(word) and isinstance(sights[0].thing.it, Group)
            found = _at(idea, sights, said, scene, named=True)
            if found or not (theirs and deed in ("take", "taste", "wear", "open")):
                return found
        if word:
            if company and said.head and said.head.root in _KILLING:
                return None
            idea = suiting.with_a_tool(idea, said, scene)._replace(on=word)
            idea = suiting.for_a_thing(idea, "alive" in ideas.kinds_of(word))
            return invention.of([idea], scene, named=True)
    if deed == "wear" and idea.said and not mentions:
        return invention.of([Idea("prepare", said=idea.said)], scene)
    lacked = next((m.head.word for m in mentions[:1] if not roles.is_to_hand(m, scene)), "")
    definite = lacked and any(term.pointed for term in mentions[0].terms) and not said.light
    if definite and deed not in (*ideas.ON_CREATURES, *_WITH_NO_TARGET, "knock"):
        return Invention([], f"You see no {lacked} here.", idle=True)
    if sights := _taken_for_granted(said, scene, deed, bool(mentions) or idea.means != WITS):
        return _at(idea, sights, said, scene, named=False)
    if unaimed := _WITH_NO_TARGET.get(deed):
        return invention.of([Idea(unaimed, said=idea.said)], scene)
    if deed in ideas.ON_CREATURES:
        return Invention([], "There is nobody here for that.")
    if deed in ("take", "wear") and mentions:
        return Invention([], f"You see no {mentions[0].head.word} here to be had.", idle=True)
    if deed in ("burn", "break", "clean") and mentions:
        return Invention([], f"You see no {mentions[0].head.word} here.", idle=True)
    if idea.said and (mentions or idea.means != WITS):
        return invention.of([idea._replace(on="floor")], scene)._replace(idle=True)
    return Invention([], "Say what, or where.", idle=True)


def _is_a_part(mention: Mention, sight: Sight) -> bool:
    return mention.head.fit(lexicon.named(sight.thing.target.name)) < 0.8


def _company(scene: Scene) -> list[Sight]:
    groups = [s for s in scene.sights.values() if isinstance(s.thing.it, Group)]
    facing = scene.view.facing
    return [s for s in groups if not facing or s.thing.target.name == facing.name]


def _taken_for_granted(said: Sentence, scene: Scene, deed: Deed, equipped: bool) -> list[Sight]:
    """What is meant by "it", or by nothing at all."""
    company, sights, focus = _company(scene), scene.sights, scene.play.focus
    if company and (deed in (*ideas.ON_CREATURES, "call") or said.personal):
        return company
    if said.pronoun and focus and focus.id in sights:
        return [sights[focus.id]]
    if pressing := company if scene.view.facing else [sights[t.id] for t in scene.view.barring]:
        return pressing
    if deed in ("wedge", "knock", "peek"):
        return [sight for sight in sights.values() if isinstance(sight.thing.it, Link)]
    things = [sight for sight in sights.values() if isinstance(sight.thing.it, Feature)]
    aimed_at = {c.target.id for c in scene.prompt.choices if c.verb == "do" and c.target}
    shut = [sights[way.id] for way in scene.exits if way.barrier and way.id in sights]
    if not (said.pronoun or (equipped and deed in ("break", "open", "help", "use", "move"))):
        return []
    return (
        (shut * (not said.personal))
        or [s for s in things if s.thing.target.id in aimed_at]
        or things
    )


def _at(
    idea: Idea, sights: list[Sight], said: Sentence, scene: Scene, *, named: bool
) -> Invention | None:
    suited = [one for sight in sights[:3] if (one := suiting.suited(idea, sight, said, scene))]
    return invention.of(suited, scene, named=named) if suited else None
