"""Words that answer a question which the game has put."""

import re

from undercroft.api.understanding import answers, lexicon, ranking
from undercroft.api.understanding.lexicon import pattern
from undercroft.api.understanding.meant import Meant, Understanding
from undercroft.api.understanding.ranking import PLAIN
from undercroft.api.understanding.scene import Scene
from undercroft.api.understanding.sentence import Sentence
from undercroft.crawl.playthrough import Playthrough, Prompt

_DECLINING = lexicon.MEANINGS["declining"].split()
_CLEAR = 0.3


def yes_or_no(said: Sentence, scene: Scene) -> Understanding | None:
    """None if the words are neither, and the question has other answers."""
    choices, plain = scene.choices, said.plain
    if answers.is_question(said):
        return None

    def taken(choice: str, *, outright: bool = True) -> Understanding:
        """The question is itself a confirmation of its cost, if it is answered outright."""
        meant = Meant.of(choices[choice])
        return Understanding([meant], sure=not (meant.final if outright else meant.costly))

    pair = [c for c in scene.candidates if c.choice.id in ("yes", "no")]
    if pair[1:] and (pattern("undecided").search(plain) or said.conditional):
        return Understanding([one.meant for one in pair])
    # Neither "yes, I don't mind" nor "we are not murderers" is a no.
    unhedged = said.bare * (not re.match("(?:yes|yeah|yep|sure) , (?!no)", plain))
    last = plain.rpartition(" , ")[2]
    plain = last if last in ("yes", "no", "yeah", "nope", "nah", "sure") else plain
    forms = said.text.lower(), plain, unhedged * (not unhedged.startswith("not "))
    no = any(pattern("no").match(text) for text in forms)
    if "always-share" in choices and (pattern("always").search(plain) or "ask" in said.profile):
        return taken("always-share")
    if "never" in choices and pattern("never").search(plain):
        return taken("always" if pattern("yes").match(plain) and "never" not in plain else "never")
    if "always" in choices and pattern("always").search(plain):
        return taken("never" if no else "always")
    if not pair[1:]:
        declining = next((c.id for c in choices.values() if {c.id, c.verb} & {*_DECLINING}), "")
        brief = len(said.terms) < 4 and not said.others
        others = [one for one in scene.candidates if one.choice.id != declining]
        unclaimed = declining != "fail" or all(
            fit.score < ranking.GOOD for fit in ranking.ranked(said, others, scene)
        )
        return taken(declining) if no and declining and brief and unclaimed else None
    scores = {fit.candidate.choice.id: fit.score for fit in ranking.ranked(said, pair, scene)}
    lead = scores.get("yes", 0) - scores.get("no", 0)
    if plain.startswith("let ") and choices["no"].label.startswith(("Let ", "Suffer")):
        lead = -1
    if "spare-yes" in {one.choice.verb for one in pair} and said.negated and said.head:
        return taken("yes" if said.head.means("v:attack") else "no", outright=False)
    if said.negated and not no and not pattern("yes").match(plain) and lead > -_CLEAR:
        return Understanding([one.meant for one in pair])
    if said.negated and lead < -_CLEAR:
        return taken("yes", outright=False)
    if no and not (plain.startswith("no ,") and lead >= PLAIN):
        return taken("no")
    if not no and pattern("yes").match(plain) and lead > -_CLEAR:
        return taken("yes")
    unopposed = abs(lead) > _CLEAR / 2 and min(scores.get(one, 0) for one in ("yes", "no")) < 0.05
    if not no and (abs(lead) > _CLEAR or unopposed):
        return taken("yes" if lead > 0 else "no", outright=False)
    return Understanding([one.meant for one in (pair[::-1] if lead < 0 else pair)])


def follow_up(words: str, play: Playthrough, prompt: Prompt, *, by_anyone: bool) -> Meant | None:
    """The answer to "on whom?", if the words that led to the question have given it already."""
    scene = Scene(play, prompt)
    said = Sentence(words, scene)
    heroes = set(said.others or [said.actor] * by_anyone)
    scores = []
    for one in scene.candidates if "yes" not in scene.choices else ():
        target = one.choice.target
        names = lexicon.named(target.name) if target and target.kind != "hero" else {}
        score = sum(noun.root in names for noun in said.nouns) + len(heroes & {*one.heroes})
        scores.append((score, one.meant))
    best = max((score for score, _ in scores), default=0)
    found = [meant for score, meant in scores if score == best > 0]
    return found[0] if len(found) == 1 else None
