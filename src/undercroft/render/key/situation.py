"""The story as the referee runs it: its people, its truth, its clock and its endings."""

from collections.abc import Iterator

from undercroft import english
from undercroft.adventure.contents import Clue
from undercroft.adventure.effects import Effect
from undercroft.adventure.story import MISTAKEN, SECRET, CastMember, ClockStep, Conclusion, Ending
from undercroft.crawl.protocol.ruleset import Ruleset
from undercroft.render.key.outcomes import outcome
from undercroft.render.key.phrasing import Phrasing
from undercroft.render.key.runs import (
    Words,
    area,
    around,
    aside,
    bold,
    listed,
    sentence,
    spans,
    told,
)
from undercroft.render.key.structure import Bullet, Section

SITUATION, CLOCK, ENDINGS = "The situation", "The clock", "Endings"
PLAYTEST = "The playtest"


def cast(phrasing: Phrasing) -> Section:
    members = phrasing.site.adventure.story.cast
    return Section("The cast", bullets=tuple(_member(phrasing, member) for member in members))


def _member(phrasing: Phrasing, member: CastMember) -> Bullet:
    where = member.area or phrasing.site.home.get(member.group or "")
    return Bullet(
        phrasing.line(
            sentence(bold(member.name), around(", ", member.role), aside(area(where or ""))),
            sentence(member.manner),
            sentence(around("wants ", member.want)),
            sentence(around("knows: ", member.knows)),
        )
    )


def inquiry(phrasing: Phrasing, title: str) -> Section:
    story = phrasing.site.adventure.story
    truth = next(conclusion for conclusion in story.conclusions if conclusion.id == story.truth)
    gains = tuple(e for e in truth.effects if e.do != "learn" or e.clue != SECRET)
    uses = phrasing.places(phrasing.index.uses["clue", SECRET])
    paragraphs = (
        phrasing.line(
            bold(story.question),
            sentence(story.secret or truth.text),
        ),
        phrasing.line(
            "Once they hold any evidence, the players may state a conclusion.",
            sentence(around("the right one matters in ", uses)),
            around("If they are right: ", outcome(phrasing, gains)),
            sentence(around("a wrong one matters in ", _mistake_matters(phrasing))),
        ),
    )
    false = [conclusion for conclusion in story.conclusions if conclusion is not truth]
    bullets = (
        *(_evidence(phrasing, clue) for clue in phrasing.site.evidence.values()),
        *(_false(phrasing, conclusion) for conclusion in false),
    )
    return Section(title, paragraphs=paragraphs, bullets=bullets)


def _mistake_matters(phrasing: Phrasing) -> Words:
    index, flag = phrasing.index, ("flag", MISTAKEN)
    return listed([phrasing.places(index.uses[flag]), "the ending" * (flag in index.decisive)])


def _evidence(phrasing: Phrasing, clue: Clue) -> Bullet:
    where = around(" in ", phrasing.places(phrasing.index.homes("clue", clue.id)))
    return Bullet(phrasing.line(sentence(bold("Evidence"), where), told(clue.text)))


def _false(phrasing: Phrasing, conclusion: Conclusion) -> Bullet:
    against = (c for c in phrasing.site.evidence.values() if c.fits and conclusion.id not in c.fits)
    homes = (home for clue in against for home in phrasing.index.homes("clue", clue.id))
    return Bullet(
        phrasing.line(
            bold("False."),
            sentence(conclusion.text),
            sentence(around("ruled out in ", phrasing.places(homes))),
            around("Its price: ", outcome(phrasing, conclusion.effects)),
        )
    )


def clock(phrasing: Phrasing, ruleset: Ruleset) -> Section:
    adventure = phrasing.site.adventure
    if not adventure.story.clock or not ruleset.house(adventure.house_rules).get("clock", True):
        return Section(CLOCK)
    trip = 0 if adventure.story.shut_in else ruleset.town.trip_minutes
    lead = phrasing.line(
        "It runs from when the party first goes in. Signs that they miss are told on their return.",
        "Those who have been beaten take no part in it.",
        sentence(
            f"a rest takes {english.duration(ruleset.fortunes.rest_minutes)}",
            f", and a trip to town about {english.duration(trip)}" * bool(trip),
        )
        * phrasing.reference.has_figures,
        _leeway(adventure.story.steps, ruleset.fortunes.rest_minutes)
        * phrasing.reference.has_figures,
    )
    steps = tuple(_step(phrasing, step) for step in adventure.story.steps)
    return Section(CLOCK, paragraphs=(lead,), bullets=steps, numbered=True)


def _leeway(steps: list[ClockStep], rest: int) -> str:
    """Why the last step comes so long after the others, or that it does not."""
    if steps[-1].minutes <= rest:
        return "The last step leaves no time to rest."
    return "The early steps come as they explore, and the last waits long enough for a rest."


def _step(phrasing: Phrasing, step: ClockStep) -> Bullet:
    uses = dict.fromkeys(filter(None, phrasing.index.uses["flag", step.id]))
    rooms = sorted(uses, key=lambda room: (len(room), room))
    endings = phrasing.site.adventure.story.endings
    best = [ending.needs for ending in endings if ending.rank == "best"]
    costly = bool(best) and all(needs and step.id in needs.unless for needs in best)
    idle = not (step.text or step.effects or rooms or costly)
    text = phrasing.line(
        sentence(
            bold(f"After {english.duration(step.minutes)}"),
            around(": ", step.name),
            aside(phrasing.needs(step.needs)),
        ),
        told(step.sign),
        sentence(step.text),
        outcome(phrasing, tuple(e for e in step.effects if not _goes_without_saying(step, e))),
        "The best ending is lost." * costly + "It is only a warning." * idle,
        sentence(around("see ", spans(rooms))),
    )
    return Bullet(text, "event")


def _goes_without_saying(step: ClockStep, effect: Effect) -> bool:
    return effect.do == "send" and f"[[{effect.area}]]" in step.text


def endings(phrasing: Phrasing) -> Section:
    story = phrasing.site.adventure.story
    if not story.endings:
        return Section("If they win", story.ending)
    bullets = list(_endings(phrasing, story.endings))
    if story.ending and all(ending.needs for ending in story.endings):
        bullets.append(Bullet(phrasing.line(bold("Otherwise."), told(story.ending))))
    lead = phrasing.line("If they win, read out the first that holds.")
    return Section(ENDINGS, paragraphs=(lead,), bullets=tuple(bullets))


def _endings(phrasing: Phrasing, ranked: tuple[Ending, ...]) -> Iterator[Bullet]:
    for ending in ranked:
        when = ending.when or phrasing.needs(ending.needs, "with") or "otherwise"
        yield Bullet(phrasing.line(sentence(bold(ending.rank)), sentence(when), told(ending.text)))


def playtest(phrasing: Phrasing) -> Section:
    adventure = phrasing.site.adventure
    if not (tested := adventure.playtest):
        return Section(PLAYTEST)
    runs, best = tested.runs, tested.endings.get("best", 0)
    stale = tested.fingerprint != adventure.fingerprint()
    deadliest = tested.deadliest if tested.deadliest in phrasing.site.areas else None
    line = phrasing.line(
        bold(f"Everyone survived in {tested.all_survived / runs:.0%}"),
        f"of {english.counted(runs, 'game')} played by careful bots"
        + ", before the latest changes." * stale
        + "." * (not stale),
        sentence(
            f"they won {tested.won / runs:.0%}",
            f", and had the best ending in {best / runs:.0%}" * bool(adventure.story.endings),
        ),
        sentence(around("most deaths were in ", area(deadliest or ""))),
        f"Allow about {english.duration(tested.playing_minutes)}.",
    )
    return Section(PLAYTEST, paragraphs=(line,))
