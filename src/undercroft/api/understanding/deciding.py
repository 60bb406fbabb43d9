"""Whether to act on the likeliest reading of a sentence, to offer a few, or to give up."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from undercroft.api.understanding import (
    answers,
    deeds,
    inventing,
    lexicon,
    measures,
    offering,
    ranking,
    weighing,
)
from undercroft.api.understanding.invention import Invention
from undercroft.api.understanding.meant import Meant, Understanding
from undercroft.api.understanding.ranking import FAIR, GOOD, PLAIN, Fit
from undercroft.api.understanding.scene import Candidate, Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.api.understanding.weighing import Weighed
from undercroft.crawl.moves import improvising

_MENUS = frozenset(lexicon.MEANINGS["menus"].split())
_DECLINING = lexicon.MEANINGS["declining"].split()
_WEIGHTY = lexicon.MEANINGS["weighty"].split()
_SURE, _VERY_SURE, _WORTH_CONFIRMING = 0.8, 0.88, 0.7
"""Chances."""
_BEYOND_DOUBT, _OUT_OF_QUESTION = 0.97, 0.99
_THIN, _SURE_OF_LITTLE, _SURE_OF_LESS = 0.33, 0.85, 0.92
"""A score, and the chance that is needed to act on one as low: more if the verb is amiss too."""
_BLOWS = ("strike", "shoot", "fight-round")


def decide(said: Sentence, scene: Scene) -> Understanding:
    quits = said.head and said.head.means("v:quit") and not said.nouns
    if quits and not (
        "withdraw" in scene.choices or scene.view.fighting or scene.prompt.interrupts
    ):
        return Understanding(reply=nothing_fits(said, scene))
    found = measured(said, scene)
    astray, weighed = _astray(found), weighing.weighed(said, found)
    heard = _decided(said, scene, weighing.pooled(said, weighed, astray), astray)
    confirming = len(heard.options) == 1 and heard.options[0].costly and not heard.idea
    if heard.sure or confirming or (not heard.options and len(said.terms) < 3):
        return heard
    if heard.answered:
        weighed = [one for one in weighed if one.chance >= offering.REAL]
    return replace(heard, options=offering.topped_up(said, heard.options, weighed))


def _decided(
    said: Sentence, scene: Scene, readings: Sequence[Weighed], astray: Sequence[Fit]
) -> Understanding:
    certainty, best = readings[0]
    if not (isinstance(best, Fit) and certainty > 0.35 and _is_plain(said, best)):
        if reply := answers.needs_no_move(said, scene):
            return Understanding(reply=reply, answered=True)
        bare_verb = said.head and not said.nouns and said.head.means(*deeds.ON_THE_MENU)
        if (
            bare_verb
            and not any(isinstance(r, Fit) and r.verb > 0.7 for _, r in readings)
            and not isinstance(best, Invention)
        ):
            return Understanding(reply=nothing_fits(said, scene))
    if isinstance(best, Fit):
        return _an_option(said, scene, best, readings, astray=any(one is best for one in astray))
    if best:
        return _an_idea(said, best, readings)
    likely = offering.offered(said, readings, offering.REAL)
    unclear = likely and not scene.play.why_not(said.text)
    wordy = said.head and said.terms[2:] and not scene.prompt.interrupts
    reply = nothing_fits(said, scene)
    if unclear and not (wordy and scene.view.phase == "town"):
        reply = "You can see no way to bring that about here." if wordy else "That is not clear."
    return Understanding(likely, reply=reply, idea=len(said.terms) > 1)


def _astray(found: Sequence[tuple[measures.Reading, measures.Measures]]) -> list[Fit]:
    """Those of the story's options that leave out something that is plainly part of the deed."""
    evident = any(isinstance(one, Invention) and one.evident for one, _ in found)

    def strays(fit: Fit, values: measures.Measures) -> bool:
        unlike = evident and values.get("own-verbs-left") and fit.score < GOOD
        return bool(unlike or values.get("own-seen-left") or values.get("own-all-left"))

    return [f for f, values in found if isinstance(f, Fit) and f.score < 0.7 and strays(f, values)]


def _is_plain(said: Sentence, fit: Fit) -> bool:
    if fit.candidate.choice.verb in ("look", "search") and said.nouns:
        return any(n.fit(fit.candidate.names) > 0.45 for n in said.nouns)
    return fit.score >= GOOD or fit.is_own


def _an_option(
    said: Sentence, scene: Scene, best: Fit, readings: Sequence[Weighed], *, astray: bool
) -> Understanding:
    offered, certainty = offering.offered(said, readings), readings[0].chance
    if offering.is_loose(said, best) or not offered:
        return Understanding(offered, reply=None if offered else nothing_fits(said, scene))
    idea = next((one for _, one in readings if isinstance(one, Invention)), None)
    weighty = _is_weighty(best, scene)
    enough = _WORTH_CONFIRMING if offered[0].costly else _VERY_SURE if weighty else _SURE
    if idea and idea.evident and idea.options and not idea.idle and (best.is_own or idea.stunt):
        enough = max(enough, _BEYOND_DOUBT if _is_partial(said, best) else _SURE)
    if idea and idea.options and not idea.idle and not offered[0].costly:
        enough = max(enough, _OUT_OF_QUESTION * astray)
    settled = certainty >= enough and best.score >= (
        0.1 if best.is_own or certainty > 0.95 else FAIR
    )
    settled &= not said.denied or bool(lexicon.pattern("denial").search(offered[0].label.lower()))
    settled &= not (said.conditional or (weighty and said.text.endswith("?")))
    if idea and idea.stunt and idea.named and idea.reply and best.candidate.choice.verb in _BLOWS:
        return Understanding(offered, reply=idea.reply, idea=True)  # a foiled stunt is no blow
    settled &= not (weighty and best.score < 0.4 and _is_partial(said, best) and said.object)
    settled &= not (_is_for_another(said, best, scene) or _only_names_it(said, best))
    settled &= offered[0].costly or not _is_risky(said, best, readings)
    reply = idea.reply if idea and idea.evident and not settled and certainty < 0.7 else None
    return replace(verdict(offered, settled), reply=reply, idea=max(certainty, best.score) < 0.5)


def _is_risky(said: Sentence, best: Fit, readings: Sequence[Weighed]) -> bool:
    """It is likeliest more for want of a rival than for its words, or they point the other way."""
    certainty, label = readings[0].chance, best.candidate.choice.label
    rivals = [one for chance, one in readings[1:] if isinstance(one, Fit) and chance > 0.02]
    outworded = any(one.score > best.score and one.verb > best.verb + 0.5 for one in rivals)
    sparing = label.startswith("Give up") and lexicon.pattern("sparing").search(said.plain)
    daring = best.candidate.choice.verb == "attack" and "challenge" in said.words
    target = best.candidate.choice.target
    underling = target and target.kind == "foe" and re.search(r"\d", label)
    if underling and lexicon.pattern("leading").search(said.plain):
        return True
    thin = best.score < _THIN and certainty < (_SURE_OF_LITTLE if best.verb else _SURE_OF_LESS)
    return bool(thin or sparing or daring or (outworded and certainty < _BEYOND_DOUBT))


def _is_partial(said: Sentence, fit: Fit) -> bool:
    """The sentence's verb, or its object, is nothing like any word of the option's."""
    missed = said.object and fit.terms[said.terms.index(said.object)] < 0.4
    return fit.verb < 0.4 or bool(missed)


def _is_weighty(fit: Fit, scene: Scene) -> bool:
    verb = fit.candidate.choice.verb
    provoked = verb == "attack" and scene.view.facing is not None and fit.verb > PLAIN
    provoked &= fit.score >= GOOD
    return verb in _WEIGHTY and not (scene.view.fighting or provoked)


def _is_for_another(said: Sentence, fit: Fit, scene: Scene) -> bool:
    """In "let her rest", it is not the party that does it."""
    if fit.is_own or scene.view.fighting or scene.prompt.interrupts:
        return False
    return bool(re.match("let (?:him|her|them) ", said.bare))


def _only_names_it(said: Sentence, fit: Fit) -> bool:
    """To name the thing that one of the story's own options is about does not choose it."""
    target = fit.candidate.choice.target
    if fit.candidate.choice.verb == "town" and not said.nouns:
        return "home" not in said.words
    name = lexicon.named(target.name if target else "")
    return fit.is_own and all(term.fit(name) > 0.7 and not term.verb for term in said.terms)


def _an_idea(said: Sentence, best: Invention, readings: Sequence[Weighed]) -> Understanding:
    """It is acted on unasked only if its words could hardly mean anything else."""
    certainty = readings[0].chance
    settled = len(best.options) == 1 and certainty >= _VERY_SURE
    own = [one for _, one in readings if isinstance(one, Fit) and one.is_own]
    near = any(fit.score >= FAIR or _is_aimed_at(fit, best) for fit in own)
    near &= not (best.topic and best.deed == "ask")
    settled |= len(best.options) == 1 and best.literal and len(said.terms) < 3 and certainty > _SURE
    settled &= not (said.conditional or said.denied)
    settled &= (best.literal or any(one.costly for one in best.options)) and not near
    offered = offering.offered(said, readings, offering.SLIM if best.options else offering.REAL)
    likely = any(isinstance(one, Fit) and one.score >= 0.4 for _, one in readings)
    if best.stunt and best.reply and not likely and certainty > _WORTH_CONFIRMING:
        offered = []
    plain = best.evident or (best.stunt and best.named)
    reply = None if likely and offered and certainty < _VERY_SURE and not plain else best.reply
    return replace(verdict(offered, settled), reply=reply, idea=True)


def _is_aimed_at(fit: Fit, idea: Invention) -> bool:
    """What is only described may belong to any of the room's own options."""
    target = fit.candidate.choice.target
    return idea.described or bool(target and target.id == idea.on)


def measured(said: Sentence, scene: Scene) -> list[tuple[measures.Reading, measures.Measures]]:
    fits = ranking.ranked(said, [*scene.candidates, *scene.journeys(said.terms)], scene)
    if not (fits and fits[0].score >= PLAIN and fits[0].candidate.choice.verb not in _MENUS):
        fits = _with_menus(said, scene, fits)
    invention = inventing.invent(said, scene) if improvising.VERB in scene.choices else None
    return measures.measured(said, fits, invention, scene)


def fitting(said: Sentence, scene: Scene) -> list[Fit]:
    fits = ranking.ranked(said, [*scene.candidates, *scene.journeys(said.terms)], scene)
    return [fit for fit in fits if fit.score >= FAIR]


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
        reason = "Say whom you attack, or what you try and with what."
    elif not reason and view.phase == "town":
        return _in_town(said)
    elif not reason and said.headings - scene.headings:
        reason = f"You know of no way {min(said.headings)} from here."
    elif not reason and view.facing:
        reason = f"You have {view.facing.name} to deal with first."
    elif not reason and view.barring:
        reason = f"You have {view.barring[0].name} to deal with first."
    reason = reason or "Say it another way, or ask for help."
    return f"“{said.text[:80]}” is not something you can do now. {reason}"


def _in_town(said: Sentence) -> str:
    replies: list[list[str]] = lexicon.GRAMMAR["in_town"]
    return next(reply for shape, reply in replies if lexicon.compiled(shape).search(said.bare))
