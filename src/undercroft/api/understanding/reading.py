"""From a line of words to what is meant by it. Nothing here changes the game."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from undercroft import english, limits
from undercroft.adventure.contents import Group
from undercroft.api.understanding import answers, knowledge, lexicon
from undercroft.api.understanding.deciding import decide, fitting, nothing_fits, verdict
from undercroft.api.understanding.lexicon import pattern
from undercroft.api.understanding.meant import Meant, Understanding
from undercroft.api.understanding.ranking import GOOD, Fit
from undercroft.api.understanding.replying import yes_or_no
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.api.understanding.splitting import first_part
from undercroft.crawl.moves import ideas, improvising, objections
from undercroft.crawl.playthrough import Choice, Playthrough, Prompt


def understand(
    words: str, play: Playthrough, prompt: Prompt, numbered: Sequence[Choice] = ()
) -> Understanding:
    """`prompt` is the asker's own. `numbered` has its choices in the order that they are shown."""
    words = words.strip()
    if exact := _by_id(words, prompt, numbered):
        return Understanding([exact], sure=not exact.final, words=words)
    limits.within(len(words), limits.SAID_LENGTH, "characters in what you say")
    scene = Scene(play, prompt)
    bare = english.bare_words(words)
    if labelled := [c for c in prompt.choices if bare and english.bare_words(c.label) == bare]:
        return verdict([scene.candidate(c).meant for c in labelled[:3]], not labelled[1:], words)
    first, rest = first_part(words, scene)
    return replace(_read(Sentence(first, scene), scene), words=first, rest=rest)


def _by_id(words: str, prompt: Prompt, numbered: Sequence[Choice]) -> Meant | None:
    """A number or an id is as good as pressing the button."""
    choices, (first, _, rest) = prompt.choices, words.partition(" ")
    if len(choices) == 1 and choices[0].default is not None:
        text = rest if first == choices[0].id else words
        limits.within(len(text), limits.TEXT_LENGTH, "characters of text")
        return Meant.of(choices[0], text)
    name = first.lower().rstrip(".!")
    known = {c.id.lower(): c for c in choices} | {str(n): c for n, c in enumerate(numbered, 1)}
    if not (choice := known.get("look" if name == "l" else name)) or (
        rest and choice.default is None
    ):
        return None
    limits.within(len(rest), limits.TEXT_LENGTH, "characters of text")
    if choice.verb == improvising.VERB and rest:
        spelt_out = re.fullmatch(r"(\w+) (?:on|with|count|said):.*", rest)
        return Meant.of(choice, rest) if spelt_out and spelt_out[1] in ideas.DEEDS else None
    if choice.verb == "travel" and not re.fullmatch(r"|out|back|onward|\S*\d\S*", rest):
        return None
    return Meant.of(choice, rest)


def _read(said: Sentence, scene: Scene) -> Understanding:
    if scene.prompt.interrupts and (decided := yes_or_no(said, scene)):
        return decided
    put_to_them = "you" in said.plain.split() and _is_an_option(said, scene)
    if not put_to_them and (reply := answers.answer(said, scene)):
        return Understanding(_put_to_them(said, scene), reply=reply, answered=True)
    if answers.is_question(said):
        if "rumours" in scene.choices and any(term.means("n:rumours") for term in said.terms):
            return verdict([Meant.of(scene.choices["rumours"])], settled=True)
        if _is_an_option(said, scene):
            return decide(Sentence(f"ask {said.text.rstrip('?')}", scene), scene)
        company = scene.view.groups or any(c.label.startswith("Ask ") for c in scene.prompt.choices)
        if not ({"you", "your"} & {*said.plain.split()} and company) or said.actor:
            return _wondering(said, scene, fitting(said, scene))
        said = Sentence(f"ask them {said.text.rstrip('?')}", scene)
    if said.negated and not _labelled_so(said, scene):
        refusal = [c.meant for c in scene.candidates if "v:refuse" in c.deed]
        offered = list(dict.fromkeys((*refusal[:1], *_instead(said, scene))))
        return Understanding(offered, reply="Very well: you do not.", answered=True)
    if said.head and said.head.root == "haggl" and (scene.prompt.interrupts or not scene.view.area):
        return Understanding(reply="You try to beat the price down, but it stands as it is marked.")
    if len(said.terms) < 3 and said.headings and said.headings.isdisjoint(scene.headings):
        return Understanding(reply=nothing_fits(said, scene))
    return decide(said, scene)


def _put_to_them(said: Sentence, scene: Scene) -> list[Meant]:
    """A question with "you" in it may have been meant for someone who is here."""
    if {"you", "your"}.isdisjoint(said.plain.split()):
        return []
    asking = (c for c in scene.candidates if c.choice.label.startswith(("Ask ", "Talk ")))
    return [one.meant for one in asking if not one.meant.final][:3]


def _instead(said: Sentence, scene: Scene) -> list[Meant]:
    """What the last words may ask for, after a "not" in the first."""
    _, comma, last = said.plain.rpartition(" , ")
    if not comma or (wanted := Sentence(last, scene)).negated or not wanted.head:
        return []
    fits = (fit for fit in fitting(wanted, scene) if fit.verb > 0.7)
    return [fit.candidate.meant for fit in fits if not fit.candidate.meant.final][:2]


def _is_an_option(said: Sentence, scene: Scene) -> bool:
    """The very question is on the menu, to be put to someone."""
    for one in scene.candidates:
        if one.choice.verb == "do" and one.choice.label.startswith("Ask "):
            topic = [t for t in one.core[1:] if t.root not in ("where", "how", "whi", "when")]
            spoken = lexicon.profile_of(said.terms)
            if topic and 2 * sum(t.fit(spoken) > 0.7 for t in topic) >= len(topic):
                return True
    return False


def _labelled_so(said: Sentence, scene: Scene) -> bool:
    """Some options are themselves not to do something."""
    fits = fitting(said, scene)
    return bool(fits and pattern("negation").match(fits[0].candidate.meant.label.lower()))


def _wondering(said: Sentence, scene: Scene, fits: list[Fit]) -> Understanding:
    """A question that is none of the usual ones. What might answer it is offered, never done."""
    offered = [
        fit.candidate.meant for fit in fits if fit.score >= 0.3 and not fit.candidate.meant.costly
    ]
    own = (c for c in scene.candidates if c.choice.verb == "do" and c.choice.label[:4] == "Ask ")
    offered = list(dict.fromkeys((*offered, *(one.meant for one in own if not one.meant.final))))
    priced = [
        fit.candidate.choice for fit in fits[:1] if re.search(r"\d", fit.candidate.choice.label)
    ]
    reply = knowledge.about(said, scene) or answers.rule(said, scene)
    if priced and {"much", "cost", "price"} & {*said.plain.split()}:
        reply = english.sentence(priced[0].label)
    if fits and fits[0].candidate.choice.note and {"long", "risky", "hard"} & said.words:
        reply = english.sentence(fits[0].candidate.meant.label)
    if not reply and (said.pronoun or {"they", "he", "she"} & {*said.plain.split()}):
        reply = knowledge.company(scene)
    groups = [s.thing.target for s in scene.sights.values() if isinstance(s.thing.it, Group)]
    if groups and improvising.VERB in scene.choices and not said.actor:
        topic = " ".join(term.word for term in said.terms[:12])
        idea = ideas.Idea("ask", groups[0].id, about=topic)
        if not objections.to(scene.play.delve, idea):
            asking = Meant(f"try {idea}", f"Ask {groups[0].name}")
            offered = [*offered[:2], asking]
    if fits and fits[0].score >= GOOD and fits[0].candidate.choice.verb in ("rumours", "bookish"):
        return Understanding(offered[:1], sure=bool(offered))
    reply = reply or "You do not know that yet." + " You might find out." * bool(offered)
    return Understanding(offered[:3], reply=reply, answered=True)
