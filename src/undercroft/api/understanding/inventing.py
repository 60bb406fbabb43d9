"""Reads a sentence as an idea that is on no menu."""

from typing import NamedTuple

from undercroft import english
from undercroft.adventure.contents import Feature, Group
from undercroft.adventure.places import Link
from undercroft.adventure.vocabulary import Trait
from undercroft.api.understanding import deeds, lexicon
from undercroft.api.understanding.lexicon import Term
from undercroft.api.understanding.meant import Meant
from undercroft.api.understanding.scene import Scene, Sight
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.moves import ideas
from undercroft.crawl.moves.ideas import Deed, Idea

_COSTLY: tuple[Deed, ...] = ("give", "burn", "break", "snare", "taste")
_AT_CREATURES: dict[Deed, Deed] = {
    **dict.fromkeys(("pelt", "douse", "cover", "knock", "poke"), "distract"),
    **dict.fromkeys(("jam", "wedge", "move"), "snare"),
    "burn": "frighten",
    "touch": "persuade",
}
_AT_THINGS: dict[Deed, Deed] = {"snare": "move", "wedge": "jam"}
_AS_SEARCHING: tuple[Deed, ...] = ("open", "touch", "move", "clean", "understand", "peek")
_COMMOTIONS: tuple[Deed, ...] = ("break", "burn", "move", "pelt", "douse", "knock")
_KILLING = tuple(map(lexicon.stem, ("attack", "kill", "fight", "stab", "slay", "cut_down")))
_NAMED = 0.54


class Invention(NamedTuple):
    options: list[Meant]
    reply: str | None = None
    on: str = ""
    named: bool = False
    """Its target was named outright."""
    equipped: bool = False
    """And so was its means."""
    vague: bool = False
    """Its deed is one that many of an adventure's own options could be called."""
    literal: bool = False
    """Its verb could hardly mean anything else."""
    topic: str = ""
    """What someone is asked about."""
    described: bool = False
    """Its target is only mentioned in the room's description."""
    idle: bool = False
    """It is only a guess at the verb, or next to nothing could come of it."""

    @property
    def evident(self) -> bool:
        """It is worth putting to the player, even beside a likelier option."""
        return bool(self.topic) or (
            bool(self.on) and not self.vague and (self.named or self.equipped)
        )


def invent(said: Sentence, scene: Scene) -> Invention | None:
    """None if the sentence has no deed that can be ruled on. Any other verb is to touch a thing."""
    known = deeds.deed_of(said, scene)
    if known is None and (said.head is None or said.head.means(*deeds.ON_THE_MENU)):
        return None
    deed = known or "touch"
    means, spent = deeds.means_of(said, scene, deed)
    nouns, topic = deeds.asked(said) if deed == "ask" else (said.nouns, "")
    amount = deeds.minutes(said) if deed == "wait" else sum(said.numbers[:1]) * (deed == "give")
    idea = Idea(deed, "", means, said.actor, amount, about=topic)
    aimed_at = [noun for noun in nouns if noun not in spent]
    invention = _aimed(idea, aimed_at, said, scene)
    if spent and means == ideas.WITS and not (invention and invention.on):
        invention = _aimed(idea, nouns, said, scene) or invention
    if invention is None or not (known or invention.named):
        return None
    vague, literal = deed in deeds.VAGUE, deeds.is_literal(said, deed)
    literal &= deed != "cross" or any(target.id == invention.on for target in scene.view.barring)
    idle = not known or (deed in ("take", "give") and means == ideas.WITS)
    idle &= invention.on in scene.sights or not known
    if any(sight.thing.target.id == invention.on for sight in _company(scene)):
        idle |= deed not in ideas.ON_CREATURES or (deed == "persuade" and not deeds.pleads(said))
    return invention._replace(
        equipped=bool(spent),
        vague=vague,
        literal=literal,
        topic=topic,
        idle=idle,
        described=bool(invention.on) and invention.on not in scene.sights,
    )


def _aimed(idea: Idea, nouns: list[Term], said: Sentence, scene: Scene) -> Invention | None:
    deed, company = idea.deed, _company(scene)
    if deed in ideas.UNAIMED:
        return _invention([Idea(deed, amount=idea.amount)], scene)
    spoken = deed in ("give", "persuade", "deceive", "frighten", "ask")
    if scene.view.facing and not spoken and lexicon.pattern("ruse").search(said.bare):
        return _ruse(idea, scene)
    if deed == "give" and said.others and not company:
        return Invention([], "What the party carries is shared already, and used when it can help.")
    social = deed in ideas.ON_CREATURES and deed not in ("give", "snare")
    sights = _named(nouns, said, scene, company if social and company else None)
    described = [n for n in nouns if ideas.in_the_setting(scene.play.delve, n.word)]
    # Of "the wet track", it is the track.
    word = next((n for n in described if all(n.word != other.after for other in described)), None)
    if deed == "give" and (company or idea.means == ideas.WITS):
        word = None
    if word and not (social and company) and not any(_is_called(s, nouns, scene) for s in sights):
        if company and said.head and said.head.root in _KILLING:
            return None
        if scene.view.facing and deed in _COMMOTIONS:
            return _ruse(idea, scene)
        deed = _AT_THINGS.get(deed, deed)
        verb = deeds.verb_of(said, word)
        return _invention([idea._replace(deed=deed, on=word.word, verb=verb)], scene, named=True)
    named, lacking = bool(sights), said.object and f"the {said.object.word}" in said.bare
    if not sights and lacking and not said.light and deed not in (*ideas.ON_CREATURES, "pelt"):
        if carried := _carried(said, scene):
            return Invention([], f"You can think of no use for {carried} here, by itself.")
        return Invention([], f"You see no {said.object and said.object.word} here.")
    if not (sights := sights or _taken_for_granted(said, scene, deed)):
        if deed == "pelt":
            return _invention([Idea("shout")], scene)
        nobody = deed in ideas.ON_CREATURES
        return Invention([], "There is nobody here for that." if nobody else "Say what, or where.")
    possible = [_suited(idea, sight, said, scene) for sight in sights[:3]]
    suited = [one for one in possible if one]
    return _invention(suited, scene, named=named) if suited else None


def _ruse(idea: Idea, scene: Scene) -> Invention:
    """With creatures in the way, what is done to the room is done for its effect on them."""
    deed: Deed = "frighten" if idea.deed == "burn" else "distract"
    return _invention([idea._replace(deed=deed, on=_company(scene)[0].thing.target.id)], scene)


def _carried(said: Sentence, scene: Scene) -> str:
    names = (thing.name for thing in scene.view.pack)
    name = next((n for n in names if said.object and said.object.root in lexicon.named(n)), "")
    return name and english.the(name[0].lower() + name[1:])


def _company(scene: Scene) -> list[Sight]:
    groups = [s for s in scene.sights.values() if isinstance(s.thing.it, Group)]
    facing = scene.view.facing
    return [s for s in groups if not facing or s.thing.target.name == facing.name]


def _named(
    nouns: list[Term], said: Sentence, scene: Scene, among: list[Sight] | None
) -> list[Sight]:
    """The things that fit best."""
    scores = {}
    for sight in among or scene.sights.values():
        key, door = sight.thing.target.id, isinstance(sight.thing.it, Link)
        score = sum(f for n in nouns if (f := n.fit(sight.names)) >= (0.75 if door else _NAMED))
        if door and said.headings:
            score = (score + 1) * (key.partition("-")[0] in said.headings)
        elif door and score:
            score += key == scene.way_back and "behind" in said.bare
            shut = any(way.id == key and way.barrier for way in scene.exits)
            score += (shut and deeds.deed_of(said, scene) != "wedge") / 2
        scores[key] = score
    best = max(scores.values(), default=0)
    return [scene.sights[key] for key, score in scores.items() if score and score > best - 0.1]


def _is_called(sight: Sight, nouns: list[Term], scene: Scene) -> bool:
    """Whether the words are its own, and not just those of something that stands near it."""
    if isinstance(sight.thing.it, Group):
        return any(noun.root in sight.names for noun in nouns)
    if sight.thing.target in scene.view.barring:
        return any(noun.fit(sight.names) > 0.7 for noun in nouns)
    own = lexicon.named(
        f"{sight.thing.target.name} {sight.text * isinstance(sight.thing.it, Feature)}"
    )
    return any(noun.root in own or noun.root == "door" for noun in nouns)


def _taken_for_granted(said: Sentence, scene: Scene, deed: Deed) -> list[Sight]:
    """What is meant by "it", or by nothing at all."""
    company, sights, focus = _company(scene), scene.sights, scene.play.focus
    if company and (deed in ideas.ON_CREATURES or said.personal):
        return company
    if said.pronoun and focus and focus.id in sights:
        return [sights[focus.id]]
    if pressing := company if scene.view.facing else [sights[t.id] for t in scene.view.barring]:
        return pressing
    if deed in ("wedge", "knock", "peek"):
        return [sight for sight in sights.values() if isinstance(sight.thing.it, Link)]
    return [s for s in sights.values() if isinstance(s.thing.it, Feature) and said.pronoun]


def _suited(idea: Idea, sight: Sight, said: Sentence, scene: Scene) -> Idea | None:
    """What an idea comes to with this target. None if that is on the menu already."""
    deed, means, (target, it, looks) = idea.deed, idea.means, sight.thing
    direct = said.object if said.object and said.object.fit(sight.names) >= _NAMED else None
    verb = deeds.verb_of(said, direct) if direct or (said.pronoun and not said.nouns) else ""
    if isinstance(it, Group):
        if deed == "open" and not scene.view.facing:
            return idea._replace(deed="persuade", on=target.id, verb="help")
        if deed in ("break", "open", "cross", "understand", "taste", "take"):
            return None
        verb = verb * (deed in ideas.ON_CREATURES)
        deed = "give" if (deed, means) == ("pelt", "food") else _AT_CREATURES.get(deed, deed)
        if deed == "give" and means == ideas.WITS:
            deed, verb = "persuade", "win over"
        elif deed == "give" and ideas.is_needed(scene.play.delve, means):
            deed, verb = "persuade", "appeal to"
    elif deed == "give" and means == ideas.WITS:
        deed, verb = "touch", "tend"
    elif (
        deed in ("jam", "snare", "pelt") and means == "rope" and {"gap", "water", "height"} & looks
    ):
        deed, verb = "cross", ""
    elif isinstance(it, Link):
        deed = "wedge" if deed in ("jam", "snare") else "break" if deed == "take" else deed
    else:
        verbs = {choice.verb for choice in scene.prompt.choices if choice.target == target}
        plain = "search" in verbs and "do" not in verbs and target not in scene.view.barring
        if (
            plain
            and deed in _AS_SEARCHING
            and not ideas.objection(scene.play.delve, idea._replace(on=target.id))
        ):
            return None
        deed = _AT_THINGS.get(deed, deed)
    if deed == "break" and means == ideas.WITS:
        tool: Trait = "blade" if said.head and said.head.means("v:cut", "v:attack") else "hammer"
        means = tool if scene.play.delve.with_trait(tool) else means
    return idea._replace(
        deed=deed, on=target.id, means=means, verb=verb * (deed not in ("give", "ask"))
    )


def _invention(possible: list[Idea], scene: Scene, *, named: bool = False) -> Invention:
    options, reply = [], None
    for idea in possible:
        if objection := ideas.objection(scene.play.delve, idea):
            reply = reply or scene.play.rules.narrator.event(objection)
        else:
            options.append(_meant(idea, scene))
    return Invention(options, None if options else reply, possible[0].on, named)


def _meant(idea: Idea, scene: Scene) -> Meant:
    delve, count = scene.play.delve, max(1, idea.amount)
    thing, means = ideas.thing_of(delve, idea), ideas.means_of(delve, idea)
    name = thing.target.name if thing else ""
    tool = delve.rules.narrator.words(means.name) if means and idea.means != ideas.WITS else ""
    if idea.deed == "give":
        sums = {
            "coins": delve.rules.reference.money(count),
            "food": english.counted(count, "ration"),
        }
        label = f"give {sums.get(idea.means, tool)} to {name}"
    else:
        label = f"{idea.words} {name}".strip() + f", with {tool}" * bool(tool)
    label += f" about {idea.about}" * bool(idea.about)
    by = f"{scene.view.hero(idea.by).name}: " if idea.by else ""
    costly = idea.deed in _COSTLY or idea.means == "food" or bool(means and means.spend)
    return Meant(f"try {idea}", english.capital(by + label), costly)
