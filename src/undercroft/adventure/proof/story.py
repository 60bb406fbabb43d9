"""The story's people are where it says, its evidence tells the truth, and it can end well."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat

from undercroft import english
from undercroft.adventure.contents import Needs
from undercroft.adventure.integrity import place_of
from undercroft.adventure.proof.clock import brought_by
from undercroft.adventure.proof.facts import GOAL, OUT, facts_needed
from undercroft.adventure.proof.search import LUCKY, Fact, Search, Step
from undercroft.adventure.proof.steps import Steps
from undercroft.adventure.proof.verdict import Findings
from undercroft.adventure.site import Site
from undercroft.adventure.story import Ending
from undercroft.adventure.walks import minutes_across

_IN_A_ROOM = 10
"""The minutes that a party spends on the business of each room on its way."""
_KINDS = {"cleared": "defeat of", "slain": "death of"}


def check_story(steps: Steps, findings: Findings) -> None:
    site = steps.site
    _check_whereabouts(site, findings)
    story = site.adventure.story
    if story.conclusions:
        _check_evidence(site, steps.possible, findings)
    if story.endings and GOAL in steps.possible:
        _check_endings(site, steps, findings)


def _check_whereabouts(site: Site, findings: Findings) -> None:
    for member in site.adventure.story.cast:
        theirs = site.groups.get(member.group or "")
        home = site.home.get(theirs.id) if theirs and not theirs.hidden else None
        if member.area and home and home != member.area:
            text = f"they are said to be in area {member.area}, but their group is in area {home}."
            findings.add(f'Cast member "{member.id}"', text)
    for group in site.groups.values():
        if not group.round:
            continue
        home = site.home.get(group.id)
        start = home if home and not group.hidden else group.round[0]
        if lost := [stop for stop in group.round if not site.walks.route(start, stop)]:
            findings.add(
                place_of(home, group),
                f"its round has area {lost[0]}, and each way there from area {start} is secret, "
                "sealed or one-way.",
            )


def _check_evidence(site: Site, possible: Mapping[Fact, None], findings: Findings) -> None:
    story = site.adventure.story
    for clue in site.evidence.values():
        if clue.fits and story.truth not in clue.fits:
            findings.add(f'Clue "{clue.id}"', f'it rules out the truth, "{story.truth}".')
        if ("clue", clue.id) not in possible:
            findings.add(f'Clue "{clue.id}"', "it is evidence, and cannot be found.")
    for other in story.conclusions:
        if other.id != story.truth and ("ruled-out", other.id) not in possible:
            findings.add(place_of(None, other), "no evidence that can be found rules it out.")


def _check_endings(site: Site, steps: Steps, findings: Findings) -> None:
    story = site.adventure.story
    if all(ending.needs not in (None, Needs()) for ending in story.endings) and not story.ending:
        findings.add("The endings", "each has needs, so a win may get none.")
    best = [ending for ending in story.endings if ending.rank == "best"]
    if not best:
        findings.add("The endings", "none of them is the best.")
    faults = [_why_not(site, steps, ending) for ending in best]
    for ending, fault in zip(best, faults, strict=True) if all(faults) else ():
        findings.add(place_of(None, ending), fault)


def _why_not(site: Site, steps: Steps, ending: Ending) -> str:
    story, needs = site.adventure.story, ending.needs or Needs()
    for earlier in story.endings[: story.endings.index(ending)]:
        if earlier.rank != "best" and _implies(needs, earlier.needs or Needs()):
            return f'the ending "{earlier.id}" comes first, and holds whenever it does.'
    barred = {
        *(("flag", flag) for flag in needs.unless),
        *(("slain", group) for group in needs.living + needs.unbeaten),
    }
    allowed = [step for step in steps.steps if barred.isdisjoint(step.gives)]
    had = Search(allowed, steps.start).reach([steps.start], LUCKY)
    wanted = (GOAL, *facts_needed(needs), *[OUT] * story.escape)
    if lacking := [fact for fact in wanted if fact not in had]:
        kind, name = lacking[0]
        what = "the goal" if lacking[0] in (GOAL, OUT) else f'the {_KINDS.get(kind, kind)} "{name}"'
        return f"it cannot be earned, since {what} cannot be had on its terms."
    minutes = sum(
        2 * minutes_across(site.areas[name]) + _IN_A_ROOM * (site.areas[name].kind == "room")
        for kind, name in _leading_to(wanted, allowed, had)
        if kind == "at"
    )
    for step in story.steps:
        spoils = any(e.do == "flag" and e.flag in needs.unless for e in brought_by(site, step))
        if spoils and not step.needs and step.minutes <= minutes:
            return (
                f"it takes about {english.duration(minutes)} to earn, and is lost at the clock "
                f'step "{step.id}", after {english.duration(step.minutes)}.'
            )
    return ""


def _implies(needs: Needs, others: Needs) -> bool:
    return all(
        set(other) <= set(own) if isinstance(other, tuple) else other == own
        for own, other in zip(vars(needs).values(), vars(others).values(), strict=True)
        if other
    )


def _leading_to(
    wanted: Sequence[Fact], steps: Sequence[Step], had: Mapping[Fact, None]
) -> Iterator[Fact]:
    """The facts on one way to `wanted`: for each, those of a step that could give it first."""
    order = {fact: place for place, fact in enumerate(had)}
    causes: dict[Fact, tuple[Fact, ...]] = {}
    for step in steps:
        ready = max(map(order.get, step.needs, repeat(len(order)))) if step.needs else 0
        for fact in step.gives:
            if ready < order.get(fact, 0):
                causes.setdefault(fact, step.needs)
    queue, seen = list(wanted), set[Fact]()
    for fact in queue:
        if fact not in seen:
            seen.add(fact)
            queue += causes.get(fact, ())
            yield fact
