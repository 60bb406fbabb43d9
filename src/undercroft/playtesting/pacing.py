"""Sets the clock and the patrols by how long the bots took, and where they went."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from undercroft.adventure.contents import Group
from undercroft.adventure.model import Adventure
from undercroft.adventure.parts import replaced
from undercroft.adventure.proof.steps import Steps
from undercroft.adventure.proof.story import check_story
from undercroft.adventure.proof.verdict import Findings
from undercroft.adventure.site import Site
from undercroft.adventure.story import RACE, ClockStep, timed
from undercroft.adventure.vocabulary import Difficulty
from undercroft.playtesting.results import percentile
from undercroft.playtesting.runs import Run

IN_TIME: dict[Difficulty, float] = {"easy": 0.9, "fair": 0.6, "hard": 0.5, "deadly": 0.35}
"""The share of careful winners who should beat the clock's last step."""
_LEEWAY, _LUCK = 0.12, 0.75
"""A few runs miss the aim by luck, and a clock that chased them would never settle."""
_FEWEST_WINS = 5
_SHORTEST = 60
_BRISK, _BRISK_SHARE = 0.2, 0.7
"""The first two signs are timed for a quick party, so that nearly every party sees them."""
_FEWEST_MET, _MOST_MET = 1, 4
_NEW_STOPS = 2


def retimed(adventure: Adventure, runs: Sequence[Run]) -> Adventure:
    """The same object if its clock will do."""
    story, wins = adventure.story, [run for run in runs if run.rank]
    if not story.clock or len(wins) < _FEWEST_WINS:
        return adventure
    times = sorted(run.clock_minutes for run in wins)

    def miss(clock: Sequence[ClockStep]) -> float:
        return abs(fmean(t < clock[-1].minutes for t in times) - IN_TIME[adventure.difficulty])

    seen = fmean(run.clock_steps for run in wins) >= min(2, len(story.clock) - 1)
    if seen and miss(story.steps) <= max(_LEEWAY, _LUCK / len(wins) ** 0.5):
        return adventure
    # Signs are for a party that is up and about, and can do something about them.
    busy = sorted(run.busy_minutes + run.clock_minutes - run.minutes for run in wins)
    usual = max(_SHORTEST, percentile(busy, 0.5))
    deadlines = {max(usual, time + 10) for time in (*times, 2 * times[-1])}
    if story.shape == "race":
        deadlines = {min(deadline, RACE * usual) for deadline in deadlines}
    brisk = max(_SHORTEST, min(percentile(busy, _BRISK), _BRISK_SHARE * usual))
    clocks = [timed(story.steps, round(brisk), last) for last in sorted(deadlines, reverse=True)]
    standing = _faults(adventure)
    for clock in sorted(clocks, key=miss):
        if clock == tuple(story.steps) or (seen and miss(clock) >= miss(story.steps)):
            break
        changed = adventure.model_copy(update={"story": story.model_copy(update={"clock": clock})})
        if _faults(changed) <= standing:
            return changed
    return adventure


def _faults(adventure: Adventure) -> set[str]:
    findings = Findings()
    check_story(Steps(Site(adventure)), findings)
    return set(findings.verdict().faults)


def rerouted(adventure: Adventure, runs: Sequence[Run]) -> Adventure:
    """With a patrol sent where parties go, or one kept at home. The same object if all is well."""
    site, met = Site(adventure), fmean(run.wanderers for run in runs) / len(adventure.floors)
    able = [
        group
        for area in adventure.areas
        for group in area.groups
        if (group.round or group.answers) and not (group.hidden or "round" in group.written)
    ]
    if met > _MOST_MET and (patrols := [group for group in able if group.round]):
        return replaced(adventure, patrols[-1].model_copy(update={"round": ()}))
    if met < _FEWEST_MET:
        visits = Counter(area for run in runs for area in run.visited)
        for group in sorted(able, key=lambda group: len(group.round)):
            if group.threat != "overwhelming" and (stops := _busiest(site, group, visits)):
                rooms = (*(group.round or [site.home[group.id]]), *stops)
                return replaced(adventure, group.model_copy(update={"round": rooms}))
    return adventure


def _busiest(site: Site, group: Group, visits: Counter[str]) -> list[str]:
    """Empty rooms that it can walk to, of which the nearer come first among equals."""
    home = site.home[group.id]
    barred = {home, *group.round, *site.ways_out, site.adventure.goal}
    rooms = [
        area.id
        for area in (site.areas[reached] for reached, _ in site.walks.outward(home))
        if area.kind == "room" and area.floor == site.areas[home].floor
        if not area.groups and area.id not in barred
    ]
    rooms.sort(key=lambda room: -round(4 * visits[room] / max(visits.values())))
    return rooms[: _NEW_STOPS * (len(group.round) <= 1 + _NEW_STOPS)]
