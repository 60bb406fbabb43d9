"""Whether to act on the likeliest reading of a sentence, to offer a few, or to give up."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.api.understanding import answers, deeds, inventing, lexicon, ranking, weighing
from undercroft.api.understanding.inventing import Invention
from undercroft.api.understanding.meant import Meant, Understanding
from undercroft.api.understanding.ranking import FAIR, GOOD, PLAIN, Fit
from undercroft.api.understanding.scene import Candidate, Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.api.understanding.weighing import Weighed
from undercroft.crawl.moves import improvising

_MENUS = frozenset(lexicon.MEANINGS["menus"].split())
_DECLINING = lexicon.MEANINGS["declining"].split()
_WEIGHTY = lexicon.MEANINGS["weighty"].split()
_SURE, _VERY_SURE, _WORTH_OFFERING, _WORTH_GUESSING = 0.75, 0.85, 0.004, 0.05
"""Chances."""
_BEYOND_DOUBT = 0.93
_AT_ANY_FOE = ("fight-round", "fight-on", "volley", "attack", "hide")
_MOST_BOUGHT = 20


def decide(said: Sentence, scene: Scene) -> Understanding:
    quits = said.head and said.head.means("v:quit") and not said.nouns
    if quits and not (
        "withdraw" in scene.choices or scene.view.fighting or scene.prompt.interrupts
    ):
        return Understanding(reply=nothing_fits(said, scene))
    readings = weighing.weighed(measured(said, scene))
    best, certainty = readings[0].reading, weighing.certainty(said, readings)
    if not (isinstance(best, Fit) and certainty > 0.5 and _is_plain(said, best)):
        if reply := answers.needs_no_move(said, scene):
            return Understanding(reply=reply, answered=True)
        has_its_verb = isinstance(best, Fit) and max(best.verb, best.score, certainty - 0.3) > GOOD
        has_its_verb &= not (isinstance(best, Fit) and _is_a_ruse(said, best))
        if scene.view.fighting and not has_its_verb and (near := _stunts(said, scene)):
            likely = list(dict.fromkeys((*near, *_offered(said, readings, 0.3))))[:3]
            return Understanding(likely, reply="In a fight, this is the nearest thing.", idea=True)
        bare_verb = said.head and not said.nouns and said.head.means(*deeds.ON_THE_MENU)
        if (
            bare_verb
            and not any(isinstance(r, Fit) and r.verb > 0.7 for _, r in readings)
            and not isinstance(best, Invention)
        ):
            return Understanding(reply=nothing_fits(said, scene))
    if isinstance(best, Fit):
        return _an_option(said, scene, best, readings, certainty)
    if best:
        return _an_idea(said, best, readings, certainty)
    likely = _offered(said, readings, _WORTH_GUESSING)
    unclear = likely and not scene.play.why_not(said.text)
    reply = "That is not clear." if unclear else nothing_fits(said, scene)
    return Understanding(likely, reply=reply, idea=len(said.terms) > 1)


def _is_a_ruse(said: Sentence, fit: Fit) -> bool:
    """To kick a cart into them is not simply to strike them."""
    thing = said.object
    if not (thing and lexicon.pattern("ruse").search(said.bare)) or _is_own(fit):
        return False
    return thing.fit(lexicon.profile_of(fit.candidate.core)) < GOOD and not thing.means("f:arms")


def _is_plain(said: Sentence, fit: Fit) -> bool:
    if _is_a_ruse(said, fit):
        return False
    if fit.candidate.choice.verb in ("look", "search") and said.nouns:
        return fit.score >= GOOD and any(n.fit(fit.candidate.names) > 0.7 for n in said.nouns)
    return fit.score >= GOOD or _is_own(fit)


def _an_option(
    said: Sentence, scene: Scene, best: Fit, readings: Sequence[Weighed], certainty: float
) -> Understanding:
    offered = _offered(said, readings)
    if _is_loose(said, best) or not offered:
        return Understanding(offered, reply=None if offered else nothing_fits(said, scene))
    idea = next((one for _, one in readings if isinstance(one, Invention)), None)
    weighty = _is_weighty(best, scene)
    settled = certainty >= (_VERY_SURE if weighty else _SURE) and _is_worded(said, best, certainty)
    settled &= not (said.conditional or (weighty and said.text.endswith("?")))
    settled &= not (certainty < _BEYOND_DOUBT and _rivals(idea, best))
    settled &= not (_is_for_another(said, best, scene) or _could_be_a_spell(said, best, readings))
    reply = idea.reply if idea and idea.evident and not settled else None
    return replace(verdict(offered, settled), reply=reply, idea=max(certainty, best.score) < 0.5)


def _is_weighty(fit: Fit, scene: Scene) -> bool:
    verb = fit.candidate.choice.verb
    provoked = verb == "attack" and scene.view.facing is not None and fit.verb > PLAIN
    return verb in _WEIGHTY and not (scene.view.fighting or provoked)


def _is_for_another(said: Sentence, fit: Fit, scene: Scene) -> bool:
    """In "let her rest", it is not the party that does it."""
    if _is_own(fit) or scene.view.fighting or scene.prompt.interrupts:
        return False
    return bool(re.match("let (?:him|her|them) ", said.bare))


def _could_be_a_spell(said: Sentence, fit: Fit, readings: Sequence[Weighed]) -> bool:
    """As "shield up" could, from one who has a spell of that name."""
    if said.head is None or said.nouns or fit.candidate.choice.means:
        return False
    others = (one.candidate for _, one in readings if isinstance(one, Fit))
    return any(
        "v:cast" in one.deed and said.head.fit(lexicon.named(one.choice.means)) > 0.55
        for one in others
    )


def _an_idea(
    said: Sentence, best: Invention, readings: Sequence[Weighed], certainty: float
) -> Understanding:
    """It is not acted on unasked where it could be one of the room's own options, reworded."""
    own = [one for _, one in readings if isinstance(one, Fit) and _is_own(one)]
    alike = [fit.candidate.meant for fit in own if fit.score >= (GOOD if best.topic else FAIR)]
    settled = len(best.options) == 1 and certainty >= _VERY_SURE and best.literal
    if best.on:
        settled &= bool(best.topic) or not any(_is_aimed_at(fit, best) for fit in own)
    else:
        settled &= not (own and (said.nouns or said.pronoun))
    offered = _offered(said, readings, _WORTH_OFFERING if best.options else _WORTH_GUESSING)
    if best.options:
        offered = list(dict.fromkeys((*offered[:2], *alike[:1], *offered[2:])))[:3]
    likely = any(isinstance(one, Fit) and one.score >= 0.4 for _, one in readings)
    reply = None if likely and certainty < _VERY_SURE and not best.evident else best.reply
    decided = verdict(offered, settled and not alike and not said.conditional)
    return replace(decided, reply=reply, idea=True)


def _is_aimed_at(fit: Fit, idea: Invention) -> bool:
    """What is only described may belong to any of the room's own options."""
    target = fit.candidate.choice.target
    return idea.described or bool(target and target.id == idea.on)


def measured(said: Sentence, scene: Scene) -> list[tuple[weighing.Reading, weighing.Measures]]:
    fits = ranking.ranked(said, [*scene.candidates, *scene.journeys(said.terms)], scene)
    if not (fits and fits[0].score >= PLAIN and fits[0].candidate.choice.verb not in _MENUS):
        fits = _with_menus(said, scene, fits)
    invention = inventing.invent(said, scene) if improvising.VERB in scene.choices else None
    return weighing.measured(said, fits, invention, scene)


def fitting(said: Sentence, scene: Scene) -> list[Fit]:
    fits = ranking.ranked(said, [*scene.candidates, *scene.journeys(said.terms)], scene)
    return [fit for fit in fits if fit.score >= FAIR]


def _offered(
    said: Sentence, readings: Sequence[Weighed], least: float = _WORTH_OFFERING
) -> list[Meant]:
    offered: list[Meant] = []
    adrift = not any(isinstance(one, Fit) and one.score >= 0.4 for _, one in readings)
    for chance, reading in readings:
        if isinstance(reading, Fit):
            if chance >= (least / 5 if _is_own(reading) else least) and not _is_loose(
                said, reading
            ):
                offered.append(_counted(said, reading.candidate))
        elif reading and reading.options and (chance >= least or reading.evident or adrift):
            offered[2:] = []
            offered += reading.options
    if said.terms[1:]:
        spare = (one for _, one in readings if isinstance(one, Fit) and _is_own(one))
        offered += (
            fit.candidate.meant for fit in spare if least < 0.1 and not _is_loose(said, fit)
        )
    return list(dict.fromkeys(offered))[:3]


def _is_loose(said: Sentence, fit: Fit) -> bool:
    """A stray word or a name does not so much as suggest a final move, or one that it misses."""
    if not fit.score:
        return len(said.terms) < 2
    meant, is_a_move = fit.candidate.meant, bool(fit.candidate.choice.subject)
    return meant.final and (fit.score < GOOD or (is_a_move and not (said.head or meant.answer)))


def _is_own(fit: Fit) -> bool:
    return fit.candidate.choice.verb == "do"


def _is_worded(said: Sentence, fit: Fit, certainty: float) -> bool:
    """To name the thing that one of the room's own options is about does not choose it."""
    label = lexicon.profile_of(fit.candidate.core)
    if fit.candidate.choice.verb == "town" and not said.nouns:
        return "home" in said.bare.split()
    if not _is_own(fit):
        unheard = bool(said.nouns) and all(
            one < 0.3 for t, one in zip(said.terms, fit.terms, strict=True) if t in said.nouns
        )
        doubtful = weighing.clashes(said, fit) or (
            unheard
            and fit.candidate.choice.verb not in _AT_ANY_FOE
            and not fit.candidate.choice.target
        )
        return fit.score >= (0.6 if doubtful else FAIR if certainty > _BEYOND_DOUBT else 0.36)
    name = lexicon.named(fit.candidate.choice.target.name if fit.candidate.choice.target else "")
    telling = sum(t.fit(label) > 0.7 > t.fit(name) for t in said.terms)
    if said.head and said.head.means("v:look") and fit.verb < 0.7:
        return telling > 1
    if weighing.clashes(said, fit):
        return fit.score >= FAIR and telling > (certainty < _BEYOND_DOUBT)
    return fit.score >= FAIR and (fit.verb > (0.4 if certainty > 0.9 else 0.7) or telling > 0)


def _rivals(idea: Invention | None, fit: Fit) -> bool:
    """A plain idea is not passed over for an option that shares only its nouns, or only "ask"."""
    if idea is None or not idea.options or fit.score >= PLAIN:
        return False
    if idea.idle or weighing.restates(fit, idea):
        return False
    if idea.topic:
        return not any(t.fit(fit.candidate.deed) > 0.4 for t in lexicon.terms_in(idea.topic, True))
    return fit.verb < 0.4 and not idea.vague


def _stunts(said: Sentence, scene: Scene) -> list[Meant]:
    found: list[Meant] = []
    if said.head and said.head.root == "cast":
        return found
    deed = deeds.deed_of(said, scene)
    if deed == "break" and lexicon.pattern("ruse").search(said.bare):
        deed = "move"
    nearest = lexicon.MEANINGS["in_a_fight"].get(deed, "")
    for words in filter(None, nearest.split(", ")):
        instead = Sentence(words, scene)
        fits = _with_menus(instead, scene, fitting(instead, scene))
        found += [fit.candidate.meant for fit in fits if fit.score >= GOOD and fit.verb > 0.75][:1]
    return list(dict.fromkeys(found))[:3]


def verdict(offered: list[Meant], settled: bool, words: str = "") -> Understanding:
    """What is costly is put to the player alone, to be confirmed."""
    if settled:
        return Understanding(offered[:1], not offered[0].costly, words=words)
    return Understanding(offered, words=words)


def _with_menus(said: Sentence, scene: Scene, fits: list[Fit]) -> list[Fit]:
    """With what lies one step on, such as the spells behind "other magic"."""
    behind: list[Candidate] = []
    menus = [c for c in scene.candidates if c.choice.verb in _MENUS and not scene.prompt.interrupts]
    called_for = [menu for menu in menus if said.head and said.head.fit(menu.deed) > PLAIN]
    for menu in called_for or menus:
        for choice in scene.behind(menu.choice.id):
            one = scene.candidate(replace(choice, who=menu.choice.who, subject=menu.choice.subject))
            if choice.verb not in _DECLINING and any(
                t.fit(lexicon.profile_of(one.core)) > 0.7 for t in said.terms
            ):
                meant = replace(one.meant, choice=menu.choice.id, answer=choice.id)
                deed = lexicon.add(dict(one.deed), menu.deed, 0.9)
                behind.append(one._replace(meant=meant, deed=deed, heroes=menu.heroes + one.heroes))
    if not behind:
        return fits
    found = ranking.ranked(said, [*(fit.candidate for fit in fits), *behind], scene)
    opened = {f.candidate.meant.choice for f in found if f.candidate.meant.answer and f.score > 0.6}
    found = [f for f in found if f.candidate.meant.answer or f.candidate.meant.choice not in opened]
    return sorted(found, key=lambda fit: -round(fit.score, 3))


def _counted(said: Sentence, candidate: Candidate) -> Meant:
    """Six torches, where they come in threes, are two purchases."""
    meant, lot = candidate.meant, re.match(r"Buy (\d+) ", candidate.meant.label)
    if not (said.numbers and lot) or meant.answer:
        return meant
    times = max(1, min(-(-said.numbers[0] // int(lot[1])), _MOST_BOUGHT))
    return replace(meant, times=times, label=meant.label + f", {times} times over" * (times > 1))


def nothing_fits(said: Sentence, scene: Scene) -> str:
    view = scene.view
    if view.over:
        return "The game is over."
    if not scene.choices:
        return "There is nothing for you to choose just now."
    reason = scene.play.why_not(said.text)
    if not reason and scene.prompt.interrupts:
        reason = f"First: {scene.prompt.question}"
    elif not reason and view.fighting:
        reason = "You get no chance of it in this fight."
    elif not reason and said.headings - scene.headings:
        reason = f"You know of no way {min(said.headings)} from here."
    elif not reason and view.facing:
        reason = f"You have {view.facing.name} to deal with first."
    elif not reason and view.barring:
        reason = f"You have {view.barring[0].name} to deal with first."
    reason = reason or "Say it another way, or ask for help."
    return f"“{said.text[:80]}” is not something you can do now. {reason}"
