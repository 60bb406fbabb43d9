"""Where one move ends and the next begins, in a line that has several."""

import re

from undercroft.api.understanding import lexicon
from undercroft.api.understanding.answers import is_question
from undercroft.api.understanding.deciding import fitting
from undercroft.api.understanding.lexicon import pattern
from undercroft.api.understanding.ranking import GOOD, PLAIN
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence


def first_part(words: str, scene: Scene) -> tuple[str, str]:
    """A label may itself have "and" or "then" in it, so the whole is tried before its parts."""
    quoting = re.fullmatch(r'(?:(\w+): )?["“][^"“”]+["”],? (?:s?he )?(.{8,})', words, re.IGNORECASE)
    if quoting and scene.view.fighting:  # the deed is what follows the cry
        words = " ".join(filter(None, quoting.groups()))
    then = re.search(pattern("then").pattern, words[1:], re.IGNORECASE)
    asked, mark, after_it = re.sub(r"(?i)^(wh[^,?]*), ", r"\1? ", words).partition("? ")
    if mark and "?" not in after_it and is_question(question := Sentence(asked, scene)):
        told = Sentence(after_it, scene)
        if told.head and not is_question(told):
            meant = fitting(told, scene)
            if meant and meant[0].score >= PLAIN and told.nouns:
                return first_part(after_it, scene)
            # The question says what it is done to.
            subject = re.sub(rf"^(?:{pattern('asking').pattern})", "", question.plain)
            if fitting(Sentence(both := f"{after_it.rstrip('.!')} {subject}", scene), scene):
                return both, ""
    joint = then or re.search(r",? and |, ", words[1:], re.IGNORECASE)
    if joint is None:
        return words, ""
    first, rest = words[: joint.start() + 1], words[joint.end() + 1 :]
    one, two = Sentence(first, scene), Sentence(rest, scene)
    if pattern("forbidding").match(two.bare) and not one.terms:
        return rest, ""
    if not (one.terms and two.terms) or ("yes" in scene.choices and not then):
        return words, ""
    if one.bare in ("try", "go", "come") and not then:
        return words, ""
    whole = fitting(Sentence(words, scene), scene)
    if whole and whole[0].score >= (PLAIN if then or one.negated else 0.7):
        label = lexicon.profile_of(whole[0].candidate.core)
        spoken = (max(t.fit(label) for t in part.terms) for part in (one, two))
        if all(fit > GOOD for fit in spoken) and not one.negated:
            return words, ""
    if (_is_a_remark(one) or _is_a_remark(two)) and not one.negated:
        return words, ""
    if one.negated and (two.negated or not _is_an_order(two, scene) or _is_a_remark(two)):
        return (words, "") if scene.prompt.interrupts else (first, "")
    if pattern("forbidding").match(two.bare) and not (one.negated or _is_a_move(one, scene)):
        return rest, ""
    stopped = then and then[0].strip() in ".!"
    if stopped and not ((one.negated or _is_a_move(one, scene)) and _is_a_move(two, scene)):
        return words, ""
    if one.negated or (joint[0] == ", " and two.head and pattern("dismissing").match(one.bare)):
        return first_part(rest, scene) if len(rest) < 200 else (first, "")
    if then and (then[0].strip()[-1] not in ".!" or (one.head and fitting(one, scene))):
        return first, rest
    if not (two.head and one.head):
        return words, ""
    before, after = fitting(one, scene), fitting(two, scene)
    if not (before and before[0].score >= 0.6 and before[0].verb > 0.7):
        return words, ""
    chosen = before[0].candidate.choice
    same = after and after[0].candidate.choice.id == chosen.id
    part_of_more = whole and whole[0].candidate.choice.verb == "do" != chosen.verb
    moves_on = two.headings or (after and after[0].score >= 0.6 and after[0].verb > 0.7)
    return (first, rest) if moves_on and not (same or part_of_more or two.negated) else (words, "")


def _is_an_order(said: Sentence, scene: Scene) -> bool:
    """After a "don't", words with no verb must say outright what is wanted instead."""
    plain = (fit.score >= GOOD for fit in fitting(said, scene))
    return bool(said.head or said.headings or any(plain))


def _is_a_remark(said: Sentence) -> bool:
    return bool(pattern("remark").match(said.plain))


def _is_a_move(said: Sentence, scene: Scene) -> bool:
    """And not a remark, or a reason for what went before."""
    if said.negated or _is_a_remark(said):
        return False
    best = next(iter(fitting(said, scene)), None)
    return bool(best and best.score >= 0.4 and best.verb > 0.7) or scene.prompt.interrupts
