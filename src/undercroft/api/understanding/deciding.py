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
_SURE, _VERY_SURE, _WORTH_OFFERING, _WORTH_GUESSING = 0.75, 0.85, 0.01, 0.08
"""Chances."""
_MOST_BOUGHT = 20


def decide(said: Sentence, scene: Scene) -> Understanding:
    readings = weighing.weighed(measured(said, scene))
    best, certainty = readings[0].reading, weighing.certainty(said, readings)
    if not (isinstance(best, Fit) and certainty > 0.5 and _is_plain(said, best)):
        if reply := answers.needs_no_move(said, scene):
            return Understanding(reply=reply, answered=True)
        has_its_verb = isinstance(best, Fit) and best.verb > GOOD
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


def _is_plain(said: Sentence, fit: Fit) -> bool:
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
    weighty = best.candidate.choice.verb in _WEIGHTY and not scene.view.fighting
    doubted = said.conditional or (weighty and said.text.endswith("?")) or _rivals(idea, best)
    settled = certainty >= (_VERY_SURE if weighty else _SURE) and _is_worded(said, best)
    settled &= not doubted
    reply = idea.reply if idea and idea.evident and not settled else None
    return replace(verdict(offered, settled), reply=reply, idea=max(certainty, best.score) < 0.5)


def _an_idea(
    said: Sentence, best: Invention, readings: Sequence[Weighed], certainty: float
) -> Understanding:
    """It is not acted on unasked where it could be one of the room's own options, reworded."""
    own = [one for _, one in readings if isinstance(one, Fit) and _is_own(one)]
    alike = [fit.candidate.meant for fit in own if fit.score >= (GOOD if best.topic else FAIR)]
    settled = len(best.options) == 1 and certainty >= _VERY_SURE and best.literal
    offered = _offered(said, readings, _WORTH_OFFERING if best.options else _WORTH_GUESSING)
    if best.options:
        offered = list(dict.fromkeys((*offered[:2], *alike[:1], *offered[2:])))[:3]
    reply = None if offered and certainty < _VERY_SURE and not best.evident else best.reply
    decided = verdict(offered, settled and not alike and not said.conditional)
    return replace(decided, reply=reply, idea=True)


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
    for chance, reading in readings:
        if isinstance(reading, Fit):
            if chance >= (least / 5 if _is_own(reading) else least) and not _is_loose(
                said, reading
            ):
                offered.append(_counted(said, reading.candidate))
        elif reading and reading.options and (chance >= least or reading.evident):
            offered[2:] = []
            offered += reading.options
    return offered[:3]


def _is_loose(said: Sentence, fit: Fit) -> bool:
    """A stray word or a name does not so much as suggest a final move, or one that it misses."""
    if not fit.score:
        return len(said.terms) < 2
    meant, is_a_move = fit.candidate.meant, bool(fit.candidate.choice.subject)
    return meant.final and (fit.score < GOOD or (is_a_move and not (said.head or meant.answer)))


def _is_own(fit: Fit) -> bool:
    return fit.candidate.choice.verb == "do"


def _is_worded(said: Sentence, fit: Fit) -> bool:
    """To name the thing that one of the room's own options is about does not choose it."""
    label = lexicon.profile_of(fit.candidate.core)
    if fit.candidate.choice.verb == "town" and not said.nouns:
        return said.head is not None and said.head.root == lexicon.stem("go_home")
    if not _is_own(fit):
        return fit.score >= 0.36
    return fit.score >= FAIR and (fit.verb > 0.4 or any(t.fit(label) > 0.4 for t in said.terms))


def _rivals(idea: Invention | None, fit: Fit) -> bool:
    """A plain idea is not passed over for an option that shares only its nouns, or only "ask"."""
    if idea is None or not idea.options or fit.score >= PLAIN:
        return False
    if idea.topic:
        return not any(t.fit(fit.candidate.deed) > 0.4 for t in lexicon.terms_in(idea.topic, True))
    return fit.verb < 0.4 and not idea.vague


def _stunts(said: Sentence, scene: Scene) -> list[Meant]:
    found: list[Meant] = []
    if said.head and said.head.root == "cast":
        return found
    nearest = lexicon.MEANINGS["in_a_fight"].get(deeds.deed_of(said, scene), "")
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
